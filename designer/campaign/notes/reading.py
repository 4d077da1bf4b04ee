"""All that the notes tell of a campaign, read in one go so that the file is not held open."""

from collections import defaultdict
from dataclasses import dataclass, replace

from designer.campaign.books import calendar, ledger, log
from designer.campaign.books.ledger import Transaction
from designer.campaign.books.log import LogEntry
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.fleet.fleets import Fleet
from designer.campaign.ship import Ship
from designer.model.own_calendar import OwnCalendar
from designer.rules.registry import Rulebook

#: The most entries of a log or a ledger that one note lists. Obsidian is slow on a longer one.
MOST_ENTRIES = 1000


@dataclass(frozen=True)
class FleetBooks:
    fleet: Fleet
    ships: list[Ship]
    treasury: dict[str, int]
    #: The latest first, as is the log.
    ledger: list[Transaction]


@dataclass(frozen=True)
class Reading:
    name: str
    rulebook: Rulebook
    today: calendar.Date
    own: OwnCalendar | None
    fleets: list[FleetBooks]
    #: By fleet id. Under None are the campaign's own entries, and those of removed fleets.
    fleet_logs: dict[int | None, list[LogEntry]]
    ship_logs: dict[int | None, list[LogEntry]]


def read_campaign(campaign: Campaign, *, gm_notes: bool) -> Reading:
    """Read all that the notes show, with the game master's notes only if they are asked for."""
    books = [_fleet_books(campaign, fleet, gm_notes) for fleet in fleets.fleets(campaign)]
    present = {each.fleet.id for each in books}
    fleet_logs: dict[int | None, list[LogEntry]] = defaultdict(list)
    ship_logs: dict[int | None, list[LogEntry]] = defaultdict(list)
    for entry in log.entries(campaign, log.Scope()):
        if entry.gm_notes and not gm_notes:
            entry = replace(entry, gm_notes="")
        if entry.text or entry.gm_notes:
            fleet_logs[entry.fleet_id if entry.fleet_id in present else None].append(entry)
            ship_logs[entry.ship_id].append(entry)
    today, own = calendar.today(campaign), calendar.own_calendar(campaign)
    return Reading(campaign.path.stem, campaign.rulebook, today, own, books, fleet_logs, ship_logs)


def _fleet_books(campaign: Campaign, fleet: Fleet, gm_notes: bool) -> FleetBooks:
    ships = fleets.ships(campaign, fleet.id)
    if not gm_notes:
        fleet = replace(fleet, gm_notes="")
        ships = [replace(s, gm_notes="", design=replace(s.design, gm_notes="")) for s in ships]
    entries = ledger.transactions(campaign, fleet.id, MOST_ENTRIES + 1)
    return FleetBooks(fleet, ships, ledger.treasury(campaign, fleet.id), entries)
