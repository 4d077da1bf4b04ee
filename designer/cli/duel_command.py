"""The `duel` command."""

import argparse
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from designer.cli import battle_options as options
from designer.cli.duel_report import duel_data, duel_lines
from designer.cli.shared import (
    DONE,
    add_command,
    campaign_path,
    finish_showing_progress,
    named,
    report,
    rulebook_for,
    warn_of_compiling,
)
from designer.exchange.incoming import Incoming, read_incoming, rulebook_serving
from designer.model.condition import Combatant
from designer.model.engagement import DEFAULT_RUNS, Engagement
from designer.model.errors import Refusal
from designer.rules.registry import Rulebook
from designer.sim.batch import fresh_seed, simulate
from designer.sim.checks import rules_for
from designer.sim.lanes import THREADS
from designer.sim.plain import fought_plainly, plain_runs

if TYPE_CHECKING:
    from designer.cli.shared import Commands


@dataclass(frozen=True)
class _Fight:
    """What the files or the encounter ask for, before the options have their say."""

    rulebook: Rulebook
    engagement: Engagement
    runs: int = DEFAULT_RUNS
    seed: int | None = None
    #: Such as who stays behind.
    warnings: tuple[str, ...] = ()


def add_to(commands: "Commands") -> None:
    parser = add_command(commands, "duel", "fight two sides many times and give the odds", duel)
    for seat in "ab":
        # Not nargs="?", which would refuse a file that follows an option.
        side = parser.add_argument(seat, type=Path, metavar=seat.upper(), help="a design or fleet")
        side.required = False
        parser.add_argument(
            f"--ally-{seat}",
            type=Path,
            action="append",
            default=[],
            metavar="FILE",
            help=f"a design or fleet that joins side {seat.upper()}; may be repeated",
        )
    parser.add_argument("--encounter", metavar="NAME", help="a saved one, in place of any files")
    options.add_battle_options(parser, f"default: {DEFAULT_RUNS}")
    parser.add_argument("--threads", metavar="N", help="default: one for each core")


def duel(arguments: argparse.Namespace) -> int:
    fight = _from_files(arguments) if arguments.encounter is None else _from_campaign(arguments)
    rules = rules_for(fight.rulebook, fight.engagement, arguments.allow_illegal)
    scenario = options.scenario_from(arguments, rules, fight.engagement.scenario)
    engagement = replace(fight.engagement, scenario=scenario)
    runs = options.whole_option(options.RUNS, arguments.runs, fight.runs)
    usual_seed = fresh_seed() if fight.seed is None else fight.seed
    seed = options.whole_option(options.SEED, arguments.seed, usual_seed)
    threads = options.whole_option(options.THREADS, arguments.threads, THREADS)
    warn_of_compiling(rules)
    results = finish_showing_progress(simulate(rules, engagement, runs, seed, threads))
    plain = None
    if plainly := fought_plainly(rules, engagement):
        batch = simulate(rules, plainly, plain_runs(plainly, runs), seed, threads)
        plain = finish_showing_progress(batch)
    data = duel_data(rules, results, plain) | {"warnings": fight.warnings}
    report(arguments, data, [*fight.warnings, *duel_lines(rules, results, plain)])
    return DONE


def _from_files(arguments: argparse.Namespace) -> _Fight:
    if not (arguments.a and arguments.b):
        raise Refusal("Say who fights: a file for side A and one for side B, or --encounter.")
    files_a, files_b = [arguments.a, *arguments.ally_a], [arguments.b, *arguments.ally_b]
    rulebook = rulebook_for(arguments)
    arrivals = read_incoming(files_a + files_b, rulebook)
    a, b = (
        tuple(ship for incoming in side for ship in _combatants(incoming))
        for side in (arrivals[: len(files_a)], arrivals[len(files_a) :])
    )
    absent = tuple(
        f"{ship.design.name} is {ship.standing}, and stays behind."
        for incoming in arrivals
        for ship in (incoming.fleet.ships if incoming.fleet else ())
        if ship.standing != "afloat"
    )
    rulebook = rulebook_serving(arrivals, rulebook, str(arguments.campaign or ""))
    return _Fight(rulebook, Engagement((a, b)), warnings=absent)


def _combatants(incoming: Incoming) -> list[Combatant]:
    if incoming.design:
        return [Combatant(incoming.design)]
    if not incoming.fleet:
        raise Refusal(f"{incoming.source} is a rule pack, not a design or a fleet.")
    afloat = (ship for ship in incoming.fleet.ships if ship.standing == "afloat")
    return [Combatant(ship.design, ship.losses) for ship in afloat]


def _from_campaign(arguments: argparse.Namespace) -> _Fight:
    from designer.campaign.campaign import Campaign
    from designer.campaign.encounters import changes_of_fleet, encounters, engagement_for

    if arguments.a or arguments.ally_a or arguments.ally_b:
        raise Refusal("An encounter has its own ships. Give files or --encounter, not both.")
    with Campaign.open(campaign_path(arguments)) as campaign:
        saved = {name: (each, setup) for each, (name, setup) in encounters(campaign).items()}
        _, (encounter_id, setup) = named(arguments.encounter, saved, "encounter")
        engagement, moved = (
            engagement_for(campaign, setup),
            changes_of_fleet(campaign, encounter_id),
        )
        return _Fight(campaign.rulebook, engagement, setup.runs, setup.seed, tuple(moved))
