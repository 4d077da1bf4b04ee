"""The preview of spreadsheet rows, pasted or from CSV files, on their way into a table of rules."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from designer.exchange.incoming import Incoming
from designer.exchange.merging import OnClash
from designer.exchange.rule_tables.headings import every_table
from designer.rules.homebrew import EntryKey
from designer.rules.registry import Rulebook
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.layout import row
from designer.ui.kit.text import label
from designer.ui.sharing.preview import ImportPreview
from designer.ui.workspace import Workspace

#: Given the table, the name of the entry that supplies what new rows lack, and the rules in force.
SheetReader = Callable[[EntryKey, str, Rulebook], Sequence[Incoming]]

_LIKE = "New rows take what they lack from"


class SheetPreview(ImportPreview):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        read: SheetReader,
        table: EntryKey,
        name: str,
        *,
        pasted: bool = False,
    ) -> None:
        """Set up the preview. A file may be sent to another table, and a paste may not."""
        verb, on_clash = ("Paste", OnClash.THEIRS) if pasted else ("Import", None)
        super().__init__(parent, workspace, partial(read, table, ""), name, verb, on_clash)
        self._read_sheet, self._tables = read, list(every_table().values())
        self.table = ChoiceBox("Table", tuple(("", each.table_name) for each in self._tables))
        self.table.setCurrentIndex(self._tables.index(table))
        self.table.setEnabled(not pasted)
        self.like = ChoiceBox(_LIKE)
        self._offer_models()
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertLayout(0, row(label("Into"), (self.table, 1), label(_LIKE), (self.like, 1)))
        self.table.activated.connect(self._offer_models)
        for box in (self.table, self.like):
            box.activated.connect(self._read_as_chosen)

    def _offer_models(self) -> None:
        table = self._tables[self.table.currentIndex()]
        self.like.clear()
        self.like.addItem("Only their Like column", "")
        for entry in table.siblings(self._workspace.campaign.rulebook).values():
            self.like.addItem(entry.name, entry.name)
        self.like.setEnabled(table.declared.extensible)

    def _read_as_chosen(self) -> None:
        table = self._tables[self.table.currentIndex()]
        self.read_again(partial(self._read_sheet, table, self.like.currentData()))
