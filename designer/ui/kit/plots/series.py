"""What a plot shows, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from designer.model.values import Value
from designer.model.words import figure


class Style(Enum):
    LINE = auto()
    #: Stacked on the bars of the series before it.
    BARS = auto()
    POINTS = auto()


@dataclass(frozen=True)
class Series:
    name: str
    #: Numbers, or the names of categories.
    xs: Sequence[Value]
    ys: Sequence[float]
    style: Style = Style.LINE
    #: The low and high edges of a band about the line.
    band: tuple[Sequence[float], Sequence[float]] | None = None
    #: A name in `Ink`, such as "port". By default, the next of the ink's series.
    colour: str = ""
    #: Words for each point, for the hover read-out.
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class PlotData:
    x_label: str
    y_label: str
    series: Sequence[Series]
    #: Whether y is a chance, to be shown in per cent.
    percent: bool = False
    #: Places on the x axis to mark with a named line.
    marks: Sequence[tuple[float, str]] = ()
    #: What all the series assume, such as "against Hedgehog".
    condition: str = ""
    #: The y axis reaches at least this, so that it stands still as points are added.
    least_top: float = 0

    def show_y(self, y: float) -> str:
        return f"{y:.1%}" if self.percent else figure(y)

    def rows(self) -> list[Sequence[object]]:
        """The data as a table for a spreadsheet."""
        rows: list[Sequence[object]] = [
            (
                "Series",
                self.x_label,
                f"{self.y_label} {self.condition}".strip(),
                "Low",
                "High",
                "Note",
            )
        ]
        for series in self.series:
            for index, (x, y) in enumerate(zip(series.xs, series.ys, strict=True)):
                low, high = (edge[index] for edge in series.band) if series.band else ("", "")
                rows.append(
                    (series.name, x, y, low, high, series.notes[index] if series.notes else "")
                )
        return rows
