"""The options of every command that fights battles, made from the rulesets' scenario fields."""

import argparse
from dataclasses import replace

from designer.model.engagement import MAX_RUNS, MAX_SEED
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.values import NO_VALUES, Values
from designer.rules.interface import Ruleset
from designer.rules.registry import RULESETS

RUNS = Field("--runs", "", least=1, most=MAX_RUNS)
SEED = Field("--seed", "", most=MAX_SEED)
THREADS = Field("--threads", "", least=1, most=64)

_PREFIX = "scenario_"


def add_battle_options(parser: argparse.ArgumentParser, runs_help: str) -> None:
    parser.add_argument("--runs", metavar="N", help=runs_help)
    parser.add_argument("--seed", metavar="S", help="default: a fresh one, which is printed")
    parser.add_argument("--allow-illegal", action="store_true", help="let illegal designs fight")
    group = parser.add_argument_group("scenario")
    for key, owners in _fields_by_key().items():
        text = " ".join(_help(name, field) for name, field in owners).replace("%", "%%")
        if owners[0][1].kind is Kind.FLAG:
            action = argparse.BooleanOptionalAction
            group.add_argument(_option(key), dest=_PREFIX + key, action=action, help=text)
        else:
            group.add_argument(_option(key), dest=_PREFIX + key, metavar="VALUE", help=text)


def whole_option(field: Field, typed: str | None, default: int) -> int:
    return default if typed is None else int(field.read(typed))


def scenario_from(
    arguments: argparse.Namespace, rules: Ruleset, start: Values = NO_VALUES
) -> Values:
    """The scenario that the options make of the one that it starts as.

    An option that would have no effect is refused, lest the odds be taken to include it.
    """
    given = {key: getattr(arguments, _PREFIX + key) for key in _fields_by_key()}
    given = {key: typed for key, typed in given.items() if typed is not None}
    fields = {field.key: replace(field, key=_option(field.key)) for field in rules.scenario_fields}
    if unknown := [key for key in given if key not in fields]:
        raise Refusal(f"{rules.about.name} scenarios have no {_option(unknown[0])}.")
    scenario = start.updated({key: fields[key].read(typed) for key, typed in given.items()})
    if idle := [key for key in given if key not in rules.combat.scenario_values(scenario)]:
        state = (
            "at a fixed range"
            if scenario.get("anchored")
            else "under way, with these other options"
        )
        raise Refusal(f"{_option(idle[0])} has no effect {state}.")
    return scenario


def _fields_by_key() -> dict[str, list[tuple[str, Field]]]:
    owners: dict[str, list[tuple[str, Field]]] = {}
    for ruleset in RULESETS.values():
        for field in ruleset.about.scenario_fields:
            owners.setdefault(field.key, []).append((ruleset.about.name, field))
    return owners


def _option(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def _help(ruleset: str, field: Field) -> str:
    choices = f" ({' | '.join(dict(field.choices))})" if field.choices else ""
    where = f"{ruleset}, {field.group[0].lower()}{field.group[1:]}" if field.group else ruleset
    return f"{where}: {field.label}{choices}{' (or chance)' if field.by_chance else ''}."
