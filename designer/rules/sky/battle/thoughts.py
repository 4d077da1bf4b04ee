"""The records that Sky's captains think with. No rule reads them."""

from typing import Annotated

from designer.rules.battle.records import NOBODY, Rows, ShipNumber, Span, Wholes, stored
from designer.rules.sky.arcs import WAYS
from designer.rules.sky.declaration import BANDS
from designer.rules.sky.mechanics import EXTREME

MAX_INTENTS = 20


@stored
class Intent:
    """A way of flying against one enemy."""

    #: The range that she makes for and keeps, if any, and one of the heights in `doctrine`.
    band: Annotated[int, Span(NOBODY, EXTREME)]
    height: int
    rams: bool
    #: She tries to dog-tail the enemy, or to shake her off.
    turns: bool


@stored
class MindNow(Intent):
    quarry: ShipNumber
    #: Rounds running that she has begun with no shot at her quarry.
    quiet_rounds: int
    #: A number for how matters stood when he last chose a move.
    scene: int


class Mind(MindNow):
    """What a ship's captain has in mind, and what all captains think of her."""

    #: Her mean fire at close range, in thousandths, over all the enemies that she began with.
    menace: int
    #: The worth of each hit point of hers, to the captain who last chose a quarry.
    prize: float


class Worth:
    """A gun's mean harm a shot at one ship as she starts."""

    thousandths: int


class Power:
    """One ship's worths against another, added up."""

    #: By band, by whether the other is lower, and by the way that she lies.
    toward: Annotated[Wholes, (len(BANDS), 2, len(WAYS))]
    #: The same for all that she can bring to bear when she is free to turn.
    freely: Annotated[Wholes, (len(BANDS), 2)]


class Course:
    """A change of range or altitude in a forecast. It has no steps if she cannot make it."""

    rounds: int
    steps: int
    way: int
    progress: int


class Sketch(Intent):
    """One of the two ships in a forecast."""

    hull: int
    altitude: int
    ranging: Annotated[Rows[Course], 1]
    climbing: Annotated[Rows[Course], 1]
    has_propulsion: bool
    ram_resistance: int
    #: Rounds for which she leaves the range alone before she follows her intent.
    lingers: int
    tail_rounds: int
    tail_progress: int
    #: Chances: that she braces in a crash, that she wins a contest, that she is dog-tailed.
    bracing: float
    outflying: float
    tailed: float
    #: As in `Power`.
    fire: Annotated[Wholes, (len(BANDS), 2)]
    fire_when_tailed: Annotated[Wholes, 2]


class Outlook:
    """Room for one captain's forecasts. His own ship comes first in each pair."""

    band: int
    #: The share of the time that she will give the fight which one round takes.
    haste: float
    now: Annotated[Rows[Sketch], 2]
    later: Annotated[Rows[Sketch], 2]
    intent_count: int
    intents: Annotated[Rows[Intent], MAX_INTENTS]
