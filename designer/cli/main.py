"""The `hardpoint` command. Each command imports what it needs only when it is run."""

import argparse
import atexit
import gc
import io
import multiprocessing
import sys
from collections.abc import Sequence

from designer import __version__
from designer.cli import (
    benchmark_command,
    best_command,
    compile_command,
    design_commands,
    duel_command,
    export_command,
    fleet_commands,
    range_command,
    rules_commands,
    self_test_command,
    sheet_command,
    window_command,
)
from designer.cli.shared import BAD_INPUT, ILLEGAL, add_campaign_option
from designer.model.errors import IllegalDesign, Refusal

COMMAND_GROUPS = (
    design_commands,
    duel_command,
    best_command,
    fleet_commands,
    sheet_command,
    export_command,
    range_command,
    rules_commands,
    compile_command,
    benchmark_command,
    self_test_command,
)
INTERRUPTED = 130


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hardpoint",
        description="Design ships, keep fleets and see the odds. Alone, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"Hardpoint {__version__}")
    parser.add_argument("--json", action="store_true", help=argparse.SUPPRESS)
    add_campaign_option(parser, default=None)
    parser.set_defaults(run=window_command.run)
    commands = parser.add_subparsers(metavar="COMMAND")
    for group in COMMAND_GROUPS:
        group.add_to(commands)
    return parser


def _prepare_output() -> None:
    """Set the output's encoding.

    A pipe or a file gets UTF-8 on every system. A terminal keeps its own encoding.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main(argv: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    # Python would sweep every library's objects as it ends, for a fifth of a short command's time.
    atexit.register(gc.freeze)
    _prepare_output()
    arguments = build_parser().parse_args(argv)
    try:
        status: int = arguments.run(arguments)
    except Refusal as refusal:
        print(f"hardpoint: {refusal}", file=sys.stderr)
        return ILLEGAL if isinstance(refusal, IllegalDesign) else BAD_INPUT
    except (KeyboardInterrupt, BrokenPipeError):
        return INTERRUPTED
    except OSError as error:
        print(f"hardpoint: {error}", file=sys.stderr)
        return BAD_INPUT
    return status
