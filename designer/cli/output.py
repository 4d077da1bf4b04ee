"""The file that a command writes: its options, and printing pages to it."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from designer.cli.shared import finish_showing_progress
from designer.exchange.file_kinds import FileKind, require_replaceable

if TYPE_CHECKING:
    from designer.drawing.sheets.printout import Printout


def add_output(parser: argparse.ArgumentParser, shown_as: str = "FILE") -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar=shown_as)


def add_paper(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4"
    )


def checked_output(arguments: argparse.Namespace, kind: FileKind) -> Path:
    output: Path = arguments.output
    require_replaceable(output, kind)
    return output


def print_to_output(arguments: argparse.Namespace, printout: "Printout") -> int:
    """Write the PDF, and say how many pages it has. Qt must have been started."""
    from designer.drawing.sheets.pages import PAPERS
    from designer.drawing.sheets.pdf import write_pdf

    pages = finish_showing_progress(printout.lay_out(PAPERS[arguments.paper]))
    finish_showing_progress(write_pdf(pages, printout.title, arguments.output))
    return len(pages)
