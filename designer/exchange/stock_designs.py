"""The designs that ship with the program."""

from functools import cache
from pathlib import Path

from designer.exchange.design_text import SUFFIX, read_design
from designer.model.design import Design
from designer.paths import RESOURCES
from designer.rules.registry import RULESETS, stock_rulebook


def stock_files(ruleset: str) -> list[Path]:
    return sorted((RESOURCES / "designs" / ruleset).glob(f"*{SUFFIX}"))


@cache
def stock_designs(ruleset: str | None = None) -> tuple[Design, ...]:
    """The stock designs of one ruleset, or of all."""
    return tuple(
        read_design(path, stock_rulebook())
        for each in ([ruleset] if ruleset else RULESETS)
        for path in stock_files(each)
    )
