"""Exporting notes for Obsidian, from a usual campaign and from a very large one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from designer.benchmark.large_campaign import LOG_ENTRIES, SHIPS
from designer.benchmark.measurement import Measurement, seconds
from designer.campaign.bulk_sample import build_large_campaign
from designer.campaign.notes.export import export_notes
from designer.drawing.deck_files import unnamed_deck_svg
from designer.sim.progress import finish


def measure(scratch: Path) -> Iterator[Measurement]:
    for fleets, ships, entries in ((5, 50, 1000), (250, SHIPS, LOG_ENTRIES)):
        path, root = scratch / f"notes-{ships}.hardpoint", scratch / f"notes-{ships}"
        build_large_campaign(path, fleets, ships, entries)
        for turn in ("export notes", "export them again"):
            taken = seconds(partial(finish, export_notes(path, root, unnamed_deck_svg)))
            yield Measurement(f"{ships:,} ships, {entries:,} log entries: {turn}", taken, "s")
