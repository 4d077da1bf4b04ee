"""`export notes`: the campaign as a folder of notes for Obsidian."""

import argparse
from typing import TYPE_CHECKING

from designer.cli.output import add_output
from designer.cli.shared import DONE, add_command, campaign_path, finish_showing_progress, report

if TYPE_CHECKING:
    from designer.cli.shared import Commands


def add_to(kinds: "Commands") -> None:
    parser = add_command(kinds, "notes", "write the campaign as notes for Obsidian", notes)
    add_output(parser, "FOLDER")


def notes(arguments: argparse.Namespace) -> int:
    from designer.ui.system_check import require_qt_libraries

    require_qt_libraries()
    from designer.campaign.notes.export import export_notes, in_words
    from designer.drawing.deck_files import unnamed_deck_svg
    from designer.ui.printing.offscreen import start_offscreen

    start_offscreen()
    root, asked = arguments.output, arguments.gm_notes
    work = export_notes(campaign_path(arguments), root, unnamed_deck_svg, gm_notes=asked)
    tally = finish_showing_progress(work)
    data = {
        "folder": str(root),
        "notes": tally.notes,
        "kept": list(map(str, tally.kept)),
        "kept_with_gm_notes": list(map(str, tally.secret)),
        "gm_notes": asked,
    }
    report(arguments, data, in_words(tally, root, gm_notes=asked))
    return DONE
