"""The rules that the firing range offers."""

from designer.rules.registry import Rulebook
from designer.rules.sail.declaration import SAIL
from designer.shots.chainmail_range import ChainmailRange
from designer.shots.interface import ShotRules
from designer.shots.sail_range import SailRange
from designer.shots.splinters_range import SplintersRange


def shot_rules(rulebook: Rulebook) -> dict[str, ShotRules]:
    """By name. Sail's engines are the rulebook's, with its house rules."""
    kinds = (ChainmailRange, SplintersRange, SailRange)
    return {kind.name: kind(rulebook[SAIL.id]) for kind in kinds}
