"""Writing a fleet to a file."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from designer.campaign import calendar, ledger
from designer.campaign.campaign import Campaign
from designer.campaign.fleets import Fleet
from designer.exchange.files import write_file
from designer.exchange.fleet_text import MAX_FLEET_BYTES, FleetRecord, ShipRecord, fleet_sections
from designer.model.errors import Refusal
from designer.sim.progress import Progress
from designer.store.packing import unpack_design

_SHIPS = """
    SELECT design, class_name, notes, standing, losses, ready_day, work
    FROM ship WHERE fleet_id = ? ORDER BY id
"""


def export_fleet(campaign: Campaign, fleet: Fleet, path: Path) -> Iterator[Progress[Path]]:
    """The campaign is read at once; the work that is returned may go to another thread."""
    rulebook, today = campaign.rulebook, calendar.today(campaign).day
    treasury = ledger.treasury(campaign, fleet.id)
    with campaign.reading() as session:
        rows = session.connection().exec_driver_sql(_SHIPS, (fleet.id,)).all()

    def work() -> Iterator[Progress[Path]]:
        ships = [_record(row, today) for row in rows]
        record = FleetRecord(fleet.name, fleet.notes, fleet.pays_wages, treasury, ships)
        sections = []
        for number, section in enumerate(fleet_sections(rulebook, record)):
            sections.append(section)
            if number % 50 == 0:
                yield Progress(number / (len(ships) + 2), text=f"Writing {fleet.name}…")
        content = "".join(sections).encode()
        if len(content) > MAX_FLEET_BYTES:
            limit = MAX_FLEET_BYTES // 1_000_000
            raise Refusal(f"A fleet file holds at most {limit} MB. Split {fleet.name} first.")
        write_file(path, content)
        yield Progress(1, path)

    return work()


def _record(row: Sequence[Any], today: int) -> ShipRecord:
    packed, class_name, notes, standing, losses, ready_day, work = row
    design = unpack_design(json.loads(packed))
    days = None if ready_day is None else max(0, ready_day - today)
    return ShipRecord(
        design, class_name, notes, standing, json.loads(losses), days, json.loads(work)
    )
