"""What the commands have in common: options, the rules in force, and how they print."""

import argparse
import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from designer import paths
from designer.exchange.incoming import read_designs
from designer.model.design import Design
from designer.model.words import match_id
from designer.rules.interface import Ruleset
from designer.rules.registry import Rulebook, stock_rulebook
from designer.sim.compiling import compiling_notice
from designer.sim.progress import Progress, finish

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]

T = TypeVar("T")

DONE, ILLEGAL, BAD_INPUT = 0, 1, 2


def add_campaign_option(parser: argparse.ArgumentParser, default: object) -> None:
    parser.add_argument(
        "--campaign",
        type=Path,
        metavar="FILE",
        default=default,
        help="the campaign file to use, with its house rules",
    )


def add_gm_notes_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--gm-notes", action="store_true", help="put in the game master's notes too"
    )


def gm_notes_line(arguments: argparse.Namespace) -> str:
    if arguments.gm_notes:
        return "The game master's notes are in it."
    return "The game master's notes are left out; --gm-notes puts them in."


def add_command(
    commands: "Commands", name: str, summary: str, run: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    # With no default here, either option may also come before the command's name.
    parser.add_argument(
        "--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON object"
    )
    add_campaign_option(parser, argparse.SUPPRESS)
    parser.set_defaults(run=run)
    return parser


def rulebook_for(arguments: argparse.Namespace) -> Rulebook:
    if arguments.campaign is None:
        return stock_rulebook()
    from designer.campaign.campaign import Campaign

    with Campaign.open(arguments.campaign) as campaign:
        return campaign.rulebook


def load_designs(arguments: argparse.Namespace, *files: Path) -> tuple[Rulebook, list[Design]]:
    """The designs in these files, and the rules in force with the homebrew that they carry."""
    return read_designs(files, rulebook_for(arguments), str(arguments.campaign or ""))


def report(arguments: argparse.Namespace, data: Mapping[str, object], lines: Iterable[str]) -> None:
    print(json.dumps(data, indent=2) if arguments.json else "\n".join(lines))


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def finish_showing_progress(work: Iterator[Progress[T]]) -> T:
    """Do the work. On a terminal, a line shows its progress and is wiped when it ends."""

    def shown() -> Iterator[Progress[T]]:
        line, room = "", shutil.get_terminal_size().columns - 1
        try:
            for progress in work:
                before, line = line, f"{progress.done:4.0%} {progress.text}"[:room]
                if line != before:
                    print(f"\r{line:{len(before)}}", end="", file=sys.stderr, flush=True)
                yield progress
        finally:
            print(f"\r{'':{len(line)}}\r", end="", file=sys.stderr, flush=True)

    return finish(shown() if sys.stderr.isatty() else work)


def warn_of_compiling(rules: Ruleset) -> None:
    """On a terminal, explain the long silence that is to come before the first fight."""
    if sys.stderr.isatty() and (notice := compiling_notice(rules)):
        print(notice, file=sys.stderr)


def named(typed: str, known: Mapping[str, T], what: str) -> tuple[str, T]:
    """The name that was meant, and what bears it."""
    name = typed if typed in known else match_id(typed, known, what)
    return name, known[name]


def campaign_path(arguments: argparse.Namespace) -> Path:
    return Path(arguments.campaign or paths.default_campaign())
