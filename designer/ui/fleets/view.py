"""The calendar and the fleets on the left; the chosen fleet's ships, ledger and log beside them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QTabWidget

from designer.campaign.books import ledger, log
from designer.campaign.books.calendar import CALENDAR
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.fleet.fleets import Fleet
from designer.campaign.fleet.whereabouts import people_of_fleet
from designer.campaign.history import Change, Focus
from designer.campaign.money import purse
from designer.campaign.ship import SHIPS
from designer.model.words import counted, names_in_words
from designer.ui.fleets.books.calendar_card import CalendarCard
from designer.ui.fleets.books.ledger_page import LedgerPage
from designer.ui.fleets.books.log_page import LogPage
from designer.ui.fleets.print_commands import fleet_printing
from designer.ui.fleets.ships_page import ShipsPage
from designer.ui.kit.commands import add_commands, button_for, command, lazy_menu
from designer.ui.kit.dialogs import ask_name, confirm, refusals_shown
from designer.ui.kit.forms.notes_tabs import NotesTabs
from designer.ui.kit.layout import column, panel, row, splitter
from designer.ui.kit.settings import window_settings
from designer.ui.kit.tables.busy_table import BusyTable
from designer.ui.kit.tables.table import Column
from designer.ui.kit.text import label, restate
from designer.ui.sharing.exports import ask_to_save_fleet
from designer.ui.sharing.gm_notes import GmNotesTick
from designer.ui.sharing.spreadsheets import save_ledger, save_roster
from designer.ui.workspace import View, Workspace

_WIDTH_STEP = 100
_KEEP_PEOPLE = "To keep them, first move them with Ship > Company."


class FleetsView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.fleet_table = BusyTable[Fleet](
            "Fleets",
            [
                Column("Fleet", lambda fleet: fleet.name, wide=True),
                Column("Ships", lambda fleet: f"{fleet.ship_count:,}", numeric=True),
            ],
            "Choose New fleet to start one.",
        )
        self.calendar = CalendarCard(workspace, self.fleet_table)
        self.fleet_notes = NotesTabs("fleet")
        self.ships = ShipsPage(workspace, self.fleet_table)
        self.ship_table = self.ships.table
        self.ledger, self.log = LedgerPage(self.campaign), LogPage(self.campaign)
        self._setting = f"last-fleet/{self.campaign.path.stem}"
        self._treasuries: dict[int, dict[str, int]] = {}
        self.treasury = label()
        self.treasury.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.treasury.setContentsMargins(0, 0, 6, 4)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Pages of the fleet")
        for page, title in ((self.ships, "Ships"), (self.ledger, "Ledger"), (self.log, "Log")):
            self.tabs.addTab(page, title)
        self.tabs.setCornerWidget(self.treasury)
        self._make_commands()
        left = column(
            self.calendar,
            row(label("Fleets", "heading"), None, button_for(self._new_fleet)),
            (self.fleet_table, 2),
            (self.fleet_notes, 1),
        )
        self.setLayout(column(splitter("fleet-pages", (panel(left), 230), (self.tabs, 1030))))
        self.fleet_table.picked.connect(self._show_fleet)
        self.tabs.currentChanged.connect(self._fill_page)
        self.fleet_notes.shared.edited.connect(partial(self._store_notes, fleets.set_fleet_notes))
        self.fleet_notes.secret.edited.connect(
            partial(self._store_notes, fleets.set_fleet_gm_notes)
        )
        self.refresh_when_shown(fleets.FLEETS)

    def refresh(self, change: Change) -> None:
        if change.touches(ledger.LEDGER, CALENDAR):
            self._treasuries.clear()
        fleet = self.fleet_table.current()
        self._show(fleet.id if fleet else self._fleet_last_shown())

    def reveal(self, subject: object) -> None:
        assert isinstance(subject, Focus)
        if subject.table == fleets.FLEETS:
            self._show(subject.id)
        elif subject.table == log.LOG:
            self.tabs.setCurrentWidget(self.log)
            if log.has_entry(self.campaign, subject.id):
                self.log.reveal_entry(subject.id)
        elif subject.table == SHIPS and (ship := fleets.find_ship(self.campaign, subject.id)):
            if not self.ship_table.lists(ship.id):
                self._show(ship.fleet_id)
            self.tabs.setCurrentWidget(self.ships)
            self.ships.choose(ship.id)

    def fill_menu(self, menu: QMenu) -> None:
        ships = self.ships.commands
        add_commands(menu, self._new_fleet, self._rename, self._remove, None, ships.add)
        menu.addMenu(lazy_menu(menu, "&Ship", ships.fill_ship))
        menu.addMenu(lazy_menu(menu, "&Yard", ships.fill_yard))
        add_commands(menu, ships.after_action, ships.fair_fight, ships.fight, ships.play, None)
        days = self.calendar
        add_commands(menu, days.advance, days.wait_for_yard, days.set_date, days.edit_calendar)
        add_commands(menu, None, self._gm_notes, *self._exports)

    def _make_commands(self) -> None:
        table = self.fleet_table
        self._new_fleet = command(self, "&New fleet…", self._ask_new_fleet)
        self._rename = command(table, "Rename &fleet…", self._ask_name, "F2", local=True)
        self._remove = command(table, "Remo&ve fleet", self._ask_to_remove, "Del", local=True)
        self._gm_notes = GmNotesTick(self)
        self._exports = [
            *fleet_printing(self, table, self.ship_table, self._gm_notes),
            command(self, "Save the &roster as CSV…", self._save_roster),
            command(
                self,
                "Save the &ledger as CSV…",
                lambda: save_ledger(self, self.campaign, table.current()),
            ),
            command(self, "E&xport the fleet as a file…", self._export_fleet),
        ]
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _export_fleet(self) -> None:
        if fleet := self.fleet_table.current():
            ask_to_save_fleet(self, fleet, gm_notes=self._gm_notes.take())

    def _fleet_last_shown(self) -> int | None:
        kept = str(window_settings().value(self._setting, ""))
        return int(kept) if kept.isdecimal() else None

    def _show(self, fleet_id: int | None) -> None:
        listed = fleets.fleets(self.campaign)
        chosen = next((fleet for fleet in listed if fleet.id == fleet_id), next(iter(listed), None))
        if listed != self.fleet_table.rows or chosen != self.fleet_table.current():
            self.fleet_table.show_rows(listed, lambda fleet: fleet is chosen)
        self.calendar.refresh()
        self._show_fleet()

    def _show_fleet(self) -> None:
        fleet = self.fleet_table.current()
        self.fleet_notes.show_notes(fleet.notes if fleet else "", fleet.gm_notes if fleet else "")
        self.fleet_notes.setEnabled(bool(fleet))
        for action in (self._rename, self._remove, *self._exports):
            action.setEnabled(bool(fleet))
        if fleet and fleet.id != self._fleet_last_shown():
            window_settings().setValue(self._setting, fleet.id)
        self._show_treasury(fleet)
        self.ships.list_ships(fleet)
        self._fill_page()

    def _held(self, fleet: Fleet | None) -> dict[str, int]:
        if fleet and fleet.id not in self._treasuries:
            self._treasuries[fleet.id] = ledger.treasury(self.campaign, fleet.id)
        return self._treasuries[fleet.id] if fleet else {}

    def _show_treasury(self, fleet: Fleet | None) -> None:
        held = self._held(fleet)
        text = f"Treasury: {purse(held) or 'empty'}" if fleet else ""
        if min(held.values(), default=0) < 0:
            restate(self.treasury, f"⚠ In debt. {text}", "bad")
        else:
            restate(self.treasury, text, "heading")
        # Its width goes in steps, since each change of size has the whole page drawn again.
        size = self.treasury.fontMetrics().size(0, self.treasury.text())
        size = size.grownBy(self.treasury.contentsMargins())
        self.treasury.setFixedSize((size.width() // _WIDTH_STEP + 1) * _WIDTH_STEP, size.height())

    def _fill_page(self) -> None:
        """Fill in the page on show, and no other."""
        fleet, page = self.fleet_table.current(), self.tabs.currentWidget()
        if page is self.ships:
            self.ships.show_details(fleet)
        elif page is self.ledger:
            self.ledger.show_fleet(fleet, self._held(fleet))
        else:
            self.log.show_subjects(fleet, self.ship_table.current())

    def _store_notes(self, store: Callable[[Campaign, int, str], None], notes: str) -> None:
        if fleet := self.fleet_table.current():
            with refusals_shown(self):
                store(self.campaign, fleet.id, notes)

    def _ask_new_fleet(self) -> None:
        def create(name: str) -> None:
            self._show(fleets.add_fleet(self.campaign, name))

        ask_name(self, "New fleet", "Create", "", create)

    def _ask_name(self) -> None:
        if fleet := self.fleet_table.current():
            rename = partial(fleets.rename_fleet, self.campaign, fleet.id)
            ask_name(self, "Rename fleet", "Rename", fleet.name, rename)

    def _ask_to_remove(self) -> None:
        if fleet := self.fleet_table.current():
            names = names_in_words(people_of_fleet(self.campaign, fleet.id))
            people = f"Its named people go with it: {names}. {_KEEP_PEOPLE}\n\n" * bool(names)
            question = (
                f"Remove {fleet.name}, with its treasury, its {counted(fleet.ship_count, 'ship')} "
                f"and any drafts of their refits?\n\n{people}Its log and ledger stay in the "
                "campaign. Undo brings the fleet back until you close the campaign."
            )
            confirm(self, question, "Remove", partial(fleets.remove_fleet, self.campaign, fleet.id))

    def _save_roster(self) -> None:
        if fleet := self.fleet_table.current():
            save_roster(self, self.campaign, fleet, gm_notes=self._gm_notes.take())
