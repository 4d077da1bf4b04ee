"""Choosing the hull of a new design, from pictures that are all to one scale."""

from collections.abc import Callable
from dataclasses import dataclass
from textwrap import fill

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from designer.drawing.deck_layout import DeckLayout
from designer.drawing.strokes import around, polygon, write
from designer.model.catalogue import HULLS
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.fields import Field
from designer.model.words import counted, figure
from designer.rules.interface import Ruleset
from designer.rules.naming import a_noun
from designer.rules.registry import Rulebook
from designer.rules.summary import totals
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.layout import row
from designer.ui.kit.tables.table import Column, Index, Table
from designer.ui.kit.text import label
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets.thumbnails import PaintedCell, Words, paint_thumbnail
from designer.ui.ship_widgets.weapon_figures import misfits

#: The most room that the largest hull's picture takes.
_PICTURE = QSizeF(290, 150)
_MARGIN = 6
_HEADING_LETTERS = 10


@dataclass(frozen=True)
class Hull:
    bare: Design
    #: Of her whole picture, with any wings or bowsprit, in feet.
    extent: QSizeF
    #: Her length and her places; and the largest weapon that she takes.
    summary: tuple[str, str]


class HullDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        rulebook: Rulebook,
        ruleset: str,
        then: Callable[[Ruleset, str], object],
    ) -> None:
        """Offer each ruleset's hulls. `then` is given the rules and the id of the chosen one."""
        tabs, stack, summary = QTabBar(), QStackedWidget(), label(role="faint")
        head = row(tabs, None, summary)
        super().__init__(parent, "New design", "Design her", self._choose, head, (stack, 1))
        self.tabs, self._stack, self._summary = tabs, stack, summary
        self._rulesets, self._make = list(rulebook.values()), then
        self._tables: dict[str, HullTable] = {}
        tabs.setAccessibleName("Ruleset")
        tabs.setDrawBase(False)
        for rules in self._rulesets:
            tabs.addTab(rules.about.name)
        tabs.setCurrentIndex(list(rulebook).index(ruleset))
        tabs.currentChanged.connect(self._list_hulls)
        self.resize(980, min(680, parent.window().height() - 40))
        self._list_hulls()
        self.hulls.setFocus()

    def _list_hulls(self) -> None:
        rules = self._rulesets[self.tabs.currentIndex()]
        self._summary.setText(f"{rules.about.summary}, drawn to one scale")
        if rules.about.id not in self._tables:
            made = self._tables[rules.about.id] = HullTable(rules)
            made.doubleClicked.connect(self.accept)
            self._stack.addWidget(made)
        self.hulls = self._tables[rules.about.id]
        self._stack.setCurrentWidget(self.hulls)

    def _choose(self) -> None:
        if not (hull := self.hulls.current()):
            raise Refusal("Choose a hull.")
        self._make(self.hulls.rules, hull.bare.hull)


class HullTable(Table[Hull]):
    """A ruleset's hulls from the cheapest up, each on a row as tall as her picture."""

    def __init__(self, rules: Ruleset) -> None:
        def listed(field: Field) -> Column[Hull]:
            def text(hull: Hull) -> str:
                return figure(rules.catalogue.hulls[hull.bare.hull].values.number(field.key))

            heading = fill(field.label, _HEADING_LETTERS + 3 * ("," in field.label))
            return Column(heading, text, numeric=True, meaning=field.help)

        def price(hull: Hull) -> str:
            return figure(totals(rules, hull.bare).cost)

        table = next(each for each in rules.about.tables if each.key == HULLS)
        fields = {field.key: field for field in table.fields}
        columns: list[Column[Hull]] = [
            Column("Hull", lambda hull: hull.bare.name, wide=True),
            *(listed(fields[key]) for key in rules.about.hull_figures),
            Column(f"Price,\n{rules.about.currency}", price, numeric=True),
        ]
        super().__init__("Hulls", columns)
        self.rules = rules
        hulls = [_hull(rules, each) for each in rules.catalogue.hulls]
        hulls.sort(key=lambda each: totals(rules, each.bare).cost)
        #: Pixels to a foot.
        self.scale = min(
            min(_PICTURE.width() / each.extent.width(), _PICTURE.height() / each.extent.height())
            for each in hulls
        )
        self.setItemDelegateForColumn(0, _HullCell(self))
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.model().modelReset.connect(self._fit_rows)
        self.show_rows(hulls, lambda each: each.bare.hull == rules.about.default_hull)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.scrollTo(self.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Make each row tall enough for her picture and words, and share out what is left."""
        words, lines = 3 * self.fontMetrics().height(), range(len(self.rows))
        pictures = (round(self.row_on(line).extent.height() * self.scale) for line in lines)
        heights = [max(words, picture) + 2 * _MARGIN for picture in pictures]
        spare = max(0, self.viewport().height() - sum(heights))
        for line, height in enumerate(heights):
            self.setRowHeight(line, height + (spare + line) // len(heights))


def _hull(rules: Ruleset, hull: str) -> Hull:
    bare = Design(rules.catalogue.hulls[hull].name, rules.about.id, hull)
    plan, feet = DeckLayout(rules, bare), rules.looks.size_ft(bare)[0]
    extent = plan.hull_bounds.size() * (feet / polygon(plan.deck.outline).boundingRect().width())
    places = counted(sum(rules.fitting.places(hull).values()), rules.about.place_word)
    barred, takes = misfits(rules, bare), ""
    if fitting := [entry for each, entry in rules.catalogue.weapons.items() if each not in barred]:
        dearest = max(fitting, key=lambda entry: entry.values.whole("price"))
        takes = f"Takes up to {a_noun(dearest)}" if barred else "Takes any weapon"
    return Hull(bare, extent, (f"{feet:,.0f} ft · {places}", takes))


class _HullCell(PaintedCell):
    def __init__(self, table: HullTable) -> None:
        super().__init__(table)
        self._table = table

    def paint_content(self, painter: QPainter, box: QRectF, index: Index, words: Words) -> None:
        table, left = self._table, Qt.AlignmentFlag.AlignLeft
        hull = table.row_on(index.row())
        sea = QRectF(box.left(), box.top(), _PICTURE.width() + 2 * _MARGIN, box.height())
        painter.fillRect(sea, QColor(ink().sea))
        size = hull.extent * table.scale
        centre = QPointF(sea.left() + _MARGIN + size.width() / 2, sea.center().y())
        paint_thumbnail(
            painter, table.rules, hull.bare, around(centre, size.width(), size.height())
        )
        height = painter.fontMetrics().height() + 1
        line = QRectF(sea.right() + 12, box.center().y() - 1.5 * height, 0, height)
        line.setRight(box.right())
        write(painter, line, words.text, words.strong, words.size, bold=True, align=left)
        for text in hull.summary:
            line.translate(0, height)
            write(painter, line, text, words.faint, words.size, align=left)
