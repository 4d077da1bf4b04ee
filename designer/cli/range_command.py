"""The `range chainmail` and `range splinters` commands."""

import argparse
from typing import TYPE_CHECKING

from designer.cli.shared import DONE, add_command, report, table
from designer.model.errors import Refusal
from designer.model.fields import Field
from designer.model.words import counted, match_id

if TYPE_CHECKING:
    from designer.cli.shared import Commands

_CREW = Field("--crew", "Crew")
_HEXES = Field("--hexes", "Hexes", most=1_000_000)
_AIM_SHORT = Field("--aim-short", "Hexes short", most=1_000_000)


def add_to(commands: "Commands") -> None:
    group = commands.add_parser("range", help="give the exact odds of one shot on the firing range")
    systems = group.add_subparsers(metavar="RULES", required=True)

    parser = add_command(systems, "chainmail", "a catapult's rate of fire and scatter", chainmail)
    parser.add_argument("--engine", required=True, metavar="light|heavy")
    parser.add_argument("--crew", metavar="N", help="default: a full crew")
    parser.add_argument("--scatter", default="none", metavar="none|higher|lower")

    parser = add_command(systems, "splinters", "an engine's force, and its splinters", splinters)
    parser.add_argument("--engine", required=True, metavar="ballista|catapult")
    parser.add_argument("--hexes", required=True, metavar="N", help="to the target; 5 ft each")
    parser.add_argument("--aim-short", default="0", metavar="N", help="in hexes; default: 0")


def chainmail(arguments: argparse.Namespace) -> int:
    from designer.firing_range import chainmail as rules

    engine = rules.CATALOGUE.weapons[match_id(arguments.engine, rules.CATALOGUE.weapons, "engine")]
    rule = match_id(arguments.scatter, rules.SCATTERS, "scatter")
    typed = rules.RULES.values["full_crew"] if arguments.crew is None else arguments.crew
    crew = int(_CREW.read(typed))
    turns, bases = rules.turns_per_shot(engine, crew), rules.bases_covered(engine)
    scatter = {inches: float(chance) for inches, chance in rules.scatter(rule).items()}
    data = {
        "engine": engine.id,
        "crew": crew,
        "turns_per_shot": turns,
        "scatter": scatter,
        "bases_covered": bases,
    }
    lines = [
        f"{engine.name}, crew of {crew}: fires every {turns} turns.",
        f"Its disc has the area of {bases:.3f} bases.",
        "",
        *table([("inches long", "chance"), *((n, f"{p:.1%}") for n, p in scatter.items())]),
    ]
    report(arguments, data, lines)
    return DONE


def splinters(arguments: argparse.Namespace) -> int:
    from designer.firing_range import splinters as rules

    engine = rules.CATALOGUE.weapons[match_id(arguments.engine, rules.CATALOGUE.weapons, "engine")]
    hexes, short = int(_HEXES.read(arguments.hexes)), int(_AIM_SHORT.read(arguments.aim_short))
    rules.check_range(hexes)
    if short >= hexes:
        raise Refusal(f"--aim-short: {short} short of {hexes} is not in front of the engine.")
    full = rules.force(engine, hexes)
    dice, broken = (str(rules.ForceDice.of(int(n))) for n in (full, rules.splinter_force(full)))
    hurt, damage = rules.lone_target(engine, hexes, short)
    best = rules.sweet_spot(engine, hexes)
    data = {
        "engine": engine.id,
        "hexes": hexes,
        "aim_short": short,
        "newtons": int(full),
        "dice": dice,
        "splinter_dice": broken,
        "chance_hurt": hurt,
        "mean_damage": damage,
        "best_aim_short": best,
    }
    rows = [
        ("Direct hit", f"{full} N, {dice}"),
        ("Splinters, on the line", broken),
        ("A scattered shot hurts it", f"{hurt:.1%}"),
        ("Mean damage", f"{damage:.2f}"),
        ("Best aim", f"{counted(best, 'hex', 'hexes')} short"),
    ]
    heading = (
        f"{engine.name} at a lone target {counted(hexes, 'hex', 'hexes')} off, aimed {short} short."
    )
    report(arguments, data, [heading, "", *table(rows)])
    return DONE
