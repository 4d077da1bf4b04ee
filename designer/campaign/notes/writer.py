"""What the note on a ship, a fleet or the campaign says."""

from collections.abc import Sequence

from designer.campaign.books.bookkeeper import Topic
from designer.campaign.books.log import LogEntry
from designer.campaign.money import money, purse
from designer.campaign.notes.pictures import Drawer, SharedPictures
from designer.campaign.notes.reading import MOST_ENTRIES, FleetBooks, Reading
from designer.campaign.records import ship_record
from designer.campaign.ship import Ship
from designer.campaign.totals import hands_aboard
from designer.exchange.markdown import joined, ship_figures, table
from designer.exchange.obsidian.folder import (
    CAMPAIGN,
    FLEET,
    HAS_GM_NOTES,
    SHIP,
    NoteFolder,
    Subject,
)
from designer.exchange.obsidian.markup import Property, inert, live_notes, note_name, text
from designer.model.own_calendar import day_in_words
from designer.model.words import sentence
from designer.rules.summary import totals

_CUT_SHORT = f"These are the latest {MOST_ENTRIES:,} entries. The campaign has the earlier ones."


class NoteWriter:
    """Writes a fleet's ships, then the fleet, and last of all the campaign."""

    def __init__(self, reading: Reading, folder: NoteFolder, draw: Drawer) -> None:
        self._reading, self._folder = reading, folder
        self._pictures = SharedPictures(reading.rulebook, draw)
        self._campaign = Subject(CAMPAIGN, note_name(reading.name))
        self._roster_lines: dict[int, tuple[str, ...]] = {}
        names = {self._campaign: reading.name}
        names |= {_fleet(books): books.fleet.name for books in reading.fleets}
        names |= {_ship(ship.id): ship.name for books in reading.fleets for ship in books.ships}
        folder.choose_names(names)
        self._names = names

    def write_ship(self, books: FleetBooks, ship: Ship) -> None:
        rules, subject = self._reading.rulebook[ship.design.ruleset], _ship(ship.id)
        record = ship_record(rules, ship)
        fleet, hull = self._folder.link(_fleet(books)), record.hull_track
        hands, own = hands_aboard(rules, ship.design, ship.losses), self._reading.own
        values: dict[str, Property] = {
            "fleet": fleet,
            "class": ship.class_name,
            "hull": record.hull,
            "ruleset": rules.about.name,
            "status": ship.status.value,
            "hull_points_left": hull.left(ship.losses),
            "hull_points": hull.size,
            "hands": hands,
            "weapons": len(ship.design.mounts),
            "cost": totals(rules, ship.design).cost,
            "currency": rules.about.currency,
            "people": [person.name for person in ship.design.company],
            "ready_day": ship.ready_day,
            "ready_date": own.in_words(ship.ready_day)
            if own and ship.ready_day is not None
            else "",
        }
        parts = [
            f"{text(record.description)} · {fleet}",
            self._folder.write_picture(subject, self._pictures.of(ship)),
            *_notes(record.all_notes, ship.all_gm_notes),
            "## Figures",
            inert(ship_figures(record, "##")).rstrip(),
        ]
        self._write(subject, values, parts, ship.all_gm_notes, self._reading.ship_logs[ship.id])
        state = sentence(record.status), record.left(hull), f"{hands:,}", record.cost_text
        self._roster_lines[ship.id] = (self._folder.link(subject), record.kind, *state)

    def write_fleet(self, books: FleetBooks) -> None:
        fleet, link = books.fleet, self._folder.link(self._campaign)
        values: dict[str, Property] = {
            "campaign": link,
            "ships": len(books.ships),
            "pays_wages": fleet.on_payroll,
        }
        values |= {f"treasury_{each}": held / 100 for each, held in books.treasury.items()}
        roster = [self._roster_lines.pop(ship.id) for ship in books.ships]
        ledger = [
            (
                self._day(each.day),
                each.text,
                *(money(amount, each.currency) for amount in (each.amount, each.balance)),
            )
            for each in books.ledger[:MOST_ENTRIES]
        ]
        parts = [
            f"A fleet of {link}.",
            *_notes(fleet.notes, fleet.gm_notes),
            "## Ships",
            _table(("Ship", "Type", "Status", "Hull", "Hands", "Cost"), roster) or "None.",
            "## Treasury",
            purse(books.treasury) or "Empty.",
            _table(("Day", "Entry", "Amount", "Balance"), ledger),
            _CUT_SHORT * (len(books.ledger) > MOST_ENTRIES),
        ]
        entries = self._reading.fleet_logs[fleet.id]
        self._write(_fleet(books), values, parts, fleet.gm_notes, entries)

    def write_campaign(self) -> None:
        today = self._reading.today
        listed = [
            (self._folder.link(_fleet(books)), f"{len(books.ships):,}", purse(books.treasury))
            for books in self._reading.fleets
        ]
        parts = [
            text(str(today)),
            "## Fleets",
            _table(("Fleet", "Ships", "Treasury"), listed) or "None.",
        ]
        values: dict[str, Property] = {"day": today.day, "game_date": today.own or today.label}
        self._write(self._campaign, values, parts, "", self._reading.fleet_logs[None])

    def _write(
        self,
        subject: Subject,
        values: dict[str, Property],
        parts: Sequence[str],
        gm_notes: str,
        entries: Sequence[LogEntry],
    ) -> None:
        name, listed = self._names[subject], entries[:MOST_ENTRIES]
        secret = bool(gm_notes.strip() or any(entry.gm_notes for entry in listed))
        values = {"type": subject.kind, "name": name, **values, HAS_GM_NOTES: secret or None}
        log = "\n".join(self._entry(entry, subject) for entry in listed)
        rest = "## Log" * bool(log), log, _CUT_SHORT * (len(entries) > MOST_ENTRIES)
        self._folder.write_note(subject, values, joined([f"# {text(name)}", *parts, *rest]))

    def _entry(self, entry: LogEntry, of: Subject) -> str:
        """An item of the log's list. Only what the user wrote has live links."""
        head = [f"**{text(self._day(entry.day))}**"]
        if of.kind == CAMPAIGN and entry.fleet_name:
            head.append(text(entry.fleet_name))
        if of.kind != SHIP and entry.ship_id is not None:
            ship = _ship(entry.ship_id)
            head.append(self._folder.link(ship) if ship in self._names else text(entry.ship_name))
        said = live_notes(entry.text) if entry.topic is Topic.NOTE else text(entry.text)
        secret = entry.gm_notes.strip() and f"*Game master's notes:* {live_notes(entry.gm_notes)}"
        words = "\n\n".join(filter(None, (said, secret)))
        return f"- {' · '.join(head)}: " + words.replace("\n\n", "\n\n    ")

    def _day(self, day: int) -> str:
        return sentence(day_in_words(self._reading.own, day))


def _fleet(books: FleetBooks) -> Subject:
    return Subject(FLEET, str(books.fleet.id))


def _ship(ship_id: int) -> Subject:
    return Subject(SHIP, str(ship_id))


def _notes(shared: str, secret: str) -> list[str]:
    sections = (("Notes", shared), ("Game master's notes", secret))
    return [f"## {title}\n\n{live_notes(notes)}" for title, notes in sections if notes.strip()]


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return table(heads, rows, text) if rows else ""
