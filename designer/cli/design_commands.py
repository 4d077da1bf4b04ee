"""The `check`, `odds` and `examples` commands."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from designer.cli.shared import DONE, ILLEGAL, add_command, load_designs, report, table
from designer.exchange.files import write_file
from designer.exchange.stock_designs import stock_files
from designer.model.errors import Refusal
from designer.model.findings import errors_in
from designer.rules.registry import RULESETS
from designer.rules.summary import all_problems

if TYPE_CHECKING:
    from designer.cli.shared import Commands


def add_to(commands: "Commands") -> None:
    parser = add_command(commands, "check", "say whether a design is legal, and why not", check)
    parser.add_argument("file", type=Path, metavar="FILE")

    parser = add_command(commands, "odds", "give the exact odds of one shot from each mount", odds)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--range", required=True, metavar="R", help="in the ruleset's own unit")
    parser.add_argument("--target", type=Path, metavar="FILE", help="default: her own twin")

    parser = add_command(commands, "examples", "write the stock designs into a folder", examples)
    parser.add_argument("folder", type=Path, metavar="DIR")


def check(arguments: argparse.Namespace) -> int:
    rulebook, (design,) = load_designs(arguments, arguments.file)
    rules = rulebook[design.ruleset]
    problems, stats = all_problems(rules, design), rules.fitting.stats(design)
    legal = not errors_in(problems)
    mounts = [(mount, rules.fitting.mount_stats(design, mount)) for mount in design.mounts]
    data = {
        "name": design.name,
        "legal": legal,
        "problems": [{"severity": found.severity, "message": found.message} for found in problems],
        "figures": {stat.key: stat.value for stat in stats},
        "mounts": [
            {"position": mount.position, "weapon": mount.weapon, **{s.key: s.value for s in own}}
            for mount, own in mounts
        ],
    }
    hull = rules.catalogue.hulls[design.hull].name
    lines = [
        f"{design.name} ({hull}, {rules.about.name}) is {'legal' if legal else 'illegal'}.",
        *(f"{found.severity}: {found.message}" for found in problems),
        "",
        *table([(stat.label, stat.text) for stat in stats]),
        "",
        *table(
            [
                (mount.position, mount.weapon, "; ".join(f"{s.label} {s.text}" for s in own))
                for mount, own in mounts
            ]
        ),
    ]
    report(arguments, data, lines)
    return DONE if legal else ILLEGAL


def odds(arguments: argparse.Namespace) -> int:
    files = [arguments.file, arguments.target] if arguments.target else [arguments.file]
    rulebook, (design, *others) = load_designs(arguments, *files)
    rules, target = rulebook[design.ruleset], next(iter(others), None)
    if target and target.ruleset != design.ruleset:
        raise Refusal(
            f"{design.name} is a {rules.about.name} ship and cannot fire at {target.name}, "
            f"which is of another ruleset, {rulebook[target.ruleset].about.name}."
        )
    distance = rules.about.range_field.read(arguments.range)
    shots = [
        (mount, rules.gunnery.shot(design, mount, distance, target)) for mount in design.mounts
    ]
    errors = errors_in(rules.fitting.problems(design))
    data: dict[str, object] = {
        "range": distance,
        "legal": not errors,
        "mounts": [{"position": m.position, "weapon": m.weapon, **shot} for m, shot in shots],
    }
    named = [(mount.position, mount.weapon, shot) for mount, shot in shots]
    for other in rules.gunnery.other_fire(design):
        data[other.key] = shot = other.shot(distance)
        named.append(("any", f"each {other.key}", shot))
    keys = list(dict.fromkeys(key for *_, shot in named for key in shot))
    rows = [
        (position, weapon, *(f"{shot[key]:.4g}" if key in shot else "" for key in keys))
        for position, weapon, shot in named
    ]
    heads = ("position", "weapon", *(key.replace("_", " ") for key in keys))
    lines = table([heads, *rows]) if rows else [f"{design.name} is unarmed."]
    lines += ["", f"{design.name} is illegal. {errors[0].message}"] if errors else []
    report(arguments, data, lines)
    return DONE


def examples(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    if folder.is_file():
        raise Refusal(f"{folder} is a file. Name a folder to write the designs into.")
    texts = {
        folder / f"{ruleset}-{source.name}": source.read_bytes()
        for ruleset in RULESETS
        for source in stock_files(ruleset)
    }
    for path, text in texts.items():
        if path.exists() and path.read_bytes() != text:
            raise Refusal(f"{path} differs from the stock design. Move it, or use another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        write_file(path, text)
    report(arguments, {"files": [str(path) for path in texts]}, map(str, texts))
    return DONE
