"""The `duel` command."""

import argparse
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
)
from designer.model.condition import Combatant
from designer.model.engagement import DEFAULT_RUNS, DRAW, Engagement
from designer.sim import batch
from designer.sim.checks import rules_for
from designer.sim.lanes import THREADS

if TYPE_CHECKING:
    from designer.cli.shared import Commands


def add_to(commands: "Commands") -> None:
    parser = add_command(commands, "duel", "fight two designs many times and give the odds", duel)
    parser.add_argument("a", type=Path, metavar="A")
    parser.add_argument("b", type=Path, metavar="B")
    options.add_battle_options(parser, f"default: {DEFAULT_RUNS}")
    parser.add_argument("--threads", metavar="N", help="default: one for each core")


def duel(arguments: argparse.Namespace) -> int:
    rulebook, designs = load_designs(arguments, arguments.a, arguments.b)
    a, b = map(Combatant, designs)
    rules = rules_for(rulebook, Engagement.duel(a, b), arguments.allow_illegal)
    engagement = Engagement.duel(a, b, options.scenario_from(arguments, rules))
    runs = options.whole_option(options.RUNS, arguments.runs, DEFAULT_RUNS)
    seed = options.whole_option(options.SEED, arguments.seed, batch.fresh_seed())
    threads = options.whole_option(options.THREADS, arguments.threads, THREADS)
    results = finish_showing_progress(batch.simulate(rules, engagement, runs, seed, threads))

    chances = [results.chance(winner) for winner in (0, 1, DRAW)]
    endings, briefing = results.how_it_ended(rules), rules.combat.briefing(engagement)
    data = {
        "runs": runs,
        "seed": seed,
        "wins": [chances[0].value, chances[1].value],
        "draws": chances[DRAW].value,
        "win_intervals": [chances[0].interval, chances[1].interval],
        "draw_interval": chances[DRAW].interval,
        "mean_rounds": results.mean_rounds,
        "median_rounds": results.median_rounds,
        "endings": [
            {
                "winner": None if e.winner == DRAW else e.winner,
                "how": e.key,
                "chance": e.chance.value,
            }
            for e in endings
        ],
        "scenario": dict(rules.combat.scenario_values(engagement.scenario)),
        "briefing": briefing,
    }
    labels = (f"{engagement.side_name(0)} wins", f"{engagement.side_name(1)} wins", "Draws")
    lines = [
        *briefing,
        f"{runs:,} duels from seed {seed}, with 95% intervals:",
        "",
        *table(list(zip(labels, chances, strict=True))),
        "",
        *table([(ending.text, f"{ending.chance.value:.1%}") for ending in endings]),
        "",
        f"Length in {rules.about.round_word}s: median {results.median_rounds}, "
        f"mean {results.mean_rounds:.1f}.",
    ]
    report(arguments, data, lines)
    return DONE
