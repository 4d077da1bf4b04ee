"""The Fleet menu's printing and exports, of the whole fleet or of the selected ships."""

from PySide6.QtGui import QAction

from designer.campaign.fleet.fleets import Fleet
from designer.campaign.records import check_count, fleet_record, ship_records
from designer.exchange.record import FleetRecord, Ships
from designer.model.errors import Refusal
from designer.ui.fleets.ship_table import ShipTable
from designer.ui.kit.tables.table import Table
from designer.ui.printing.commands import export_menu, print_command
from designer.ui.sharing.gm_notes import GmNotesTick
from designer.ui.workspace import View


def fleet_printing(
    view: View, fleets: Table[Fleet], ships: ShipTable, gm_notes: GmNotesTick
) -> list[QAction]:
    """The commands that print and export a fleet, to be enabled while one is chosen."""

    def whole() -> FleetRecord:
        fleet = fleets.current()
        assert fleet
        return fleet_record(view.campaign, fleet, gm_notes=gm_notes.take())

    def selected() -> Ships:
        count = len(ships.selected_ids())
        if not count:
            raise Refusal("No ship is selected. Select one or more in the fleet's list.")
        check_count(count)
        return ship_records(view.campaign, ships.selected(), gm_notes=gm_notes.take())

    return [
        print_command(view, "&Print the fleet…", whole),
        print_command(view, "Print the s&elected ships…", selected, main=False),
        export_menu(view, "Fleet as &Markdown", whole, pictures=False),
        export_menu(view, "Export the selected s&hips", selected),
    ]
