"""The `compile` command."""

import argparse
from contextlib import ExitStack
from queue import SimpleQueue
from typing import TYPE_CHECKING

from designer.cli.shared import DONE, add_command, report
from designer.model.errors import Refusal

if TYPE_CHECKING:
    from designer.cli.shared import Commands


def add_to(commands: "Commands") -> None:
    add_command(commands, "compile", "compile the rules now, so that no fight waits", compile_rules)


def compile_rules(arguments: argparse.Namespace) -> int:
    from designer.exchange.stock_designs import stock_designs
    from designer.rules.registry import stock_rulebook
    from designer.sim.compiling import load_rules
    from designer.sim.worker import Failed, Finished, Report, Worker

    rulebook, compiled = stock_rulebook(), []
    reports = {key: SimpleQueue[Report]() for key in rulebook}
    with ExitStack() as ending:
        # A compilation uses one core, so each ruleset has a process.
        for key, rules in rulebook.items():
            worker = Worker()
            ending.callback(worker.stop)
            worker.submit(reports[key].put, load_rules, rules, stock_designs(key)[0])
        for key, rules in rulebook.items():
            heard = iter(reports[key].get, None)
            end = next(each for each in heard if isinstance(each, Finished | Failed))
            if isinstance(end, Failed):
                raise Refusal(f"{rules.about.name} was not compiled. {end.fault or end.message}")
            if end.result:
                compiled.append(key)
                if not arguments.json:
                    print(f"Compiled {rules.about.name}.", flush=True)
    report(arguments, {"compiled": compiled}, ["Every ruleset is ready."])
    return DONE
