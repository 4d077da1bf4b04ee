"""What the players may be shown. Their window is given this, and never the game itself."""

import math
from dataclasses import dataclass, replace

from designer.model.condition import HULL, Combatant
from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.model.pictures import Chart, Line, ShipState
from designer.rules.battle.dice import Throw
from designer.rules.facets.tabletop import Prompt, Weapon
from designer.rules.summary import hull_track_of
from designer.table.game import Game
from designer.table.journal import ROLL
from designer.table.telling import recent_shots, roll_asked, weapons

MOST_ROLLS = 60


@dataclass(frozen=True)
class Shown:
    side: int
    #: Without any notes, people or orders.
    engagement: Engagement
    chart: Chart
    #: Of a hidden ship's losses there is only her hull's, to the quarter: enough for a word. Of her
    #: badges there are only those that are plain to see.
    ships: list[ShipState]
    hidden: frozenset[int]
    #: For their own ships.
    weapons: dict[int, list[Weapon]]
    rolls: list[str]
    #: Without their words.
    shots: list[Line]
    #: The ship of theirs that is waited on, if one is.
    acting: int | None
    #: What she is asked, with her choices in the rules' order. Nothing marks her captain's.
    prompt: Prompt | None
    heading: str


def shown_to_players(game: Game, side: int, *, enemy_in_full: bool) -> Shown:
    rules, engagement, battle = game.rules, game.engagement, game.board.battle
    everyone = range(len(engagement.ships))
    own = [ship for ship in everyone if engagement.side_of(ship) == side]
    hidden = frozenset(() if enemy_in_full else set(everyone) - set(own))
    states = game.ship_states()
    for ship in hidden:
        size = hull_track_of(rules, engagement.ships[ship].design).size
        left = size - states[ship].losses.get(HULL, 0)
        roughly = max(min(1, left), math.ceil(4 * left // size * size / 4))
        badges = tuple(filter(rules.tabletop.is_plain_to_see, states[ship].badges))
        states[ship] = replace(states[ship], losses={HULL: size - roughly}, badges=badges)
    a, b = (tuple(Combatant(_as_seen(each.design)) for each in line) for line in engagement.sides)
    rolls: list[str] = []
    for moment in reversed(game.journal.past):
        rolls[:0] = [note.text for note in moment.notes if note.kind == ROLL]
        if len(rolls) >= MOST_ROLLS:
            break
    heading = f"{rules.about.round_word.capitalize()} {max(1, game.round)}"
    acting = game.question.ship if game.question and game.question.ship in own else None
    return Shown(
        side,
        Engagement((a, b)),
        rules.combat.chart(battle),
        states,
        hidden,
        {ship: weapons(game, ship) for ship in own},
        rolls[-MOST_ROLLS:],
        recent_shots(game),
        acting,
        None if acting is None else _asked(game, enemy_in_full),
        game.verdict if game.is_over else heading,
    )


def _asked(game: Game, enemy_in_full: bool) -> Prompt | None:
    if isinstance(game.question, Throw):
        return Prompt(roll_asked(game, in_full=enemy_in_full), [])
    return game.prompt()


def _as_seen(design: Design) -> Design:
    settings = design.settings.updated({"orders": None})
    return Design(design.name, design.ruleset, design.hull, settings, design.mounts)
