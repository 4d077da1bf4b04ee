"""What a change of rules would do to the designs and ships that a campaign already has."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from designer.campaign.rulebook.usage import Holder
from designer.model.condition import HULL
from designer.model.design import Design
from designer.model.findings import errors_in
from designer.rules.interface import Ruleset
from designer.rules.registry import Rulebook
from designer.rules.summary import hull_track_of
from designer.sim.progress import Progress

_BETWEEN_REPORTS = 50


@dataclass(frozen=True)
class Harm:
    name: str
    place: str
    reason: str


def harm_done(
    holders: Sequence[Holder], before: Rulebook, after: Rulebook
) -> Iterator[Progress[list[Harm]]]:
    """The designs and ships that a change makes illegal, or leaves with no hull."""
    found = []
    for number, holder in enumerate(holders, start=1):
        design, lost = holder.design, json.loads(holder.packed_losses).get(HULL, 0)
        faults = _faults(after[design.ruleset], design, lost)
        had = _faults(before[design.ruleset], design, lost) if faults else {}
        if fresh := [reason for kind, reason in faults.items() if kind not in had]:
            found.append(Harm(design.name, holder.place, fresh[0]))
        if number % _BETWEEN_REPORTS == 0:
            yield Progress(number / (len(holders) + 1), text="Checking designs and ships…")
    yield Progress(1, found)


def _faults(rules: Ruleset, design: Design, hull_lost: int) -> dict[str, str]:
    faults = {}
    if errors := errors_in(rules.fitting.problems(design)):
        faults["illegal"] = errors[0].message
    if hull_lost and hull_lost >= hull_track_of(rules, design).size:
        faults["no hull"] = f"She has lost {hull_lost} hull points, and would have none left."
    return faults
