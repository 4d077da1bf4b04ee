"""The rules that the firing range offers."""

from designer.firing_range.chainmail_range import ChainmailRange
from designer.firing_range.interface import ShotRules
from designer.firing_range.sail_range import SailRange
from designer.firing_range.splinters_range import SplintersRange
from designer.rules.registry import Rulebook
from designer.rules.sail.declaration import SAIL


def shot_rules(rulebook: Rulebook) -> dict[str, ShotRules]:
    """Every set of rules for the range, by name. Sail's follows the rulebook's house rules."""
    kinds = (ChainmailRange, SplintersRange, SailRange)
    return {kind.name: kind(rulebook[SAIL.id]) for kind in kinds}
