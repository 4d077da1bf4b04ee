"""The designs side by side: their pictures, and the figures that explain their results."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent

from designer.model.design import Design
from designer.model.words import figure
from designer.rules.interface import Ruleset
from designer.rules.naming import loadout_in_words
from designer.rules.summary import totals
from designer.ui.kit.tables.table import Column, Table
from designer.ui.ship_widgets.thumbnails import ConditionCell, Portrait, PortraitCell

#: In a narrower table a loadout has no column. It goes under her name, or else in her tooltip.
_LEAST_WIDTH_FOR_LOADOUT, _ROOM_UNDER_NAME = 1100, 400
_MEAN_WIN = "Her chance to win, averaged over the other designs here."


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

    #: Its width has changed, and with it the room for pictures.
    widened = Signal()

    def __init__(self, rules: Ruleset, mean_chance: Callable[[Compared], float | None]) -> None:
        """`mean_chance` gives None for a design whose fights are not all fought."""

        def mean_win(each: Compared) -> str:
            return "…" if (chance := mean_chance(each)) is None else f"{chance:.0%}"

        def column(heading: str) -> Column[Compared]:
            return Column(
                heading,
                lambda each: each.figures[heading],
                numeric=True,
                meaning=rules.fitting.meanings.get(heading, ""),
            )

        bare = compared(0, rules, Design("", rules.about.id, rules.about.default_hull))
        columns: list[Column[Compared]] = [
            Column("Design", lambda each: each.design.name, wide=True),
            Column("Mean win", mean_win, numeric=True, meaning=_MEAN_WIN),
            *map(column, bare.figures),
            Column("Loadout", lambda each: each.loadout, wide=True),
        ]
        super().__init__("Designs side by side", columns)
        self._loadout_column = len(columns) - 1
        self.portraits = PortraitCell(self, self._portrait)
        self.setItemDelegateForColumn(0, self.portraits)
        bars = ConditionCell(self, lambda each: mean_chance(each) or 0, colour="accent")
        self.setItemDelegateForColumn(1, bars)
        self.setWordWrap(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setColumnHidden(self._loadout_column, self.width() < _LEAST_WIDTH_FOR_LOADOUT)
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.widened.emit()

    def _portrait(self, each: Compared) -> Portrait:
        hull = each.rules.catalogue.hulls[each.design.hull].name
        if self.isColumnHidden(self._loadout_column) and self.columnWidth(0) > _ROOM_UNDER_NAME:
            return Portrait(each.rules, each.design, f"{hull} · {each.loadout}")
        return Portrait(each.rules, each.design, hull, each.loadout)
