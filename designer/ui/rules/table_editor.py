"""The grid of the table on show, with its commands: copy, paste, clear, and CSV in and out."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QStackedWidget

from designer.campaign import house_rules
from designer.exchange.files import write_file
from designer.exchange.incoming import Incoming
from designer.exchange.rule_tables.reading import read_sheet
from designer.exchange.rule_tables.sheet import sheet_from_paste
from designer.exchange.rule_tables.writing import table_csv
from designer.exchange.spreadsheet import CSV_SUFFIX, clipboard_text
from designer.model.errors import Refusal
from designer.model.values import Value
from designer.model.words import counted, slug
from designer.rules.homebrew import EntryKey
from designer.rules.registry import Rulebook
from designer.ui.kit.commands import add_commands, command
from designer.ui.kit.dialogs import refusals_shown
from designer.ui.kit.file_dialogs import ask_file_to_open, ask_file_to_save
from designer.ui.kit.forms.notation import own_notation
from designer.ui.rules.amendments import Amendments
from designer.ui.rules.grid import EntryGrid
from designer.ui.rules.grid_model import GridModel
from designer.ui.sharing.imports import take_tables
from designer.ui.sharing.sheet_preview import SheetPreview
from designer.ui.workspace import Workspace

_Keys = QKeySequence.StandardKey


class TableEditor(QStackedWidget):
    #: With the key of the entry that the user has turned to, or added.
    picked = Signal(object)

    grid: EntryGrid
    _key: EntryKey

    def __init__(self, workspace: Workspace, amendments: Amendments) -> None:
        super().__init__()
        self._workspace, self._amendments = workspace, amendments
        self._grids: dict[EntryKey, EntryGrid] = {}
        self.cell_commands = (
            command(self, "Cop&y cells", self._copy, _Keys.Copy, local=True),
            command(self, "Copy with &headings", lambda: self._copy(headed=True), "Ctrl+Shift+C"),
            command(self, "&Paste cells…", self._paste, _Keys.Paste),
        )
        self.import_csv = command(self, "Import a table from CS&V…", self._ask_to_import)
        self.export_csv = command(self, "Export this &table as CSV…", self._ask_to_export)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._pop_up)

    def show_entry(self, key: EntryKey) -> None:
        self._key, table = key, key._replace(id="")
        if table not in self._grids:
            cells = GridModel(table, self._amendments.held, self)
            cells.typed.connect(self._store)
            self._grids[table] = EntryGrid(cells)
            self._grids[table].picked.connect(self._pick)
            self.addWidget(self._grids[table])
        self.grid = self._grids[table]
        self.setCurrentWidget(self.grid)
        self.grid.cells.show_entries(key.siblings(self._workspace.campaign.rulebook))
        self.grid.show_entry(key.id)
        # A short table leaves the room to its form.
        self.setMaximumHeight(self.grid.whole_height())

    def clear_cells(self) -> None:
        """Blank the selected cells, of which only the optional ones can be."""
        at = self.grid.selection()
        fields = self.grid.cells.fields[at.column : at.column + at.width]
        if needed := [field.label for field in fields if not field.optional]:
            raise Refusal(f"{needed[0]} cannot be blank. Type over it instead.")
        if at.height == at.width == 1:
            self._store(self._key, fields[0].key, "")
        else:
            self._preview("\n", "clear cells")

    def _pick(self, key: EntryKey) -> None:
        if key.id:
            self.picked.emit(key)

    def _store(self, key: EntryKey, field_key: str, typed: Value) -> None:
        if key.id:
            self._amendments.amend(key, field_key, typed)
            held = self._amendments.held.get(key)
            if held and held.fault:
                name = key.siblings(self._workspace.campaign.rulebook)[key.id].name
                self._workspace.said.emit(f"{name}, {key.declared.with_label(held.fault)}")
        elif str(typed).strip():
            # Not at once: a new row starts the grid afresh, and the cell is still being left.
            QTimer.singleShot(0, self, partial(self._add_row, self._key, str(typed)))

    def _add_row(self, model: EntryKey, name: str) -> None:
        with refusals_shown(self):
            self.picked.emit(house_rules.add_entry(self._workspace.campaign, model, name))

    def _copy(self, *, headed: bool = False) -> None:
        rows = self.grid.selected_cells(headed=headed)
        QGuiApplication.clipboard().setText(clipboard_text(rows, own_notation()))
        self._workspace.said.emit(f"Copied {counted(len(rows) - headed, 'row')}.")

    def _paste(self) -> None:
        if not (text := QGuiApplication.clipboard().text()):
            raise Refusal("The clipboard holds no cells. Copy some in a spreadsheet first.")
        self._preview(text, f"paste into the {self._key.table_name}")

    def _preview(self, text: str, name: str) -> None:
        at, point = self.grid.selection(), own_notation().point

        def read(table: EntryKey, like: str, rulebook: Rulebook) -> list[Incoming]:
            sheet = sheet_from_paste(text, table, at, point)
            return [read_sheet(sheet, rulebook, "the clipboard", like)]

        SheetPreview(self, self._workspace, read, self.grid.cells.table, name, pasted=True).open()

    def _ask_to_import(self) -> None:
        def chosen(path: Path) -> None:
            take_tables(self, self._workspace, [path], self.grid.cells.table)

        ask_file_to_open(self, "Import a table", f"Tables (*{CSV_SUFFIX} *.tsv *.txt)", chosen)

    def _ask_to_export(self) -> None:
        table = self.grid.cells.table

        def write(path: Path) -> None:
            write_file(path, table_csv(table, self._workspace.campaign.rulebook, own_notation()))
            self._workspace.said.emit(f"Saved {path}")

        name = slug(table.table_name) + CSV_SUFFIX
        ask_file_to_save(self, "Export the table", f"CSV (*{CSV_SUFFIX})", name, write)

    def _pop_up(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_commands(menu, *self.cell_commands, None, self.import_csv, self.export_csv)
        menu.popup(self.mapToGlobal(at))
