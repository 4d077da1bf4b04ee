"""The Rules view: a ruleset's tables on the left, one table above, and one entry below it."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from designer.campaign import house_rules
from designer.campaign.history import Change, Focus
from designer.campaign.rulebook.stock_changes import Difference, differences_from_stock
from designer.model import catalogue
from designer.model.catalogue import HULLS
from designer.model.errors import Refusal
from designer.model.words import counted, unused_name
from designer.rules.homebrew import EntryKey, alike
from designer.rules.registry import stock_rulebook
from designer.ui.kit.commands import add_commands, button_for, command, menu_button
from designer.ui.kit.dialogs import FormDialog, name_box
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.layout import column, panel, row, splitter
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label
from designer.ui.rules.amendments import Amendments
from designer.ui.rules.entry_editor import EntryEditor
from designer.ui.rules.grid import EntryGrid
from designer.ui.rules.marks import HELD, MARKS, NEWER, key_card
from designer.ui.rules.stock_dialog import StockDialog
from designer.ui.rules.table_editor import TableEditor
from designer.ui.sharing import exports, imports
from designer.ui.workspace import View, Workspace


class RulesView(View):
    key: EntryKey

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.amendments = Amendments(self.campaign, self)
        self._differences: list[Difference] = []
        rulesets = tuple((key, rules.about.name) for key, rules in self.campaign.rulebook.items())
        self.ruleset = ChoiceBox("Ruleset", rulesets)
        self.tables = Table[catalogue.Table](
            "Tables",
            [
                Column("Table", lambda table: table.label, wide=True),
                Column("", self._changes_in, numeric=True),
            ],
        )
        self.tables.horizontalHeader().hide()
        self._credit = label(role="faint", wrap=True)
        self._title = label(role="title")
        self.sheet = TableEditor(workspace, self.amendments)
        self._make_commands()
        entry_buttons = [button_for(each) for each in self._entry_commands]
        self.editor = EntryEditor(self.campaign, self.amendments)

        self.compare_button = button_for(self._compare)
        packs = row(button_for(self._import, "Import…"), button_for(self._export, "Export…"))
        sidebar = column(
            self.ruleset, (self.tables, 1), self._credit, key_card(), self.compare_button, packs
        )
        table = splitter("rules-sheet", (self.sheet, 370), (self.editor, 340), vertical=True)
        spreadsheet = menu_button("Spreadsheet", self._fill_spreadsheet_menu)
        work = column(row((self._title, 1), *entry_buttons, spreadsheet), (table, 1))
        self.setLayout(column(splitter("rules", (panel(sidebar), 190), (panel(work), 1050))))

        self.ruleset.activated.connect(self._turn_to_ruleset)
        self.tables.picked.connect(self._turn_to_table)
        self.sheet.picked.connect(self.turn_to)
        self.amendments.changed.connect(self._show)
        self.amendments.revisited.connect(self.turn_to)
        usual = EntryKey(self.campaign.ruleset, HULLS, self._default_hull(self.campaign.ruleset))
        self.turn_to(next(iter(self.amendments.held), usual))

    @property
    def grid(self) -> EntryGrid:
        return self.sheet.grid

    def turn_to(self, key: EntryKey) -> None:
        """Show an entry, or its table's first if there is no such entry."""
        siblings = key.siblings(self.campaign.rulebook)
        self.key = key if key.id in siblings else key._replace(id=next(iter(siblings)))
        if self.key in self.amendments.held:
            self.amendments.check(self.key)
        self._show()

    def refresh(self, change: Change) -> None:
        for key in [key for key in self.amendments.held if not key.find(self.campaign.rulebook)]:
            del self.amendments.held[key]
        self.turn_to(self.key)

    def reveal(self, subject: object) -> None:
        if isinstance(subject, Focus) and (
            key := house_rules.key_of_row(self.campaign, subject.id)
        ):
            self.turn_to(key)

    def fill_menu(self, menu: QMenu) -> None:
        add_commands(menu, *self._entry_commands, None)
        self._fill_spreadsheet_menu(menu)
        add_commands(menu, None, self._compare, self._reset_all, None, self._import, self._export)

    def _fill_spreadsheet_menu(self, menu: QMenu) -> None:
        sheet = self.sheet
        add_commands(menu, *sheet.cell_commands, None, sheet.import_csv, sheet.export_csv)

    def _make_commands(self) -> None:
        workspace, new = self.workspace, QKeySequence.StandardKey.New
        self._add = command(self, "&Add…", partial(self._ask_to_add, copying=False), new)
        self._copy = command(self, "&Copy…", partial(self._ask_to_add, copying=True), "Ctrl+D")
        self._reset = command(self, "&Reset", lambda: self.amendments.reset(self.key))
        self._delete = command(self, "&Delete", self._delete_entry)
        command(self.sheet, "Clear", self._delete_selected, "Del", local=True)
        self._compare = command(
            self, "Compare with &stock…", lambda: StockDialog(self, workspace).open()
        )
        self._entry_commands = (self._add, self._copy, self._reset, self._delete)
        self._reset_all = command(
            self,
            "Reset the &whole ruleset…",
            lambda: imports.ask_to_reset(self, workspace, self.key.ruleset),
        )
        self._import = command(self, "&Import a pack…", lambda: imports.ask_for(self, workspace))
        self._export = command(self, "&Export house rules…", lambda: exports.ask_to_save_pack(self))

    def _show(self) -> None:
        key, rulebook = self.key, self.campaign.rulebook
        about, table, siblings = rulebook[key.ruleset].about, key.declared, key.siblings(rulebook)
        self.ruleset.choose(key.ruleset)
        self._credit.setText(f"After {about.credit}.")
        self._title.setText(f"{about.name}: {table.label}")
        self._differences = differences_from_stock(rulebook)
        newer = sum(not each.own for each in self._differences)
        self.compare_button.setText(
            f"{NEWER} {counted(newer, 'newer number')}…" if newer else "Compare with stock…"
        )
        self.tables.show_rows(about.tables, lambda each: each is table)
        self.sheet.show_entry(key)
        self.editor.show_entry(key)
        self._add.setEnabled(table.extensible)
        self._copy.setEnabled(table.extensible)
        self._delete.setEnabled(key.stock is None)
        self._reset.setEnabled(key.stock is not None and not alike(key.stock, siblings[key.id]))

    def _changes_in(self, table: catalogue.Table) -> str:
        """The table's marks: for a held change, or for the user's own entries and newer numbers."""
        place = EntryKey(self.key.ruleset, table.key, "")
        if any(key[:2] == place[:2] for key in self.amendments.held):
            return HELD
        differing = [each for each in self._differences if each.key[:2] == place[:2]]
        added = place.siblings(self.campaign.rulebook).keys() - place.siblings(stock_rulebook())
        count = len(added) + len({each.key for each in differing if each.own})
        own = f"{count} {MARKS[catalogue.Origin.OWN]}" if count else ""
        return f"{own} {NEWER * any(not each.own for each in differing)}".strip()

    def _default_hull(self, ruleset: str) -> str:
        return self.campaign.rulebook[ruleset].about.default_hull

    def _turn_to_ruleset(self) -> None:
        ruleset = self.ruleset.currentData()
        self.turn_to(EntryKey(ruleset, HULLS, self._default_hull(ruleset)))

    def _turn_to_table(self) -> None:
        table = self.tables.current()
        if table and table.key != self.key.table:
            self.turn_to(EntryKey(self.key.ruleset, table.key, ""))

    def _ask_to_add(self, *, copying: bool) -> None:
        key, siblings = self.key, self.key.siblings(self.campaign.rulebook)
        names = {entry.id: entry.name for entry in siblings.values()}
        name = name_box("Name", unused_name(names[key.id], names.values()) if copying else "")
        model = ChoiceBox("Start from", tuple(names.items()))
        model.choose(key.id)

        def add() -> None:
            like = key._replace(id=model.currentData())
            self.turn_to(house_rules.add_entry(self.campaign, like, name.text()))

        parts = label("Name"), name, label("Start from the numbers of"), model
        FormDialog(self, f"Add to the {key.table_name}", "Add", add, *parts).open()

    def _delete_selected(self) -> None:
        """Delete the entry if the cursor is on its name, and otherwise blank the cells."""
        at = self.grid.selection()
        if at.column:
            self.sheet.clear_cells()
        elif at.height > 1:
            raise Refusal("Entries are deleted one at a time.")
        elif at.names:
            self._delete_entry()

    def _delete_entry(self) -> None:
        name = self.key.siblings(self.campaign.rulebook)[self.key.id].name
        house_rules.delete_entry(self.campaign, self.key)
        self.workspace.said.emit(f"Deleted {name}. Undo brings it back.")
