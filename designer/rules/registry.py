"""The rulesets that the program plays. The first is the default."""

from collections.abc import Mapping
from functools import cache

from designer.rules.interface import Ruleset
from designer.rules.sail.ruleset import Sail
from designer.rules.sky.ruleset import Sky
from designer.rules.steel.ruleset import Steel
from designer.rules.stock import read_stock_catalogue

RULESETS: dict[str, type[Ruleset]] = {ruleset.about.id: ruleset for ruleset in (Sail, Sky, Steel)}
DEFAULT_RULESET = next(iter(RULESETS))

#: Every ruleset by id, each with the catalogue in force: a campaign's, or the stock one.
Rulebook = Mapping[str, Ruleset]


@cache
def stock_rulebook() -> Rulebook:
    return {key: ruleset(read_stock_catalogue(ruleset.about)) for key, ruleset in RULESETS.items()}
