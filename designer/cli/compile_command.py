"""The `compile` command."""

import argparse
from typing import TYPE_CHECKING

from designer.cli.shared import DONE, add_command, report

if TYPE_CHECKING:
    from designer.cli.shared import Commands


def add_to(commands: "Commands") -> None:
    add_command(commands, "compile", "compile the rules now, so that no fight waits", compile_rules)


def compile_rules(arguments: argparse.Namespace) -> int:
    from designer.exchange.stock_designs import stock_designs
    from designer.rules.registry import stock_rulebook
    from designer.sim.compiling import load_rules
    from designer.sim.progress import finish

    compiled = []
    for key, rules in stock_rulebook().items():
        if finish(load_rules(rules, stock_designs(key)[0])):
            compiled.append(key)
            if not arguments.json:
                print(f"Compiled {rules.about.name}.", flush=True)
    report(arguments, {"compiled": compiled}, ["Every ruleset is ready."])
    return DONE
