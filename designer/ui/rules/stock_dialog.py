"""The campaign's numbers beside this version's stock ones, to be taken entry by entry."""

from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from designer.campaign.rulebook.stock_changes import (
    Difference,
    differences_from_stock,
    taking_stock,
)
from designer.exchange.merging import OnClash
from designer.model.errors import Refusal
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.layout import row
from designer.ui.kit.tables.table import CELLS
from designer.ui.kit.text import label, shortened
from designer.ui.kit.theme import style
from designer.ui.sharing.preview import ImportPreview
from designer.ui.workspace import Workspace

_ABOUT = (
    "These numbers differ from the stock ones, which come with this version of Hardpoint. "
    "Tick those that should take the stock value."
)
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class StockDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        found = differences_from_stock(workspace.campaign.rulebook)
        if not found:
            raise Refusal("Every stock entry in this campaign has this version's numbers.")
        self._opener, self._workspace = parent, workspace
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Numbers that differ")
        self.tree.setHeaderLabels(["Entry", "This campaign", "Stock", "Why"])
        self.tree.setAlternatingRowColors(True)
        style(self.tree, CELLS + "QTreeView::item {{ padding: 2px 6px; }}")
        self.tree.setUniformRowHeights(True)
        self._lines = [
            line for _, each in groupby(found, lambda d: d.key) for line in self._add(list(each))
        ]
        self.tree.expandAll()
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        ticking = row(
            button("Tick the newer ones", lambda: self._tick(newer=True)),
            button("Tick none", lambda: self._tick(newer=False)),
            None,
        )
        parts = label(_ABOUT, wrap=True), (self.tree, 1), ticking
        super().__init__(parent, "Compare with the stock rules", "Take…", self._take, *parts)
        self.resize(760, min(460, 260 + 20 * len(found)))
        self.tree.itemChanged.connect(self._show_whether_ready)
        self._tick(newer=True)
        self._show_whether_ready()
        workspace.destroyed.connect(self.reject)

    def _add(self, of_entry: list[Difference]) -> list[tuple[QTreeWidgetItem, Difference]]:
        first = of_entry[0]
        entry = QTreeWidgetItem(self.tree, [f"{first.key.table_name}: {shortened(first.name)}"])
        entry.setFlags(entry.flags() | Qt.ItemFlag.ItemIsAutoTristate)
        bold = entry.font(0)
        bold.setBold(True)
        entry.setFont(0, bold)
        lines = []
        for each in of_entry:
            values = (shortened(each.field.show(v)) or "blank" for v in (each.ours, each.stock))
            line = QTreeWidgetItem(entry, [each.field.label, *values, each.why])
            line.setCheckState(0, _TICKS[False])
            lines.append((line, each))
        return lines

    def _tick(self, *, newer: bool) -> None:
        for line, each in self._lines:
            line.setCheckState(0, _TICKS[newer and not each.own])

    def _ticked(self) -> list[Difference]:
        return [each for line, each in self._lines if line.checkState(0) == _TICKS[True]]

    def _show_whether_ready(self) -> None:
        self.ok.setEnabled(any(line.checkState(0) == _TICKS[True] for line, _ in self._lines))

    def _take(self) -> None:
        arrivals = [taking_stock(self._workspace.campaign.rulebook, self._ticked())]
        name = "take the stock numbers"
        ImportPreview(
            self._opener, self._workspace, lambda _: arrivals, name, "Take", OnClash.THEIRS
        ).open()
