"""What the commands that bring files into a campaign have in common."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from designer import paths
from designer.cli.shared import finish_showing_progress
from designer.exchange.incoming import Incoming, clash
from designer.exchange.merging import OnClash
from designer.model.errors import IllegalDesign, Refusal
from designer.rules.registry import Rulebook, stock_rulebook

if TYPE_CHECKING:
    from designer.campaign.transfer.import_plan import Plan


def add_import_options(parser: argparse.ArgumentParser, allowed: str) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--allow-illegal", action="store_true", help=allowed)
    parser.add_argument(
        "--on-clash",
        choices=[each.value for each in OnClash],
        help="for homebrew that the campaign has with other numbers; default: refuse",
    )


def campaign_path(arguments: argparse.Namespace) -> Path:
    return Path(arguments.campaign or paths.default_campaign())


def plan_for(
    arguments: argparse.Namespace,
    read: Callable[[Sequence[Path], Rulebook], list[Incoming]],
    *,
    only_looking: bool = False,
    update_fleets: bool = False,
) -> "Plan":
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


def _require_consent(arguments: argparse.Namespace, arrivals: list[Incoming], plan: "Plan") -> None:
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
