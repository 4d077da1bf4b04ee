"""Writing a fleet to a file."""

from collections.abc import Iterator
from pathlib import Path

from designer.campaign.campaign import Campaign, require
from designer.campaign.fleet.fleets import Fleet
from designer.campaign.transfer.stored_fleets import stored_fleets
from designer.exchange.files import write_file
from designer.exchange.fleet_text import fleet_sections
from designer.exchange.toml_text import MAX_FLEET_BYTES
from designer.model.errors import Refusal
from designer.sim.progress import Progress
from designer.store.tables import FleetRow


def export_fleet(
    campaign: Campaign, fleet: Fleet, path: Path, *, gm_notes: bool = False
) -> Iterator[Progress[Path]]:
    """Prepare to write a fleet's file.

    The campaign is read at once; the work that is returned may go to another thread.
    """
    rulebook = campaign.rulebook
    with campaign.reading() as session:
        (stored,) = stored_fleets(session, require(session, FleetRow, fleet.id).id)

    def work() -> Iterator[Progress[Path]]:
        sections = []
        for number, section in enumerate(
            fleet_sections(rulebook, stored.record(), gm_notes=gm_notes)
        ):
            sections.append(section)
            if number % 50 == 0:
                yield Progress(number / (len(stored.ships) + 2), text=f"Writing {fleet.name}…")
        content = "".join(sections).encode()
        if len(content) > MAX_FLEET_BYTES:
            limit = MAX_FLEET_BYTES // 1_000_000
            raise Refusal(f"A fleet file holds at most {limit} MB. Split {fleet.name} first.")
        write_file(path, content)
        yield Progress(1, path)

    return work()
