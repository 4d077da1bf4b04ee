"""Writing a campaign's notes into a folder, and saying how that went."""

from collections.abc import Iterator
from pathlib import Path

from designer.campaign.campaign import Campaign
from designer.campaign.notes.pictures import Drawer
from designer.campaign.notes.reading import read_campaign
from designer.campaign.notes.writer import NoteWriter
from designer.exchange.obsidian.folder import Exported, NoteFolder
from designer.model.words import counted, names_in_words
from designer.sim.progress import Progress

_SURVEY_SHARE = 0.03


def export_notes(
    campaign_file: Path, root: Path, draw: Drawer, *, gm_notes: bool = False
) -> Iterator[Progress[Exported]]:
    """Write a note for the campaign, and for each fleet and ship.

    It opens the campaign for itself, so all of it can run in another thread. If it is cancelled,
    each file is whole, and the next export does the rest.
    """
    folder = NoteFolder(root)
    yield Progress(0, text="Reading the campaign…")
    with Campaign.open(campaign_file) as campaign:
        reading = read_campaign(campaign, gm_notes=gm_notes)
    for number, share in enumerate(folder.survey()):
        if number % 50 == 0:
            yield Progress(_SURVEY_SHARE * share, text="Looking for notes that you have edited…")
    writer, done = NoteWriter(reading, folder, draw), 0
    total = sum(len(books.ships) for books in reading.fleets) + 1
    for books in reading.fleets:
        for ship in books.ships:
            share = _SURVEY_SHARE + (1 - _SURVEY_SHARE) * done / total
            yield Progress(share, text=f"Writing {books.fleet.name}…")
            writer.write_ship(books, ship)
            done += 1
        writer.write_fleet(books)
    writer.write_campaign()
    folder.retire_the_rest()
    yield Progress(1, folder.tally)


def in_words(tally: Exported, root: Path, *, gm_notes: bool) -> list[str]:
    """What was written, and then anything that the user should know about her own edits."""
    secrets = f"The game master's notes are {'in them' if gm_notes else 'left out'}."
    lines = [f"Exported {counted(tally.notes, 'note')} to {root}. {secrets}"]
    if tally.kept:
        lines.append(
            f"Left as you edited them: {names_in_words(path.name for path in tally.kept)}. "
            "Where the campaign has news, it is beside the note, in one marked (latest)."
        )
    if tally.secret and not gm_notes:
        lines.append(
            f"These still hold the game master's notes from an earlier export, since you have "
            f"edited them: {names_in_words(path.name for path in tally.secret)}."
        )
    return lines
