"""What can be done with the selected ships."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from designer.campaign import library
from designer.campaign.encounters import Setup, pick_of, sortie
from designer.campaign.fleet import fleets
from designer.campaign.fleet.fleets import Fleet
from designer.campaign.history import Focus
from designer.campaign.ship import Ship, Standing
from designer.campaign.table.battles import Invitation
from designer.campaign.yard import refits
from designer.model.condition import Service
from designer.model.engagement import DEFAULT_RUNS
from designer.model.values import NO_VALUES
from designer.ui.company.dialog import CompanyDialog
from designer.ui.fleets.after_action_dialog import AfterActionDialog, ask_to_overrule
from designer.ui.fleets.commissioning import ask_to_commission
from designer.ui.fleets.prize_dialog import ask_to_take_prizes
from designer.ui.fleets.ship_table import ShipTable
from designer.ui.fleets.yard_dialogs import ask_for_service, ask_to_remove, ask_to_sell
from designer.ui.kit.commands import add_commands, add_item, command, lazy_menu
from designer.ui.kit.dialogs import ask_name, confirm
from designer.ui.kit.tables.table import Table
from designer.ui.kit.text import no_mnemonic, shortened
from designer.ui.search.fair_dialog import ask_fair_fight
from designer.ui.workspace import Workspace


class ShipCommands:
    def __init__(
        self, owner: QWidget, workspace: Workspace, fleet_table: Table[Fleet], table: ShipTable
    ) -> None:
        self._owner, self._workspace, self._campaign = owner, workspace, workspace.campaign
        self._fleet_table, self._table = fleet_table, table
        self.add = command(owner, "&Add ship…", partial(self._commission, False), "Ctrl+N")
        self._buy = command(owner, "&Buy a ship…", partial(self._commission, True))
        self.make_ready = command(owner, "&Make ready…", partial(self._order, None), "Ctrl+M")
        self._services = [
            command(owner, text, partial(self._order, service))
            for service, text in (
                (Service.REPAIR, "&Repair…"),
                (Service.RESUPPLY, "Res&upply…"),
                (Service.HIRE, "&Hire…"),
            )
        ]
        self._refit = command(owner, "Re&fit", self._open_refit, "Ctrl+R")
        self._sell = command(
            owner, "&Sell…", lambda: ask_to_sell(owner, workspace, table.selected_ships())
        )
        self._rename = command(table, "&Rename…", self._ask_name, "F2", local=True)
        self._company = command(
            owner, "&Company…", lambda: CompanyDialog(owner, workspace, self._ship()).open()
        )
        self._keep_design = command(owner, "Save as a &design", self._save_design)
        self._overrule = command(
            owner,
            "&Overrule her condition…",
            lambda: ask_to_overrule(owner, workspace, self._ship()),
        )
        self._remove = command(table, "R&emove", self._ask_to_remove, "Del", local=True)
        self.after_action = command(
            owner,
            "After a&ction…",
            lambda: AfterActionDialog(owner, workspace, table.selected_ships()).open(),
            "Ctrl+Shift+A",
        )
        self.fair_fight = command(owner, "Fa&ir fight…", lambda: self._send(self._seek_fair_fight))
        self.fight = command(owner, "Fi&ght…", lambda: self._send(self._open_duel), "Ctrl+Return")
        self.play = command(owner, "Play at the ta&ble…", lambda: self._send(self._open_table))

    def follow_selection(self) -> None:
        count = len(self._table.selected_ids())
        several = (self._sell, self._remove, self.after_action, self.fair_fight, self.fight)
        for action in (self.make_ready, self.play, *self._services, *several):
            action.setEnabled(count > 0)
        for action in (self._refit, self._company, self._rename, self._keep_design, self._overrule):
            action.setEnabled(count == 1)

    def fill_yard(self, menu: QMenu) -> None:
        ship = self._table.current()
        prize = lazy_menu(menu, "Take as a &prize into", partial(self._fill_fleets, self._take))
        prize.setEnabled(bool(ship and ship.standing is Standing.CAPTURED))
        add_commands(
            menu, self.make_ready, *self._services, None, self._refit, self._buy, self._sell
        )
        menu.addMenu(prize)

    def fill_ship(self, menu: QMenu) -> None:
        move = lazy_menu(menu, "&Move to", partial(self._fill_fleets, self._move))
        move.setEnabled(bool(self._table.selected_ids()))
        add_commands(menu, self._company)
        add_commands(menu, self._rename, move.menuAction(), self._keep_design, self._overrule)
        add_commands(menu, None, self._remove)

    def _fill_fleets(self, send: Callable[[Fleet], None], menu: QMenu) -> None:
        own = self._fleet_table.current()
        for fleet in self._fleet_table.rows:
            if fleet != own:
                name = no_mnemonic(shortened(fleet.name, 48))
                add_item(menu, name, partial(send, fleet))
        if menu.isEmpty():
            menu.addAction("There is no other fleet").setEnabled(False)

    def _move(self, fleet: Fleet) -> None:
        fleets.move_ships(self._campaign, self._table.selected_ids(), fleet.id)

    def _take(self, captors: Fleet) -> None:
        ask_to_take_prizes(self._owner, self._workspace, self._table.selected_ships(), captors)

    def _ship(self) -> Ship:
        ship = self._table.current()
        assert ship
        return ship

    def _commission(self, buying: bool) -> None:
        fleet = self._fleet_table.current()
        name = fleet.name if fleet else ""
        ask_to_commission(self._owner, self._workspace, fleet_name=name, buying=buying)

    def _order(self, service: Service | None) -> None:
        ask_for_service(self._owner, self._workspace, self._table.selected_ships(), service)

    def _open_refit(self) -> None:
        refit_id = refits.start_refit(self._campaign, self._ship().id)
        self._workspace.reveal.emit(Focus(refits.REFITS, refit_id))

    def _ask_name(self) -> None:
        ship = self._ship()
        rename = partial(fleets.rename_ship, self._campaign, ship.id)
        ask_name(self._owner, "Rename ship", "Rename", ship.name, rename)

    def _save_design(self) -> None:
        design_id = library.add_design(self._campaign, self._ship().design, "save the design of")
        self._workspace.reveal.emit(Focus(library.DESIGNS, design_id))

    def _ask_to_remove(self) -> None:
        ask_to_remove(self._owner, self._workspace, self._table.selected())

    def _send(self, to: Callable[[list[Ship]], None]) -> None:
        going, behind = sortie(self._table.selected())
        if behind:
            confirm(self._owner, behind, "Go on without them", lambda: to(going))
        else:
            to(going)

    def _seek_fair_fight(self, ships: list[Ship]) -> None:
        own = [ship.combatant for ship in ships]
        ask_fair_fight(self._owner, self._workspace, own, tuple(map(pick_of, ships)))

    def _open_duel(self, ships: list[Ship]) -> None:
        self._workspace.reveal.emit(_setup_for(ships))

    def _open_table(self, ships: list[Ship]) -> None:
        self._workspace.reveal.emit(Invitation(_setup_for(ships)))


def _setup_for(ships: list[Ship]) -> Setup:
    return Setup((tuple(map(pick_of, ships)), ()), NO_VALUES, DEFAULT_RUNS, None)
