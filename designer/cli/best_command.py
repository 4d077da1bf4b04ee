"""The `best` command."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

from designer.cli import battle_options as options
from designer.cli.shared import (
    DONE,
    add_command,
    finish_showing_progress,
    load_designs,
    report,
    table,
    warn_of_compiling,
)
from designer.exchange.design_text import design_keys
from designer.model.condition import Combatant
from designer.model.design import POSITIONS, Design
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.words import counted, figure, match_id
from designer.rules.naming import loadout_in_words
from designer.sim.batch import fresh_seed
from designer.sim.checks import rules_for
from designer.sim.loadouts import Limits
from designer.sim.search.best import FINAL_RUNS, BestQuery, find_best
from designer.sim.search.manning import extra_hands

if TYPE_CHECKING:
    from designer.cli.shared import Commands

_MAX_COST = Field("--max-cost", "", Kind.NUMBER, most=10**12)
_MAX_CREW = Field("--max-crew", "", most=10**6)


def add_to(commands: "Commands") -> None:
    parser = add_command(commands, "best", "search a design's hull for its best loadouts", best)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--against",
        type=Path,
        nargs="+",
        action="extend",
        required=True,
        metavar="FILE",
        help="each is fought on her own, and the chances are averaged",
    )
    parser.add_argument("--max-cost", metavar="N", help="for the whole ship, hull included")
    parser.add_argument("--max-crew", metavar="N", help="for the whole ship")
    parser.add_argument("--matching-sides", action="store_true", help="arm both sides alike")
    parser.add_argument(
        "--vary-hands", action="store_true", help="also vary the hands not needed to work her"
    )
    parser.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="MOUNT",
        help="a mount that must stay, such as port:1 (first from the bow), or port for them all",
    )
    options.add_battle_options(parser, f"for each finalist and opponent; default: {FINAL_RUNS}")


def best(arguments: argparse.Namespace) -> int:
    rulebook, (design, *rivals) = load_designs(arguments, arguments.file, *arguments.against)
    opponents = [Combatant(rival) for rival in rivals]
    for opponent in opponents:
        # Her own loadout is about to be replaced, so it need not be legal.
        bare = Combatant(Design(design.name, design.ruleset, design.hull))
        rules = rules_for(rulebook, Engagement.duel(bare, opponent), arguments.allow_illegal)
    if arguments.vary_hands and not extra_hands(rules):
        raise Refusal(f"--vary-hands has no effect: {rules.about.name} ships carry no extra hands.")
    limits = Limits(
        cost=None if arguments.max_cost is None else float(_MAX_COST.read(arguments.max_cost)),
        crew=None if arguments.max_crew is None else int(_MAX_CREW.read(arguments.max_crew)),
        vary_hands=arguments.vary_hands,
        matching_sides=arguments.matching_sides,
        kept=frozenset(each for typed in arguments.keep for each in _mount_ids(design, typed)),
    )
    query = BestQuery(
        Combatant(design),
        opponents,
        options.scenario_from(arguments, rules),
        limits,
        seed=options.whole_option(options.SEED, arguments.seed, fresh_seed()),
        runs=options.whole_option(options.RUNS, arguments.runs, FINAL_RUNS),
    )
    warn_of_compiling(rules)
    found = finish_showing_progress(find_best(rules, query))
    data = {
        "considered": len(found.field),
        "exhaustive": found.exhaustive,
        "held_fixed": found.held_fixed,
        "seed": query.seed,
        "final_seed": query.final_seed,
        "runs": query.runs,
        "present_win": found.present.chance.value if found.present else None,
        "best": [
            {
                "win": each.chance.value,
                "interval": each.chance.interval,
                "cost": each.cost,
                "crew": each.crew,
                "design": design_keys(rules, each.design),
            }
            for each in found.best
        ],
    }
    rows = [
        (
            each.chance,
            figure(each.cost),
            figure(each.crew),
            ". ".join(filter(None, (loadout_in_words(rules, each.design), each.manning))),
        )
        for each in found.best
    ]
    lines = [
        f"{found.scope} Seed {query.seed}.",
        found.held_fixed,
        f"Full captains fought the finalists in {counted(query.runs, 'fresh duel')} an opponent.",
        "",
        *table([("wins", "cost", "crew", "loadout"), *rows]),
        *(["", f"As she stands, she wins {found.present.chance}."] if found.present else []),
    ]
    report(arguments, data, lines)
    return DONE


def _mount_ids(design: Design, typed: str) -> list[str]:
    position, _, number = typed.partition(":")
    mounts = design.at(match_id(position, POSITIONS, "position"))
    if not number:
        return [mount.id for mount in mounts]
    if not re.fullmatch(r"[0-9]{1,3}", number) or not 1 <= int(number) <= len(mounts):
        raise Refusal(f"--keep {typed}: she has {counted(len(mounts), 'mount')} there.")
    return [mounts[int(number) - 1].id]
