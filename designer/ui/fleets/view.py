"""Fleets on the left, the chosen fleet's ships in the middle, and the chosen ship on the right."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from designer.campaign import fleets
from designer.campaign.encounters import Pick, Setup
from designer.campaign.fleets import Fleet, Ship
from designer.campaign.history import Change, Focus
from designer.model.engagement import DEFAULT_RUNS
from designer.model.values import NO_VALUES
from designer.model.words import counted, figure
from designer.rules.summary import is_legal, totals
from designer.ui.fleets.commissioning import ask_to_commission
from designer.ui.kit.commands import (
    add_commands,
    add_item,
    button_for,
    command,
    lazy_menu,
    menu_button,
)
from designer.ui.kit.deck_picture import DeckPicture
from designer.ui.kit.dialogs import ask_name, refusals_shown
from designer.ui.kit.editors import NotesBox
from designer.ui.kit.layout import column, panel, row, splitter
from designer.ui.kit.table import Column, Table
from designer.ui.kit.text import label, no_mnemonic
from designer.ui.workspace import View, Workspace


class FleetsView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.fleet_table = Table[Fleet](
            "Fleets",
            [
                Column("Fleet", lambda fleet: fleet.name, wide=True),
                Column("Ships", lambda fleet: str(fleet.ship_count), numeric=True),
            ],
            "Choose New fleet to start one.",
        )
        self.ship_table = Table[Ship](
            "Ships", self._ship_columns(), "No ships yet. Choose Add ship.", several=True
        )
        self.totals = label(wrap=True)
        self.deck = DeckPicture("Choose a ship to see her deck.")
        self.fleet_notes, self.ship_notes = (
            NotesBox("Notes on the fleet"),
            NotesBox("Notes on the ship"),
        )
        self._make_commands()
        self._move_button = menu_button("Move to", self._fill_move)
        left = column(
            row(label("Fleets", "heading"), None, button_for(self._new_fleet)),
            (self.fleet_table, 2),
            (self.fleet_notes, 1),
        )
        buttons = row(
            button_for(self._add_ship),
            button_for(self._rename_ship, "Rename…"),
            self._move_button,
            button_for(self._remove_ships, "Remove"),
            None,
            button_for(self._fight, "Fight…"),
        )
        middle = column(buttons, (self.ship_table, 1), self.totals)
        right = column((self.deck, 2), (self.ship_notes, 1))
        self.setLayout(
            column(
                splitter("fleets", (panel(left), 240), (panel(middle), 600), (panel(right), 420))
            )
        )
        self.fleet_table.picked.connect(self._show_fleet)
        self.ship_table.picked.connect(self._show_ship)
        self.fleet_notes.edited.connect(self._store_fleet_notes)
        self.ship_notes.edited.connect(self._store_ship_notes)
        self._show(None)

    def refresh(self, change: Change) -> None:
        fleet = self.fleet_table.current()
        self._show(fleet.id if fleet else None)

    def reveal(self, subject: object) -> None:
        assert isinstance(subject, Focus)
        if subject.table == fleets.FLEETS:
            self._show(subject.id)
        elif ship := fleets.find_ship(self.campaign, subject.id):
            self._show(ship.fleet_id)
            self.ship_table.select(lambda each: each.id == ship.id)
            self._show_ship()

    def fill_menu(self, menu: QMenu) -> None:
        move = lazy_menu(menu, "&Move to", self._fill_move).menuAction()
        move.setEnabled(bool(self.ship_table.selected()))
        add_commands(menu, self._new_fleet, self._rename_fleet, self._remove_fleet, None)
        add_commands(
            menu, self._add_ship, self._rename_ship, move, self._remove_ships, None, self._fight
        )

    def _ship_columns(self) -> list[Column[Ship]]:
        rules = self.workspace.rules

        def total(key: str, ship: Ship) -> str:
            return figure(totals(rules(ship.design), ship.design)[key])

        def legal(ship: Ship) -> bool:
            return is_legal(rules(ship.design), ship.design)

        return [
            Column(
                "Name",
                lambda ship: ship.name if legal(ship) else f"✖ {ship.name} (illegal)",
                wide=True,
                colour=lambda ship: "" if legal(ship) else "bad",
            ),
            Column("Class", lambda ship: ship.class_name),
            Column("Hull", lambda ship: rules(ship.design).catalogue.hulls[ship.design.hull].name),
            Column("Crew", partial(total, "crew"), numeric=True),
            Column("Cost", partial(total, "cost"), numeric=True),
        ]

    def _make_commands(self) -> None:
        self._new_fleet = command(self, "&New fleet…", self._ask_new_fleet)
        self._rename_fleet = command(
            self.fleet_table, "Rename &fleet…", self._ask_fleet_name, "F2", local=True
        )
        self._remove_fleet = command(
            self.fleet_table, "Remo&ve fleet", self._remove_chosen_fleet, "Del", local=True
        )
        self._add_ship = command(self, "&Add ship…", self._ask_new_ship, "Ctrl+N")
        self._rename_ship = command(
            self.ship_table, "&Rename ship…", self._ask_ship_name, "F2", local=True
        )
        self._remove_ships = command(
            self.ship_table, "R&emove ship", self._remove_chosen_ships, "Del", local=True
        )
        self._fight = command(self, "Fi&ght…", self._open_duel, "Ctrl+Return")
        for table in (self.fleet_table, self.ship_table):
            table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _show(self, fleet_id: int | None) -> None:
        listed = fleets.fleets(self.campaign)
        chosen = next(
            (fleet for fleet in listed if fleet.id == fleet_id), listed[0] if listed else None
        )
        self.fleet_table.show_rows(listed, lambda fleet: fleet == chosen)
        self._show_fleet()

    def _show_fleet(self) -> None:
        fleet, chosen = self.fleet_table.current(), {ship.id for ship in self.ship_table.selected()}
        ships = fleets.ships(self.campaign, fleet.id) if fleet else []
        chosen = chosen & {ship.id for ship in ships} or {ship.id for ship in ships[:1]}
        self.ship_table.show_rows(ships, lambda ship: ship.id in chosen)
        self.totals.setText(self._totals(ships))
        self.fleet_notes.show_notes(fleet.notes if fleet else "")
        for control in (self.fleet_notes, self._rename_fleet, self._remove_fleet):
            control.setEnabled(bool(fleet))
        self._show_ship()

    def _totals(self, ships: list[Ship]) -> str:
        figures = [(self.workspace.rules(ship.design), ship.design) for ship in ships]
        costs: Counter[str] = Counter()
        for rules, design in figures:
            costs[rules.about.currency] += round(totals(rules, design)["cost"])
        crew = sum(totals(rules, design)["crew"] for rules, design in figures)
        weapons = sum(len(ship.design.mounts) for ship in ships)
        parts = [counted(len(ships), "ship"), counted(weapons, "weapon"), f"{figure(crew)} crew"]
        return " · ".join(parts + [f"{cost:,} {currency}" for currency, cost in costs.items()])

    def _show_ship(self) -> None:
        ship = self.ship_table.current()
        if ship:
            self.deck.show_ship(self.workspace.rules(ship.design), ship.design, ship.losses)
        else:
            self.deck.show_nothing()
        self.ship_notes.show_notes(ship.notes if ship else "")
        for control in (
            self.ship_notes,
            self._rename_ship,
            self._remove_ships,
            self._move_button,
            self._fight,
        ):
            control.setEnabled(bool(ship))

    def _store_fleet_notes(self, notes: str) -> None:
        if fleet := self.fleet_table.current():
            with refusals_shown(self):
                fleets.set_fleet_notes(self.campaign, fleet.id, notes)

    def _store_ship_notes(self, notes: str) -> None:
        if ship := self.ship_table.current():
            with refusals_shown(self):
                fleets.set_ship_notes(self.campaign, ship.id, notes)

    def _ask_new_fleet(self) -> None:
        ask_name(
            self,
            "New fleet",
            "Create",
            "",
            lambda name: self._show(fleets.add_fleet(self.campaign, name)),
        )

    def _ask_fleet_name(self) -> None:
        if fleet := self.fleet_table.current():
            ask_name(
                self,
                "Rename fleet",
                "Rename",
                fleet.name,
                partial(fleets.rename_fleet, self.campaign, fleet.id),
            )

    def _remove_chosen_fleet(self) -> None:
        if fleet := self.fleet_table.current():
            fleets.remove_fleet(self.campaign, fleet.id)
            self.workspace.said.emit(f"Removed {fleet.name} and its ships. Undo brings them back.")

    def _ask_new_ship(self) -> None:
        fleet = self.fleet_table.current()
        ask_to_commission(self, self.workspace, fleet_name=fleet.name if fleet else "")

    def _ask_ship_name(self) -> None:
        if ship := self.ship_table.current():
            ask_name(
                self,
                "Rename ship",
                "Rename",
                ship.name,
                partial(fleets.rename_ship, self.campaign, ship.id),
            )

    def _fill_move(self, menu: QMenu) -> None:
        ids = [ship.id for ship in self.ship_table.selected()]
        for fleet in self.fleet_table.rows:
            if fleet != self.fleet_table.current():
                add_item(
                    menu,
                    no_mnemonic(fleet.name),
                    partial(fleets.move_ships, self.campaign, ids, fleet.id),
                )
        if menu.isEmpty():
            menu.addAction("There is no other fleet").setEnabled(False)

    def _remove_chosen_ships(self) -> None:
        ids = [ship.id for ship in self.ship_table.selected()]
        fleets.remove_ships(self.campaign, ids)
        self.workspace.said.emit(f"Removed {counted(len(ids), 'ship')}. Undo brings them back.")

    def _open_duel(self) -> None:
        picks = tuple(Pick(fleets.SHIPS, ship.id, ship.name) for ship in self.ship_table.selected())
        self.workspace.reveal.emit(Setup((picks, ()), NO_VALUES, DEFAULT_RUNS, None))
