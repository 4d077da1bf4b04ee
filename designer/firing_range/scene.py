"""What stands on the firing range, and the ways to rearrange it."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from designer.firing_range.geometry import SLACK, LineOfFire, Reals
from designer.model.errors import Refusal
from designer.model.hex_grid import hex_centre
from designer.model.pictures import Point
from designer.model.values import Value, Values

MAX_FIGURES = 500
#: The two pieces that are not figures. A figure goes by its index.
AIM, ENGINE = -1, -2
ALONE = 0


@dataclass(frozen=True)
class Figure:
    place: Point
    #: A value for each of the rules' figure fields.
    traits: Values
    #: Figures placed together in ranks share a number.
    formation: int = ALONE


@dataclass(frozen=True)
class Scene:
    #: The field's length and breadth, from the origin.
    size: Point
    engine: Point
    aim: Point
    settings: Values
    figures: tuple[Figure, ...] = ()

    @property
    def distance(self) -> float:
        return math.dist(self.engine, self.aim)

    @cached_property
    def line(self) -> LineOfFire:
        (x1, y1), (x2, y2) = self.engine, self.aim
        return LineOfFire(self.aim, math.degrees(math.atan2(y2 - y1, x2 - x1)))

    @cached_property
    def places(self) -> Reals:
        return np.array([figure.place for figure in self.figures], dtype=float).reshape(-1, 2)

    def traits(self, key: str) -> list[Value]:
        return [figure.traits[key] for figure in self.figures]

    def place_of(self, piece: int) -> Point:
        return (
            self.figures[piece].place if piece >= 0 else self.aim if piece == AIM else self.engine
        )

    def nearest_figure(self, place: Point, within: float = math.inf) -> int | None:
        if not self.figures:
            return None
        distances = np.hypot(*(self.places - place).T)
        return int(distances.argmin()) if distances.min() <= within else None

    def formations(self) -> dict[int, list[int]]:
        members: dict[int, list[int]] = {}
        for index, figure in enumerate(self.figures):
            if figure.formation != ALONE:
                members.setdefault(figure.formation, []).append(index)
        return members

    def set(self, **settings: Value) -> "Scene":
        return replace(self, settings=self.settings.updated(settings))

    def aimed_at(self, place: Point) -> "Scene":
        return replace(self, aim=place)

    def moved(self, pieces: Collection[int], by: Point) -> "Scene":
        """The scene with those figures moved.

        They keep their order, and stop together at the field's edge.
        """
        places = np.array([self.place_of(piece) for piece in pieces])
        dx, dy = np.clip(by, -places.min(axis=0), self.size - places.max(axis=0)).tolist()

        def shifted(piece: int) -> Point:
            x, y = self.place_of(piece)
            return (x + dx, y + dy) if piece in pieces else (x, y)

        figures = tuple(
            Figure(shifted(index), figure.traits, figure.formation) if index in pieces else figure
            for index, figure in enumerate(self.figures)
        )
        return replace(self, engine=shifted(ENGINE), aim=shifted(AIM), figures=figures)

    def with_ranks(
        self,
        front: Point,
        ranks: int,
        files: int,
        spacing: float,
        traits: Values,
        staggered: bool = False,
    ) -> "Scene":
        """The scene with a new formation.

        The middle of the first rank stands at `front`, and the others behind it, along x.
        """
        count = len(self.figures)
        if count + ranks * files > MAX_FIGURES:
            raise Refusal(f"The field holds at most {MAX_FIGURES} figures, and has {count}.")
        if (ranks - 1) * spacing > self.size[0] or (files - 1) * spacing > self.size[1]:
            raise Refusal("So many ranks or files, so far apart, do not fit on the field.")
        number = max(self.formations(), default=ALONE) + 1 if ranks * files > 1 else ALONE
        offsets = (
            hex_centre(rank - file // 2, file) if staggered else (rank, file)
            for rank in range(ranks)
            for file in range(-(files // 2), files - files // 2)
        )
        added = tuple(
            Figure((front[0] + x * spacing, front[1] + y * spacing), traits, number)
            for x, y in offsets
        )
        fuller = replace(self, figures=self.figures + added)
        return fuller.moved(range(count, count + len(added)), (0, 0))

    def stood_clear(self, pieces: Collection[int], gap: float) -> "Scene":
        """The scene with those figures moved along x by the least that clears all the others."""
        own, others = self.places[list(pieces)], np.delete(self.places, list(pieces), axis=0)
        dx, dy = (own[:, axis, None] - others[:, axis] for axis in (0, 1))
        level = dx[np.abs(dy) < gap - SLACK]
        steps = int(self.size[0] / gap)
        for shift in (gap * n for n in sorted(range(-steps, steps + 1), key=abs)):
            on_field = -own[:, 0].min() <= shift <= self.size[0] - own[:, 0].max()
            if on_field and not (np.abs(level + shift) < gap - SLACK).any():
                return self.moved(pieces, (shift, 0))
        return self

    def without(self, pieces: Collection[int]) -> "Scene":
        kept = (figure for index, figure in enumerate(self.figures) if index not in pieces)
        return replace(self, figures=tuple(kept))

    def with_traits(self, pieces: Collection[int], changes: Mapping[str, Value]) -> "Scene":
        figures = (
            replace(figure, traits=figure.traits.updated(changes)) if index in pieces else figure
            for index, figure in enumerate(self.figures)
        )
        return replace(self, figures=tuple(figures))
