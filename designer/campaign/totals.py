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
from typing import NamedTuple

from sqlmodel import Session

from designer import __version__
from designer.campaign.money import hundredths
from designer.campaign.ship import Standing
from designer.model.condition import Losses, Service
from designer.model.design import CAPTAIN, Design
from designer.rules.common import YARD
from designer.rules.interface import Ruleset
from designer.rules.registry import Rulebook
from designer.rules.summary import totals
from designer.store.packing import unpack_design
from designer.store.tables import ShipRow

_SUMS = """
    SELECT fleet_id, stamp, standing, count(*),
        sum(hands), sum(cost), sum(weapons), sum(skill_wages)
    FROM ship {} GROUP BY fleet_id, stamp, standing
"""
# Sister ships in like condition have the same figures, so they are worked out once.
_SISTERS = """
    SELECT json_remove(design, '$.name', '$.notes'), losses, json_group_array(id) FROM ship
    WHERE id IN (SELECT id FROM ship WHERE {}) GROUP BY 1, 2
"""
_RESTAMP = """
    UPDATE ship SET stamp = ?, hands = ?, cost = ?, weapons = ?, skill_wages = ?
    WHERE id IN (SELECT value FROM json_each(?))
"""


class _Figures(NamedTuple):
    hands: int
    cost: int
    weapons: int
    skill_wages: int


class _Sisters(NamedTuple):
    rules: Ruleset
    #: Of each.
    figures: _Figures
    ids: list[int]


@dataclass
class FleetTotals:
    """A fleet's ships, weapons, hands and cost.

    All but `lost` count only the ships that are afloat.
    """

    ships: int = 0
    lost: int = 0
    weapons: int = 0
    #: Hands aboard by ruleset, since each has its own wage, and hundredths by currency.
    hands: Counter[Ruleset] = field(default_factory=Counter)
    cost: Counter[str] = field(default_factory=Counter)
    #: Hundredths a day, by currency.
    skill_wages: Counter[str] = field(default_factory=Counter)

    def count_in(
        self, rules: Ruleset, ships: int, hands: int, cost: int, weapons: int, skill_wages: int
    ) -> None:
        self.skill_wages[rules.about.currency] += skill_wages
        self.ships += ships
        self.hands[rules] += hands
        self.cost[rules.about.currency] += cost
        self.weapons += weapons

    def wages(self, days: int) -> dict[str, int]:
        owed: dict[str, int] = defaultdict(int)
        for rules, hands in self.hands.items():
            owed[rules.about.currency] += hundredths(_wage(rules), hands * days)
        for currency, a_day in self.skill_wages.items():
            owed[currency] += a_day * days
        return {currency: amount for currency, amount in owed.items() if amount}


def hands_aboard(rules: Ruleset, design: Design, losses: Losses) -> int:
    return _figures(rules, design, losses).hands


def stamp_figures(rules: Ruleset, row: ShipRow, design: Design) -> None:
    row.stamp = _stamp(rules)
    row.hands, row.cost, row.weapons, row.skill_wages = _figures(rules, design, row.losses)


def stamp_stale_ships(session: Session, rulebook: Rulebook) -> None:
    """Store fresh figures for the ships that were stamped by other rules.

    Undo does not see this, and need not: it brings back a stamp together with its figures.
    """
    for rules, figures, ids in _sisters(session, rulebook, *_stale(rulebook)):
        session.connection().exec_driver_sql(_RESTAMP, (_stamp(rules), *figures, json.dumps(ids)))


def totals_by_fleet(
    session: Session, rulebook: Rulebook, fleet_id: int | None = None
) -> dict[int, FleetTotals]:
    """The totals of one fleet, or of them all, by fleet id."""
    found: dict[int, FleetTotals] = defaultdict(FleetTotals)
    in_force = {_stamp(rules): rules for rules in rulebook.values()}
    where, values = ("", ()) if fleet_id is None else ("WHERE fleet_id = ?", (fleet_id,))
    groups = session.connection().exec_driver_sql(_SUMS.format(where), values).all()
    for fleet, stamp, standing, count, *sums in groups:
        if standing != Standing.AFLOAT:
            found[fleet].lost += count
        elif stamp in in_force:
            found[fleet].count_in(in_force[stamp], count, *sums)
        else:
            group = "fleet_id = ? AND stamp = ? AND standing = ?", (fleet, stamp, standing)
            for rules, figures, ids in _sisters(session, rulebook, *group):
                found[fleet].count_in(rules, len(ids), *(each * len(ids) for each in figures))
    return found


def hands_and_costs(
    session: Session, rulebook: Rulebook, fleet_id: int | None
) -> dict[int, tuple[int, int]]:
    """The hands aboard and the cost of each of a fleet's ships, by her id."""
    query = "SELECT id, hands, cost FROM ship WHERE fleet_id = ?"
    rows = session.connection().exec_driver_sql(query, (fleet_id,)).all()
    found = {ship_id: (hands, cost) for ship_id, hands, cost in rows}
    stale, stamps = _stale(rulebook)
    for each in _sisters(session, rulebook, f"fleet_id = ? AND {stale}", (fleet_id, *stamps)):
        found |= dict.fromkeys(each.ids, each.figures[:2])
    return found


def _stale(rulebook: Rulebook) -> tuple[str, tuple[str, ...]]:
    """SQL that is true of a ship that was stamped by other rules, and its values."""
    stamps = tuple(_stamp(rules) for rules in rulebook.values())
    return f"stamp NOT IN ({', '.join('?' * len(stamps))})", stamps


def _sisters(
    session: Session, rulebook: Rulebook, where: str, values: tuple[object, ...]
) -> Iterator[_Sisters]:
    every_ruleset, query = tuple(rulebook.values()), _SISTERS.format(where)
    for design, losses, ids in session.connection().exec_driver_sql(query, values).all():
        yield _Sisters(*_figures_of_text(every_ruleset, design, losses), json.loads(ids))


@lru_cache(maxsize=8192)
def _figures_of_text(
    every_ruleset: tuple[Ruleset, ...], nameless: str, losses: str
) -> tuple[Ruleset, _Figures]:
    design = unpack_design(json.loads(nameless) | {"name": "", "notes": ""})
    rules = next(each for each in every_ruleset if each.about.id == design.ruleset)
    return rules, _figures(rules, design, json.loads(losses))


def _figures(rules: Ruleset, design: Design, losses: Losses) -> _Figures:
    """Work out what a ship adds to her fleet's totals.

    A box of crew may stand for many hands, so she has, and pays, the share that is left.
    Her captain is not one of them.
    """
    figures = totals(rules, design)
    hands, crewing = round(figures.crew), rules.crewing
    hired = sum(skill.wage(rules.catalogue) for skill in crewing.hired_skills(design))
    named = sum(crewing.person_skill(each).wage(rules.catalogue) for each in design.company)
    tracks = rules.upkeep.tracks(design) if losses else []
    crews = [t for t in tracks if t.service is Service.HIRE and t.key != CAPTAIN]
    if crews:
        left, full = sum(t.left(losses) for t in crews), sum(t.size for t in crews)
        hands, hired = round(hands * left / full), hired * left / full
    return _Figures(hands, hundredths(figures.cost), len(design.mounts), hundredths(hired + named))


@lru_cache(maxsize=16)
def _wage(rules: Ruleset) -> float:
    return rules.catalogue.only(YARD).values.number("wage")


@lru_cache(maxsize=16)
def _stamp(rules: Ruleset) -> str:
    numbers = {
        key: {entry.id: dict(entry.values) for entry in entries.values()}
        for key, entries in rules.catalogue.tables.items()
    }
    text = json.dumps([__version__, rules.about.id, numbers], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]
