"""Choosing the hull of a new design, from pictures that are all to one scale."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabBar, QWidget

from designer.drawing.deck_layout import DeckLayout
from designer.drawing.strokes import around, polygon, write
from designer.model.design import Design
from designer.model.words import counted
from designer.rules.interface import Ruleset
from designer.rules.naming import a_noun
from designer.rules.registry import Rulebook
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.layout import row
from designer.ui.kit.tables.table import Index
from designer.ui.kit.text import label
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets.thumbnails import PaintedCell, Words, paint_thumbnail
from designer.ui.ship_widgets.weapon_figures import misfits

#: The most room that the largest hull's picture takes.
_PICTURE = QSizeF(270, 140)
_MARGIN = 6


@dataclass(frozen=True)
class Hull:
    rules: Ruleset
    bare: Design
    #: Of her whole picture, with any wings or bowsprit, in feet.
    extent: QSizeF
    price: str
    summary: str
    figures: str


class HullDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        rulebook: Rulebook,
        ruleset: str,
        then: Callable[[Ruleset, str], object],
    ) -> None:
        """`then` is given the rules and the id of the hull."""
        tabs, hulls, summary = QTabBar(), QListWidget(), label(role="faint")
        head = row(tabs, None, summary)
        super().__init__(parent, "New design", "Design her", self._choose, head, (hulls, 1))
        self.tabs, self.hulls, self._summary = tabs, hulls, summary
        self._rulesets, self._make = list(rulebook.values()), then
        self.cell = _HullCell(hulls)
        tabs.setAccessibleName("Ruleset")
        tabs.setDrawBase(False)
        for rules in self._rulesets:
            tabs.addTab(rules.about.name)
        tabs.setCurrentIndex(list(rulebook).index(ruleset))
        hulls.setAccessibleName("Hulls")
        hulls.setItemDelegate(self.cell)
        hulls.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        hulls.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tabs.currentChanged.connect(self._list_hulls)
        hulls.itemDoubleClicked.connect(self.accept)
        self.resize(940, min(720, parent.window().height() - 40))
        self._list_hulls()
        hulls.setFocus()

    def _list_hulls(self) -> None:
        rules = self._rulesets[self.tabs.currentIndex()]
        self._summary.setText(f"{rules.about.summary}, drawn to one scale")
        self.hulls.clear()
        offered = [_hull(rules, each) for each in rules.catalogue.hulls]
        self.cell.offered = sorted(offered, key=lambda each: rules.looks.size_ft(each.bare)[0])
        self.cell.scale = min(
            min(_PICTURE.width() / each.extent.width(), _PICTURE.height() / each.extent.height())
            for each in offered
        )
        words = 4 * self.fontMetrics().height()
        for hull in self.cell.offered:
            item = QListWidgetItem(hull.bare.name, self.hulls)
            height = max(words, round(hull.extent.height() * self.cell.scale) + _MARGIN)
            item.setSizeHint(QSize(1, height + _MARGIN))
            told = f"{hull.price}. {hull.summary}. {hull.figures}"
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, told)
            if hull.bare.hull == rules.about.default_hull:
                self.hulls.setCurrentItem(item)

    def _choose(self) -> None:
        hull = self.cell.offered[self.hulls.currentRow()]
        self._make(hull.rules, hull.bare.hull)


def _hull(rules: Ruleset, hull: str) -> Hull:
    bare = Design(rules.catalogue.hulls[hull].name, rules.about.id, hull)
    plan, feet = DeckLayout(rules, bare), rules.looks.size_ft(bare)[0]
    extent = plan.hull_bounds.size() * (feet / polygon(plan.deck.outline).boundingRect().width())
    stats = {stat.key: stat for stat in rules.fitting.stats(bare)}
    price = stats.pop("cost").text
    summary = [
        f"{feet:,.0f} ft",
        counted(sum(rules.fitting.places(hull).values()), rules.about.place_word),
    ]
    barred = misfits(rules, bare)
    if fitting := [entry for each, entry in rules.catalogue.weapons.items() if each not in barred]:
        dearest = max(fitting, key=lambda entry: entry.values.whole("price"))
        summary.append(f"takes up to {a_noun(dearest)}" if barred else "takes any weapon")
    # No line breaks inside a figure.
    figures = (f"{stat.label} {stat.text}".replace(" ", "\N{NBSP}") for stat in stats.values())
    return Hull(rules, bare, extent, price, " · ".join(summary), " · ".join(figures))


class _HullCell(PaintedCell):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.offered: list[Hull] = []
        #: Pixels to a foot.
        self.scale = 1.0

    def paint_content(self, painter: QPainter, box: QRectF, index: Index, words: Words) -> None:
        hull, align = self.offered[index.row()], Qt.AlignmentFlag
        sea = QRectF(box.left(), box.top(), _PICTURE.width() + 2 * _MARGIN, box.height())
        painter.fillRect(sea, QColor(ink().sea))
        size = hull.extent * self.scale
        centre = QPointF(sea.left() + _MARGIN + size.width() / 2, sea.center().y())
        paint_thumbnail(painter, hull.rules, hull.bare, around(centre, size.width(), size.height()))
        height = painter.fontMetrics().height()
        line = QRectF(sea.right() + 12, box.center().y() - 2 * height + 1, 0, height)
        line.setRight(box.right() - 10)
        write(painter, line, hull.price, words.strong, words.size, align=align.AlignRight)
        name = line.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(hull.price) - 8, 0)
        write(painter, name, words.text, words.strong, words.size, bold=True, align=align.AlignLeft)
        line.translate(0, height)
        write(painter, line, hull.summary, words.strong, words.size, align=align.AlignLeft)
        painter.setPen(QColor(words.faint))
        painter.drawText(
            line.adjusted(0, height, 0, 2 * height), Qt.TextFlag.TextWordWrap, hull.figures
        )
        painter.setPen(QColor(ink().rule))
        painter.drawLine(QPointF(sea.right(), box.bottom() - 1), box.bottomRight() - QPointF(0, 1))
