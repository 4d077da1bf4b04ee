"""What the `fleet` and `rules` commands share: their `import`, and where an export goes."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from designer.cli.importing import add_import_options, campaign_path, plan_for
from designer.cli.shared import DONE, add_command, report, table
from designer.exchange.file_kinds import FileKind, require_replaceable
from designer.exchange.incoming import Incoming, read_incoming
from designer.rules.registry import Rulebook

if TYPE_CHECKING:
    from designer.cli.shared import Commands


def import_files(
    arguments: argparse.Namespace,
    read: Callable[[Sequence[Path], Rulebook], list[Incoming]] = read_incoming,
) -> int:
    from designer.campaign.create import open_or_create
    from designer.campaign.transfer.importing import carry_out

    plan = plan_for(arguments, read, only_looking=arguments.preview, update_fleets=arguments.update)
    if not arguments.preview:
        with open_or_create(campaign_path(arguments)) as campaign:
            carry_out(campaign, plan, "import")
    updatable = [] if arguments.update else plan.updatable
    outcome = "Done." if plan.changes_anything else "Nothing was changed."
    data = {
        "imported": not arguments.preview,
        "changes": [item._asdict() for item in plan.items],
        "made_unfit": [asdict(harm) for harm in plan.harm],
        "could_update": updatable,
    }
    lines = [
        *(table(plan.items) or ["The campaign has all of this already."]),
        *(f"Makes unfit: {harm.name} (in {harm.place}). {harm.reason}" for harm in plan.harm),
        *(f"To make {name} itself as the file gives it, add --update." for name in updatable),
        "This was a preview; nothing was changed." if arguments.preview else outcome,
    ]
    report(arguments, data, lines)
    return DONE


def add_import(
    actions: "Commands", summary: str, run: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
    parser = add_command(actions, "import", summary, run)
    add_import_options(parser, "take rules that make the campaign's designs or ships illegal")
    parser.add_argument("--preview", action="store_true", help="only say what it would do")
    parser.add_argument(
        "--update",
        action="store_true",
        help="make the fleet of the same name as the file gives it; default: add a second fleet",
    )
    return parser


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")


def checked_output(arguments: argparse.Namespace, kind: FileKind) -> Path:
    output: Path = arguments.output
    require_replaceable(output, kind)
    return output
