"""The `benchmark` command."""

import argparse
import os
import platform
from dataclasses import asdict
from typing import TYPE_CHECKING

from designer.benchmark.sections import SECTIONS, USUAL_SECTIONS, run_sections
from designer.cli.shared import DONE, add_command, report
from designer.model.words import figure

if TYPE_CHECKING:
    from designer.cli.shared import Commands


def add_to(commands: "Commands") -> None:
    parser = add_command(commands, "benchmark", "measure the program's speed here", benchmark)
    parser.add_argument(
        "--only", nargs="+", choices=SECTIONS, default=USUAL_SECTIONS, help="sections"
    )


def benchmark(arguments: argparse.Namespace) -> int:
    from designer.ui.system_check import require_qt_libraries

    require_qt_libraries()
    measured = []
    for each in run_sections(arguments.only):
        measured.append(asdict(each) | {"met": each.met})
        if not arguments.json:
            value = figure(round(each.value) if each.value >= 100 else each.value)
            verdict = f"{each.goal}: {'met' if each.met else 'MISSED'}" if each.goal else ""
            print(f"{each.name:<58}{value:>11} {each.unit:<9}{verdict}".rstrip(), flush=True)
            if each.case:
                print(f"    {each.case}", flush=True)
    system = f"{platform.system()} {platform.machine()}"
    machine = f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}"
    report(arguments, {"machine": machine, "measurements": measured}, [machine])
    return DONE
