"""What a batch of battles came to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from designer.model.engagement import DRAW, Engagement, Fate
from designer.model.tactics import Tactics
from designer.rules.battle.records import Rows, Wholes
from designer.rules.battle.referee import Referee
from designer.rules.battle.tally import BOTH_BEATEN, ESCAPE, HULL_LEVELS, ROUND_LIMIT, FireScore
from designer.rules.interface import Ruleset
from designer.sim.plain import orders_of
from designer.sim.statistics import Chance, quantile

MOUNT_COLUMNS = tuple(FireScore.__annotations__)
_OFTEN = 0.1


@dataclass(frozen=True)
class HullBand:
    """A side's hull points after each round. A battle that has ended keeps its last value."""

    low: list[float]
    median: list[float]
    high: list[float]


@dataclass(frozen=True)
class Ending:
    winner: int
    key: str
    text: str
    chance: Chance


@dataclass(frozen=True)
class Results:
    engagement: Engagement
    seed: int
    runs: int
    tactics: Tactics
    #: These four are laid out as the referee's are, cut to the longest battle.
    endings: Wholes
    fates: Wholes
    lengths: Wholes
    examples: Wholes
    #: The 10th, 50th and 90th percentiles for each side.
    hulls: tuple[HullBand, HullBand]
    #: For each mount of each ship in turn, its mean a battle of each of `MOUNT_COLUMNS`.
    mounts: list[dict[str, float]]
    #: The same for each ship's other sources of fire.
    other_fire: list[dict[str, float]]
    #: Fought before the captains had tried their plans, so its interval promises nothing.
    rough: bool = False

    def chance(self, winner: int) -> Chance:
        """Of side 0 or 1 winning, or of a `DRAW`."""
        return Chance(int(self.endings[winner].sum()), self.runs)

    def fate_chance(self, ship: int, *fates: Fate) -> Chance:
        return Chance(int(self.fates[ship, list(fates)].sum()), self.runs)

    @property
    def mean_rounds(self) -> float:
        counts = self.lengths.sum(axis=0)
        return float(counts @ np.arange(len(counts))) / self.runs

    @property
    def median_rounds(self) -> int:
        return int(quantile(self.lengths.sum(axis=0), 0.5))

    def typical(self, winner: int) -> int | None:
        """The number of the first such battle that had the median length of such battles."""
        if not self.lengths[winner].any():
            return None
        return int(self.examples[winner, quantile(self.lengths[winner], 0.5)]) - 1

    def escapes(self, rules: Ruleset) -> dict[int, Chance]:
        """How often each ship gets away, of those that are ordered to flee or often do."""
        chances = {ship: self.fate_chance(ship, Fate.ESCAPED) for ship in range(len(self.fates))}
        return {
            ship: chance
            for ship, chance in chances.items()
            if chance.value >= _OFTEN or orders_of(rules, self.engagement, ship) == "flee"
        }

    def _victory(self, winner: int, fate_word: str) -> str:
        """Put a victory in words.

        A side can be beaten with most of its ships afloat, so only its last loss is named.
        """
        engagement, loser = self.engagement, 1 - winner
        if len(engagement.sides[loser]) > 1:
            return f"{'AB'[winner]} wins; {'AB'[loser]}'s last loss: {fate_word}"
        return f"{'AB'[winner]} wins; {engagement.side_name(loser)} {fate_word}"

    def how_it_ended(self, rules: Ruleset) -> list[Ending]:
        """Each kind of ending that came about."""
        kinds = [
            (winner, fate.value, fate.name.lower(), self._victory(winner, word))
            for winner in (0, 1)
            for fate, word in rules.combat.fate_words.items()
        ]
        both, one = ("both", "one ship")
        if len(self.engagement.ships) > 2:
            both, one = "both sides", "what is left of a side"
        kinds += [
            (DRAW, BOTH_BEATEN, "both_beaten", f"Draw; {both} beaten at once"),
            (DRAW, ESCAPE, "escape", f"Draw; {one} gets away"),
            (DRAW, ROUND_LIMIT, "round_limit", f"Draw; the {rules.about.round_word} limit"),
        ]
        return [
            Ending(winner, key, text, Chance(int(self.endings[winner, column]), self.runs))
            for winner, column, key, text in kinds
            if self.endings[winner, column]
        ]


def gather(
    rules: Ruleset, engagement: Engagement, tactics: Tactics, referees: Sequence[Referee]
) -> Results:
    """Add up the scores that several threads kept."""
    referees = [referee for referee in referees if referee.endings.any()]
    lengths = np.sum([referee.lengths for referee in referees], axis=0)
    runs, span = int(lengths.sum()), int(lengths.sum(axis=0).nonzero()[0][-1]) + 1
    examples = np.ma.masked_equal([referee.examples[:, :span] for referee in referees], 0)
    mount_count = sum(len(ship.design.mounts) for ship in engagement.ships)
    others = sum(len(rules.gunnery.other_fire(ship.design)) for ship in engagement.ships)
    scores = _mean_scores([referee.sources for referee in referees], mount_count + others, runs)
    return Results(
        engagement=engagement,
        seed=int(referees[0].seed),
        runs=runs,
        tactics=tactics,
        endings=np.sum([referee.endings for referee in referees], axis=0),
        fates=np.sum([referee.fates[: len(engagement.ships)] for referee in referees], axis=0),
        lengths=lengths[:, :span],
        examples=examples.min(axis=0).filled(0),
        hulls=(_hull_band(referees, 0, span), _hull_band(referees, 1, span)),
        mounts=scores[:mount_count],
        other_fire=scores[mount_count:],
    )


def _mean_scores(kept: Sequence[Rows[FireScore]], count: int, runs: int) -> list[dict[str, float]]:
    scores = [np.asarray(each)[:count] for each in kept]
    means = {key: np.sum([score[key] for score in scores], axis=0) / runs for key in MOUNT_COLUMNS}
    return [{key: float(means[key][n]) for key in MOUNT_COLUMNS} for n in range(count)]


def _hull_band(referees: Sequence[Referee], side: int, span: int) -> HullBand:
    start = int(referees[0].starting_hull[side])
    levels = min(start, HULL_LEVELS)
    changes = np.sum(
        [referee.hull_changes[side, :span, : levels + 1] for referee in referees], axis=0
    )
    counts, points_a_level = changes.cumsum(axis=0), start / max(1, levels)
    return HullBand(
        *((quantile(counts, share) * points_a_level).tolist() for share in (0.1, 0.5, 0.9))
    )
