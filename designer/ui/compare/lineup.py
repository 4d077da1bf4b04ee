"""The designs side by side: their pictures, and the figures that explain their results."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QResizeEvent

from designer.model.design import Design
from designer.model.words import figure
from designer.rules.interface import Ruleset
from designer.rules.naming import loadout_in_words
from designer.rules.summary import totals
from designer.ui.kit.tables.table import Column, Table
from designer.ui.ship_widgets.thumbnails import Portrait, PortraitCell

#: In a narrower table a loadout has no column, and is written under the design's name.
_LEAST_WIDTH_FOR_LOADOUT = 1100


@dataclass(frozen=True)
class Compared:
    id: int
    rules: Ruleset
    design: Design
    figures: dict[str, str]
    loadout: str


def compared(design_id: int, rules: Ruleset, design: Design) -> Compared:
    whole = totals(rules, design)
    figures = {
        "Hull": figure(whole.hull),
        **rules.fitting.telling_figures(design),
        "Crew": figure(whole.crew),
        "Cost": figure(whole.cost),
    }
    return Compared(design_id, rules, design, figures, loadout_in_words(rules, design))


class Lineup(Table[Compared]):
    """The table of one ruleset's designs, since each ruleset has headings of its own."""

    def __init__(self, rules: Ruleset, mean_chance: Callable[[Compared], str]) -> None:
        def column(heading: str) -> Column[Compared]:
            return Column(heading, lambda each: each.figures[heading], numeric=True)

        bare = compared(0, rules, Design("", rules.about.id, rules.about.default_hull))
        columns: list[Column[Compared]] = [
            Column("Design", lambda each: each.design.name, wide=True),
            Column("Mean win", mean_chance, numeric=True),
            *map(column, bare.figures),
            Column("Loadout", lambda each: each.loadout, wide=True),
        ]
        super().__init__("Designs side by side", columns)
        self._loadout_column = len(columns) - 1
        self.setItemDelegateForColumn(0, PortraitCell(self, self._portrait))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setColumnHidden(self._loadout_column, self.width() < _LEAST_WIDTH_FOR_LOADOUT)
        super().resizeEvent(event)

    def _portrait(self, each: Compared) -> Portrait:
        hull = each.rules.catalogue.hulls[each.design.hull].name
        crowded = self.isColumnHidden(self._loadout_column)
        return Portrait(each.rules, each.design, f"{hull} · {each.loadout}" if crowded else hull)
