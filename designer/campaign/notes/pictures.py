"""The deck plans in a campaign's notes, which are the slowest part of them to make."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from designer.campaign.ship import Ship
from designer.exchange.record import ShipRecord
from designer.model.design import Design
from designer.rules.registry import Rulebook

#: Gives a ship's deck plan as SVG. It is told neither her name nor her notes.
Drawer = Callable[[ShipRecord], bytes]

#: About 20 MB of them.
_REMEMBERED = 256


class SharedPictures:
    """Draws sister ships in the same condition only once."""

    def __init__(self, rulebook: Rulebook, draw: Drawer) -> None:
        @lru_cache(maxsize=_REMEMBERED)
        def drawn(design: Design, losses: frozenset[tuple[str, int]]) -> bytes:
            return draw(ShipRecord(rulebook[design.ruleset], design, dict(losses)))

        self._drawn = drawn

    def of(self, ship: Ship) -> bytes:
        design = replace(ship.design, name="", notes="", gm_notes="")
        return self._drawn(design, frozenset(ship.losses.items()))
