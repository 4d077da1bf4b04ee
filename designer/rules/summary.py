"""Answers about a design that every ruleset gives in the same way."""

from collections import Counter
from typing import NamedTuple

from designer.model.condition import HULL, Track
from designer.model.design import Design, Person
from designer.model.findings import Problem, errors_in, warning
from designer.model.values import Value
from designer.rules.interface import Ruleset
from designer.rules.naming import figures_in_words

#: The key of her price among her figures.
COST = "cost"


class Totals(NamedTuple):
    """The figures that a design has in every ruleset."""

    hull: float
    crew: float
    cost: float


def is_legal(rules: Ruleset, design: Design) -> bool:
    return not errors_in(rules.fitting.problems(design))


def all_problems(rules: Ruleset, design: Design) -> list[Problem]:
    """Her ruleset's problems, and then the doubts about her people."""
    return [*rules.fitting.problems(design), *map(warning, namesakes_in_words(design))]


def namesakes_in_words(design: Design) -> list[str]:
    """One name on two mounts makes two people, which may not be what was meant."""
    names = {person.name.casefold(): person.name for person in design.company}
    counts = Counter(person.name.casefold() for person in design.company)
    return [
        f"{count} people aboard are named {names[key]}. If they are one, keep one in her company."
        for key, count in counts.items()
        if count > 1
    ]


def with_her_figures(rules: Ruleset, person: Person) -> str:
    """A person's name and figures, such as "Mirelle, THAC0 11, skilled"."""
    return ", ".join(filter(None, (person.name, figures_in_words(rules, person))))


def totals(rules: Ruleset, design: Design) -> Totals:
    figures = stat_values(rules, design)
    return Totals(figures["hull"], figures["crew"], figures[COST])


def hull_track_of(rules: Ruleset, design: Design) -> Track:
    """The track of her hull points."""
    return next(track for track in rules.upkeep.tracks(design) if track.key == HULL)


def stat_values(rules: Ruleset, design: Design) -> dict[str, float]:
    """All her figures by key, with those that only her ruleset has."""
    return {stat.key: stat.value for stat in rules.fitting.stats(design) if stat.value is not None}


def damage_curves(
    rules: Ruleset, design: Design, ranges: list[Value], target: Design | None = None
) -> dict[str, list[float]]:
    """Exact mean damage a round at each of the ranges, for each side or arc."""
    gunnery = rules.gunnery
    return {
        name: [
            sum(gunnery.per_round(design, mount, distance, target) for mount in mounts)
            for distance in ranges
        ]
        for name, mounts in gunnery.batteries(design).items()
    }
