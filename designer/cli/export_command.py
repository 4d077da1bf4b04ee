"""`export`: a ship's token and deck for a virtual tabletop."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from designer.cli import notes_command
from designer.cli.output import add_output, add_paper, print_to_output
from designer.cli.shared import (
    DONE,
    add_command,
    add_gm_notes_option,
    load_designs,
    report,
)
from designer.exchange.file_kinds import PDF, PNG, UNIVERSAL_VTT, FileKind, require_replaceable
from designer.exchange.files import write_file
from designer.exchange.record import ShipRecord
from designer.model.errors import Refusal
from designer.model.words import counted

if TYPE_CHECKING:
    from designer.cli.shared import Commands


def add_to(commands: "Commands") -> None:
    summary = "write files for other programs, such as a virtual tabletop"
    group = commands.add_parser("export", help=summary, description=summary)
    kinds = group.add_subparsers(metavar="WHAT", required=True)
    parser = add_command(kinds, "token", "write a ship's token, bow down", token)
    _add_files(parser, "OUT.png")
    parser = add_command(kinds, "deck", "write a ship's deck to scale, on 5-ft squares", deck)
    _add_files(parser, "OUT.png|OUT.dd2vtt|OUT.pdf")
    add_paper(parser)
    notes_command.add_to(kinds)
    # A picture has no notes on it, but a script may give every export the same options.
    for parser in kinds.choices.values():
        add_gm_notes_option(parser)


def token(arguments: argparse.Namespace) -> int:
    ship, _ = _ready(arguments, PNG)
    from designer.drawing.tabletop_files import TOKEN_PIXELS, token_png

    write_file(arguments.output, token_png(ship))
    data = {"file": str(arguments.output), "pixels": TOKEN_PIXELS}
    report(arguments, data, [f"Wrote {ship.name}'s token to {arguments.output}."])
    return DONE


def deck(arguments: argparse.Namespace) -> int:
    ship, kind = _ready(arguments, PNG, UNIVERSAL_VTT, PDF)
    from designer.drawing import tabletop_files as files
    from designer.drawing.deck_map import SQUARE_FT, DeckMap
    from designer.drawing.sheets.printout import decks_printout

    output, squares = arguments.output, DeckMap(ship)
    data: dict[str, object] = {"file": str(output), "feet_a_square": SQUARE_FT}
    if kind is PDF:
        pages = print_to_output(arguments, decks_printout((ship,)))
        data |= {"pages": pages, "paper": arguments.paper}
        scale = f"{counted(pages, 'page')} at an inch to {SQUARE_FT} ft."
    else:
        write_file(output, (files.map_png if kind is PNG else files.map_universal_vtt)(ship))
        pixels, scale = files.pixels_a_square(squares), files.scale_in_words(squares)
        data |= {"columns": squares.columns, "rows": squares.rows, "pixels_a_square": pixels}
        data["coarsened"] = pixels < files.USUAL_SQUARE
    report(arguments, data, [f"Wrote {ship.name}'s deck to {output}: {scale}"])
    return DONE


def _add_files(parser: argparse.ArgumentParser, output: str) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a design")
    add_output(parser, output)


def _ready(arguments: argparse.Namespace, *kinds: FileKind) -> tuple[ShipRecord, FileKind]:
    """Read the design, tell the kind of file from the output's name, and start Qt."""
    from designer.ui.system_check import require_qt_libraries

    rulebook, (design,) = load_designs(arguments, arguments.file)
    output: Path = arguments.output
    kind = next((kind for kind in kinds if output.name.lower().endswith(kind.suffix)), None)
    require_replaceable(output, kind or kinds[0])
    if not kind:
        endings = " or ".join(kind.suffix for kind in kinds)
        raise Refusal(f"Give the output a name that ends in {endings}, not {output.name}.")
    require_qt_libraries()
    from designer.ui.printing.offscreen import start_offscreen

    start_offscreen()
    return ShipRecord(rulebook[design.ruleset], design), kind
