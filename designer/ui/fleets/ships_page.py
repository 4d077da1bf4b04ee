"""A fleet's ships with their totals, and the chosen one beside them."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from designer.campaign.fleet import fleets
from designer.campaign.fleet.fleets import Fleet
from designer.campaign.fleet.roster import Roster
from designer.campaign.money import purse
from designer.campaign.yard import refits
from designer.model.words import counted
from designer.ui.fleets.ship_commands import ShipCommands
from designer.ui.fleets.ship_panel import ShipPanel
from designer.ui.fleets.ship_table import ShipTable
from designer.ui.kit.commands import add_commands, button_for, lazy_menu, menu_button
from designer.ui.kit.layout import column, row, splitter
from designer.ui.kit.tables.table import Table
from designer.ui.kit.text import label
from designer.ui.workspace import Workspace

#: The least height that is worth giving to the large deck plan.
_LEAST_DECK = 210
_ANY_HEIGHT = 100_000


class _Listing(QWidget):
    """The table and its totals. What room a small fleet leaves goes to the chosen ship's deck."""

    def __init__(self, table: ShipTable, totals: QWidget, ship: ShipPanel) -> None:
        super().__init__()
        self._table, self._totals, self._ship = table, totals, ship
        # The table is served first, up to the height that it is allowed.
        self.setLayout(column((table, 1000), totals, (ship.large_deck, 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.share_room()

    def share_room(self) -> None:
        room = self.height() - 2 * self._totals.fontMetrics().height()
        wanted = self._table.height_wanted(room)
        spare = bool(self._table.rows) and room - wanted >= max(_LEAST_DECK, room // 4)
        self._table.setMaximumHeight(wanted if spare else _ANY_HEIGHT)
        self._ship.use_large_deck(spare)


class ShipsPage(QWidget):
    def __init__(self, workspace: Workspace, fleet_table: Table[Fleet]) -> None:
        super().__init__()
        self._campaign = workspace.campaign
        self._drafted: set[int] = set()
        self.table, self.ship = ShipTable(workspace), ShipPanel(workspace)
        self.totals = label(wrap=True)
        commands = self.commands = ShipCommands(self, workspace, fleet_table, self.table)
        #: The row of buttons over the ships.
        self.toolbar = row(
            button_for(commands.add),
            menu_button("Ship", commands.fill_ship),
            menu_button("Yard", commands.fill_yard),
            button_for(commands.make_ready),
            None,
            *map(button_for, (commands.after_action, commands.fair_fight, commands.fight)),
        )
        self._listing = _Listing(self.table, self.totals, self.ship)
        body = splitter("fleet-ships", (self._listing, 670), (self.ship, 340))
        self.setLayout(column(self.toolbar, (body, 1), margin=6))
        self._context_menu = lazy_menu(self, "", self._fill_context_menu)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._open_context_menu)
        self.table.picked.connect(self._show_ship)

    def list_ships(self, fleet: Fleet | None) -> None:
        """Fill the table with the fleet's ships.

        Done even while the page is hidden: the menu and the log go by its selection.
        """
        self._drafted = refits.drafted_ship_ids(self._campaign)
        self.table.show_roster(Roster(self._campaign, fleet.id if fleet else None), self._drafted)
        self.ship.setVisible(bool(self.table.rows))
        self._listing.share_room()
        self.commands.follow_selection()

    def show_details(self, fleet: Fleet | None) -> None:
        self.totals.setText(self._totals(fleet) if fleet else "")
        self._show_ship()

    def choose(self, ship_id: int) -> None:
        self.table.select_ids([ship_id])
        self.table.scrollTo(self.table.currentIndex())
        self._show_ship()

    def _totals(self, fleet: Fleet) -> str:
        summed = fleets.fleet_totals(self._campaign, fleet.id)
        wages = summed.wages(1) if fleet.on_payroll else {}
        parts = (
            counted(summed.ships, "ship") + f", and {summed.lost:,} lost" * (summed.lost > 0),
            counted(summed.weapons, "weapon"),
            f"{summed.hands.total():,} crew",
            purse(summed.cost),
            f"wages {purse(wages)} a day" if wages else "",
            "no wages until money comes in" * (fleet.pays_wages and fleet.awaits_treasury),
        )
        return " · ".join(filter(None, parts))

    def _show_ship(self) -> None:
        ship = self.table.current()
        self.ship.show_ship(ship, bool(ship and ship.id in self._drafted))
        self.commands.follow_selection()

    def _fill_context_menu(self, menu: QMenu) -> None:
        add_commands(menu, self.commands.fight, self.commands.play, self.commands.after_action)
        menu.addMenu(lazy_menu(menu, "&Yard", self.commands.fill_yard))
        menu.addSeparator()
        self.commands.fill_ship(menu)

    def _open_context_menu(self, at: QPoint) -> None:
        self._context_menu.popup(self.table.viewport().mapToGlobal(at))
