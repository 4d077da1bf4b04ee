"""Saving a roster or a ledger as CSV. Either may run to many thousands of rows."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from designer.campaign.books import ledger
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import roster
from designer.campaign.fleet.fleets import Fleet
from designer.exchange.files import write_file
from designer.exchange.spreadsheet import csv_bytes
from designer.model.words import slug
from designer.sim.progress import Progress
from designer.ui.kit.file_dialogs import ask_file_to_save
from designer.ui.kit.forms.notation import own_notation
from designer.ui.kit.waiting import Waiting

_Reading = Callable[[Campaign], Sequence[Sequence[object]]]


def save_roster(parent: QWidget, campaign: Campaign, fleet: Fleet, *, gm_notes: bool) -> None:
    title = f"{fleet.name} roster"
    _save(
        parent, campaign, title, lambda c: roster.spreadsheet_rows(c, fleet.id, gm_notes=gm_notes)
    )


def save_ledger(parent: QWidget, campaign: Campaign, fleet: Fleet | None) -> None:
    title = f"{fleet.name if fleet else campaign.path.stem} ledger"
    _save(
        parent, campaign, title, lambda c: ledger.spreadsheet_rows(c, fleet.id if fleet else None)
    )


def _save(parent: QWidget, campaign: Campaign, title: str, read: _Reading) -> None:
    notation = own_notation()

    def written(path: Path) -> Iterator[Progress[None]]:
        yield Progress(0, text="Reading the campaign…")
        # The window's connection to the file is for its own thread alone.
        with Campaign.open(campaign.path) as opened:
            rows = read(opened)
        yield Progress(0.9, text="Writing the file…")
        write_file(path, csv_bytes(rows, notation))

    def write(path: Path) -> None:
        campaign.check_file()
        Waiting(parent, "Save as CSV", written(path), lambda _: None)

    ask_file_to_save(parent, "Save as CSV", "CSV (*.csv)", f"{slug(title)}.csv", write)
