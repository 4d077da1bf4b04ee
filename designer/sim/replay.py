"""One battle of a batch, fought again with its log switched on."""

from collections.abc import Iterator
from dataclasses import dataclass

from designer.model.engagement import Engagement
from designer.model.pictures import Chart, Line, ShipState
from designer.rules.battle.log import take_events
from designer.rules.battle.progress import UNLIMITED
from designer.rules.interface import Ruleset
from designer.sim.batch import make_ready
from designer.sim.progress import Progress


@dataclass(frozen=True)
class Frame:
    """How things stand at the end of a round, and what happened in it."""

    ships: list[ShipState]
    lines: list[Line]


@dataclass(frozen=True)
class Replay:
    engagement: Engagement
    seed: int
    #: Counted from 0. People are shown numbers from 1.
    number: int
    winner: int
    chart: Chart
    #: The start, then one for each round.
    frames: list[Frame]

    @property
    def rounds(self) -> int:
        return len(self.frames) - 1

    @property
    def verdict(self) -> str:
        return self.engagement.verdict(self.winner)


def replay(
    rules: Ruleset, engagement: Engagement, seed: int, number: int
) -> Iterator[Progress[Replay]]:
    combat, (arena, tactics) = rules.combat, (yield from make_ready(rules, engagement))
    battle, referees = arena.lane(), arena.referee(seed, tactics)
    referee = referees[0]
    referee.logging = True
    frames: list[Frame] = []
    while referee.in_progress or not frames:
        referee.steps_allowed = UNLIMITED if frames else 0
        referee.rounds_allowed = int(referee.step == 0)
        arena.kernel.run(battle, referees, number, 1)
        events = take_events(referee)
        frames.append(Frame(combat.states(engagement, battle), combat.narrate(engagement, events)))
        if len(frames) % 20 == 0:
            yield Progress(referee.rounds_played / referee.round_limit)
    chart = combat.chart(battle)
    yield Progress(1, Replay(engagement, seed, number, int(referee.winner), chart, frames))
