"""Which ship each named person is aboard, so that nobody is copied or lost with a ship."""

from collections import defaultdict
from typing import NamedTuple

from sqlmodel import Session

from designer.campaign.campaign import Campaign
from designer.model.design import Design
from designer.model.words import names_in_words
from designer.rules.registry import RULESETS

_LISTED = """
    SELECT json_extract(each.value, :key), json_extract(design, '$.name'),
        json_extract(design, '$.ruleset')
    FROM ship, json_each(design, :list) AS each
    WHERE instr(design, :word) AND fleet_id = coalesce(:fleet, fleet_id) ORDER BY ship.id
"""


class Berth(NamedTuple):
    person: str
    ship: str
    ruleset: str


class Manned(NamedTuple):
    """A design with those of its people who are free to sail, and a word on the others."""

    design: Design
    remark: str = ""


def people_of_fleet(campaign: Campaign, fleet_id: int) -> list[str]:
    with campaign.reading() as session:
        return [berth.person for berth in _berths(session, fleet_id)]


def as_built(session: Session, design: Design) -> Manned:
    """Nobody is aboard two ships, so a sister ship has hired hands in their posts."""
    if not design.company:
        return Manned(design)
    berths = (each for each in _berths(session) if each.ruleset == design.ruleset)
    ships = {each.person.casefold(): each.ship for each in berths}
    free = [each for each in design.company if each.name.casefold() not in ships]
    away = defaultdict(list)
    for name in (each.name for each in design.company if each not in free):
        away[ships[name.casefold()]].append(name)
    if not away:
        return Manned(design)
    where = "; ".join(
        f"{names_in_words(names)} {'are' if names[1:] else 'is'} aboard {ship}"
        for ship, names in away.items()
    )
    return Manned(design.with_company(free), f"{where}, so hired hands serve instead.")


def _berths(session: Session, fleet_id: int | None = None) -> list[Berth]:
    """Found without reading the ships. A row from an older campaign names people on its mounts."""
    keys = {rules.about.people.name_key for rules in RULESETS.values()} - {""}
    searches = [("company", "$.company", "$.name")]
    searches += [(key, "$.mounts", f"$.settings.{key}") for key in keys]
    return [
        Berth(*row)
        for word, listed, key in searches
        for row in session.connection().exec_driver_sql(
            _LISTED, {"word": f'"{word}"', "list": listed, "key": key, "fleet": fleet_id}
        )
        if row[0]
    ]
