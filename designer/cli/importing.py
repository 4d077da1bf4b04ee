"""What the commands that bring files into a campaign have in common."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from designer.cli.shared import (
    DONE,
    add_command,
    campaign_path,
    finish_showing_progress,
    report,
    table,
)
from designer.exchange.incoming import Incoming, clash, read_incoming
from designer.exchange.merging import OnClash
from designer.model.errors import IllegalDesign, Refusal
from designer.rules.registry import Rulebook, stock_rulebook

if TYPE_CHECKING:
    from designer.campaign.transfer.import_plan import ImportPlan
    from designer.cli.shared import Commands


def add_import_options(parser: argparse.ArgumentParser, allowed: str) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--allow-illegal", action="store_true", help=allowed)
    parser.add_argument(
        "--on-clash",
        choices=[each.value for each in OnClash],
        help="for homebrew that the campaign has with other numbers; default: refuse",
    )


def plan_for(
    arguments: argparse.Namespace,
    read: Callable[[Sequence[Path], Rulebook], list[Incoming]],
    *,
    only_looking: bool = False,
    update_fleets: bool = False,
) -> "ImportPlan":
    """Read the command's files and plan their import.

    No campaign is made yet, so a bad file leaves nothing behind.
    """
    from designer.campaign.campaign import Campaign
    from designer.campaign.transfer.import_plan import Survey, plan_import, survey

    path, held = campaign_path(arguments), Survey(stock_rulebook())
    if path.exists():
        with Campaign.open(path) as campaign:
            held = survey(campaign)
    arrivals = read(arguments.files, held.rulebook)
    on_clash = OnClash(arguments.on_clash or OnClash.THEIRS)
    plan = finish_showing_progress(plan_import(held, arrivals, on_clash, update_fleets))
    if not only_looking:
        _require_consent(arguments, arrivals, plan)
    return plan


def _require_consent(
    arguments: argparse.Namespace, arrivals: list[Incoming], plan: "ImportPlan"
) -> None:
    if plan.merger.clashes and not arguments.on_clash:
        key, theirs = next(iter(plan.merger.clashes.items()))
        source = next(incoming.source for incoming in arrivals if key in incoming.homebrew)
        reason = clash(key, ("the campaign", key.siblings(plan.before)[key.id]), (source, theirs))
        raise Refusal(f"{reason} Nothing was changed. Choose --on-clash {' or '.join(OnClash)}.")
    if plan.harm and not arguments.allow_illegal:
        first = plan.harm[0]
        raise IllegalDesign(
            f"These rules would make {len(plan.harm):,} of the campaign's designs and ships unfit, "
            f"such as {first.name} (in {first.place}). {first.reason} Nothing was changed; "
            "--allow-illegal takes them all the same."
        )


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
