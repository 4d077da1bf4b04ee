"""Totals of fleets, quick however many ships there are.

Each ship's row carries her figures and a stamp of the rules that they were worked out by. SQLite
adds up those whose stamp still holds; the rest are worked out afresh, so a total is never stale.
"""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from sqlmodel import Session, col, select

from designer import __version__
from designer.campaign.money import hundredths
from designer.campaign.ship import Standing
from designer.model.condition import Losses, Service
from designer.model.design import Design
from designer.rules.common import YARD
from designer.rules.interface import Ruleset
from designer.rules.registry import Rulebook
from designer.rules.summary import totals
from designer.store.packing import unpack_design
from designer.store.tables import ShipRow

_SUMS = """
    SELECT fleet_id, stamp, standing, count(*), sum(hands), sum(cost), sum(weapons)
    FROM ship {} GROUP BY fleet_id, stamp, standing
"""
_UNSTAMPED = "SELECT design, losses FROM ship WHERE fleet_id = ? AND stamp = ? AND standing = ?"


@dataclass
class Muster:
    """All but `lost` count only the ships that are afloat."""

    ships: int = 0
    lost: int = 0
    weapons: int = 0
    #: Hands aboard by ruleset, since each has its own wage, and hundredths by currency.
    hands: Counter[Ruleset] = field(default_factory=Counter)
    cost: Counter[str] = field(default_factory=Counter)

    def wages(self, days: int) -> dict[str, int]:
        owed: dict[str, int] = defaultdict(int)
        for rules, hands in self.hands.items():
            wage = rules.catalogue.only(YARD).values.number("wage")
            owed[rules.about.currency] += hundredths(wage, hands * days)
        return {currency: amount for currency, amount in owed.items() if amount}


def hands_aboard(rules: Ruleset, design: Design, losses: Losses) -> int:
    return _figures(rules, design, losses)[0]


def stamp_figures(rules: Ruleset, row: ShipRow, design: Design) -> None:
    row.stamp = _stamp(rules)
    row.hands, row.cost, row.weapons = _figures(rules, design, row.losses)


def stamp_stale_ships(session: Session, rulebook: Rulebook) -> None:
    stamps = [_stamp(rules) for rules in rulebook.values()]
    stale = select(ShipRow.id).where(col(ShipRow.stamp).not_in(stamps))
    for row in session.exec(select(ShipRow).where(col(ShipRow.id).in_(stale))).all():
        design = unpack_design(row.design)
        stamp_figures(rulebook[design.ruleset], row, design)


def musters(session: Session, rulebook: Rulebook, fleet_id: int | None = None) -> dict[int, Muster]:
    """Of one fleet, or of them all."""
    found: dict[int, Muster] = defaultdict(Muster)
    in_force = {_stamp(rules): rules for rules in rulebook.values()}
    where, values = ("", ()) if fleet_id is None else ("WHERE fleet_id = ?", (fleet_id,))
    groups = session.connection().exec_driver_sql(_SUMS.format(where), values).all()
    for fleet, stamp, standing, count, *sums in groups:
        muster = found[fleet]
        if standing != Standing.AFLOAT:
            muster.lost += count
            continue
        muster.ships += count
        for rules, (hands, cost, weapons) in (
            [(in_force[stamp], tuple(sums))]
            if stamp in in_force
            else _afresh(session, rulebook, (fleet, stamp, standing))
        ):
            muster.hands[rules] += hands
            muster.cost[rules.about.currency] += cost
            muster.weapons += weapons
    return found


def _afresh(
    session: Session, rulebook: Rulebook, group: tuple[int, str, str]
) -> Iterator[tuple[Ruleset, tuple[int, int, int]]]:
    every_ruleset = tuple(rulebook.values())
    for design, losses in session.connection().exec_driver_sql(_UNSTAMPED, group).all():
        yield _figures_of_text(every_ruleset, design, losses)


@lru_cache(maxsize=8192)
def _figures_of_text(
    every_ruleset: tuple[Ruleset, ...], packed: str, losses: str
) -> tuple[Ruleset, tuple[int, int, int]]:
    design = unpack_design(json.loads(packed))
    rules = next(each for each in every_ruleset if each.about.id == design.ruleset)
    return rules, _figures(rules, design, json.loads(losses))


def _figures(rules: Ruleset, design: Design, losses: Losses) -> tuple[int, int, int]:
    """A box of crew may stand for many hands, so she has the share of them that is left."""
    figures = totals(rules, design)
    hands = round(figures["crew"])
    crews = [t for t in rules.upkeep.tracks(design) if t.service is Service.HIRE] if losses else []
    if crews:
        hands = round(hands * sum(t.left(losses) for t in crews) / sum(t.size for t in crews))
    return hands, hundredths(figures["cost"]), len(design.mounts)


@lru_cache(maxsize=16)
def _stamp(rules: Ruleset) -> str:
    numbers = {
        key: {entry.id: dict(entry.values) for entry in entries.values()}
        for key, entries in rules.catalogue.tables.items()
    }
    text = json.dumps([__version__, rules.about.id, numbers], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]
