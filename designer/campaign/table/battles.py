"""Storing battles played at the table.

An input is written at once. The campaign's undo does not see it: a battle has its own.
"""

import json
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlmodel import Session, col, select

from designer.campaign.books.calendar import today
from designer.campaign.campaign import Campaign, require
from designer.campaign.encounters import Pick, Setup, find_combatant
from designer.campaign.fleet import after_action
from designer.campaign.ship import SHIPS
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.model.words import clean_name, unused_name
from designer.rules.battle.records import Battle
from designer.rules.homebrew import EntryKey
from designer.rules.interface import Ruleset
from designer.sim.checks import rules_for
from designer.sim.progress import Progress, finish
from designer.store.json_checks import check_design, read_entry
from designer.store.packing import pack_design
from designer.store.rulebook import rulebook_of
from designer.store.tables import TableBattleRow, TableMomentRow
from designer.table.game import Game, Rolling, opening_journal
from designer.table.journal import IN_PROGRESS, Journal, ends_the_battle, entrant
from designer.table.odds import Opening
from designer.table.rulings import Rulings

TABLE_BATTLES = str(TableBattleRow.__tablename__)
#: With each battle, the last of its moments that says whether it is in progress.
_LISTING = """
SELECT id, name, day, key IN (SELECT key FROM battle), (
    SELECT record FROM table_moment WHERE battle_id = table_battle.id AND instr(record, ?)
    ORDER BY number DESC LIMIT 1
) FROM table_battle ORDER BY id DESC
"""
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError)


@dataclass(frozen=True)
class Invitation:
    """Asks the Table to begin a battle: from a setup, or from a round of one of its fights."""

    setup: Setup
    #: The rules and ships that a replay was fought with, its seed and number, and the round.
    replayed: tuple[Ruleset, Engagement, int, int, int] | None = None


@dataclass(frozen=True)
class Habits:
    rolling: Rolling = Rolling.NOBODYS
    players_side: int = 0
    #: Whether the players' window shows the enemy's damage, and not only a word for her hull.
    enemy_in_full: bool = False


@dataclass(frozen=True)
class Listed:
    id: int
    name: str
    day: int
    applied: bool
    is_over: bool

    @property
    def is_under_way(self) -> bool:
        return not (self.is_over or self.applied)


class Sitting:
    """An open battle, and its place in the campaign file."""

    def __init__(self, campaign: Campaign, row: TableBattleRow, game: Game) -> None:
        self.campaign, self.game, self.rulings = campaign, game, Rulings(game)
        self.id, self.name, self.key = row.id, row.name, row.key
        self.habits = Habits(
            Rolling(row.habits["rolling"]),
            int(bool(row.habits["players_side"])),
            bool(row.habits["enemy_in_full"]),
        )
        game.rolling = self.habits.rolling
        self._stored = (row.reached, self.habits)

    @property
    def is_applied(self) -> bool:
        with self.campaign.reading() as session:
            return after_action.is_applied(session, self.key)

    def change_habits(self, **changes: Any) -> None:
        self.habits = replace(self.habits, **changes)
        self.game.rolling = self.habits.rolling

    def bring_in(self, side: int, pick: Pick) -> None:
        rules, ship = self.game.rules, find_combatant(self.campaign, pick)
        if ship.design.ruleset == rules.about.id:
            try:
                check_design({rules.about.id: rules}, pack_design(ship.design))
            except Refusal as refusal:
                raise Refusal(
                    f"This battle keeps the rules it began with, where {refusal}."
                ) from None
            rules_for({rules.about.id: rules}, Engagement.duel(ship, ship))
        self.rulings.bring_in(side, ship, pick.id if pick.table == SHIPS else None)

    def store(self) -> None:
        """Write whatever is not yet in the file, all or nothing."""
        journal = self.game.journal
        now = (journal.reached, self.habits)
        if journal.stored == len(journal.moments) and now == self._stored:
            return
        with self.campaign.action("play at the table") as action:
            written = action.session.connection().exec_driver_sql(
                "UPDATE table_battle SET reached = ?, habits = ? WHERE id = ?",
                (journal.reached, json.dumps(asdict(self.habits)), self.id),
            )
            if not written.rowcount:
                raise Refusal("That battle is no longer in the campaign.")
            _write_moments(action.session, self.id, journal)
        journal.stored, self._stored = len(journal.moments), now
        self.campaign.changes += 1


def battles(campaign: Campaign) -> list[Listed]:
    """The latest first."""
    with campaign.reading() as session:
        found = session.connection().exec_driver_sql(_LISTING, (json.dumps(IN_PROGRESS),))
        return [
            Listed(number, name, day, bool(applied), _is_over(last))
            for number, name, day, applied, last in found
        ]


def begin_battle(
    campaign: Campaign,
    rules: Ruleset,
    picks: Sequence[Pick],
    opening: Opening,
    by_hand: tuple[bool, bool] = (True, False),
    name: str = "",
) -> int:
    """Store a new battle, and give its id.

    `picks` are in the order of the battle's ships, and `by_hand` is for each side.
    """
    engagement, ships = opening.engagement, []
    for index, (pick, ship) in enumerate(zip(picks, engagement.ships, strict=True)):
        # A fleet's ship who fights twice over is herself only the first time.
        is_herself = pick.table == SHIPS and pick not in picks[:index]
        ships.append(entrant(engagement.side_of(index), ship, pick.id if is_herself else None))
    journal = opening_journal(ships, opening.position, [by_hand[each["side"]] for each in ships])
    name = name.strip() or " against ".join(engagement.side_name(side)[:55] for side in (0, 1))
    habits = Habits(_last_rolling(campaign), players_side=int(by_hand == (False, True)))
    row = TableBattleRow(
        name=unused_name(clean_name(name), (each.name for each in battles(campaign))),
        key=secrets.token_hex(16),
        day=today(campaign).day,
        terms=_terms(rules, engagement.scenario),
        habits=asdict(habits),
        reached=0,
    )
    with campaign.action("begin a battle") as action:
        connection = action.session.connection()
        insert = TableBattleRow.metadata.tables[TABLE_BATTLES].insert()
        row.id = connection.execute(insert, row.model_dump(exclude={"id"})).lastrowid
        _write_moments(action.session, row.id, journal)
    campaign.changes += 1
    return row.id


def open_sitting(campaign: Campaign, battle_id: int, studied: Battle = None) -> Sitting:
    return finish(reopening(campaign, battle_id, studied))


def reopening(
    campaign: Campaign, battle_id: int, studied: Battle = None
) -> Iterator[Progress[Sitting]]:
    """Read a battle from the file now. The work of opening it may then be done in any thread."""
    moments = "SELECT record FROM table_moment WHERE battle_id = ? ORDER BY number"
    with campaign.reading() as session:
        row = require(session, TableBattleRow, battle_id)
        records = session.connection().exec_driver_sql(moments, (battle_id,)).scalars().all()

    def work() -> Iterator[Progress[Sitting]]:
        try:
            rules, journal = _rules_of(row.terms), Journal(map(json.loads, records), row.reached)
            for ship in journal.state["ships"]:
                check_design({rules.about.id: rules}, ship["design"])
            yield Progress(0.3)
            scenario, rolling = Values(row.terms["scenario"]), Rolling(row.habits["rolling"])
            sitting = Sitting(campaign, row, Game(rules, scenario, journal, rolling, studied))
        except (*_DAMAGE, Refusal) as error:
            reason = str(error) if isinstance(error, Refusal) else "Its record is damaged."
            raise Refusal(f"{row.name} cannot be opened. {reason} A backup may hold it.") from error
        yield Progress(1, sitting)

    return work()


def rename_battle(campaign: Campaign, battle_id: int, name: str) -> None:
    """Rename a battle. Like an input, this is no step for the campaign's undo."""
    with campaign.action("rename a battle") as action:
        action.session.connection().exec_driver_sql(
            "UPDATE table_battle SET name = ? WHERE id = ?", (clean_name(name), battle_id)
        )
    campaign.changes += 1


def delete_battle(campaign: Campaign, battle_id: int) -> None:
    with campaign.action("delete a battle") as action:
        session = action.session
        row = action.about(require(session, TableBattleRow, battle_id))
        action.name = f"delete {row.name}"
        moments = select(TableMomentRow).where(TableMomentRow.battle_id == battle_id)
        for moment in session.exec(moments).all():
            session.delete(moment)
        session.flush()
        session.delete(row)


def _is_over(record: str | None) -> bool:
    """A damaged battle counts as over, so that the Table does not try to open on it."""
    try:
        return ends_the_battle(json.loads(record or ""))
    except _DAMAGE:
        return True


def _last_rolling(campaign: Campaign) -> Rolling:
    """Whose dice were rolled unasked in the latest battle, so that a new one does the same."""
    latest = select(TableBattleRow.habits).order_by(col(TableBattleRow.id).desc()).limit(1)
    with campaign.reading() as session:
        last = (session.exec(latest).first() or {}).get("rolling")
    return next((each for each in Rolling if each == last), Rolling.NOBODYS)


def _write_moments(session: Session, battle_id: int, journal: Journal) -> None:
    run, first = session.connection().exec_driver_sql, journal.stored
    run("DELETE FROM table_moment WHERE battle_id = ? AND number >= ?", (battle_id, first))
    if rows := [
        (battle_id, number, json.dumps(moment.record(), separators=(",", ":")))
        for number, moment in enumerate(journal.moments[first:], first)
    ]:
        run("INSERT INTO table_moment (battle_id, number, record) VALUES (?, ?, ?)", rows)


def _terms(rules: Ruleset, scenario: Values) -> dict[str, Any]:
    catalogue = [
        [table, entry.id, entry.name, dict(entry.values), dict(entry.origins)]
        for table, entries in rules.catalogue.tables.items()
        for entry in entries.values()
    ]
    return {"ruleset": rules.about.id, "catalogue": catalogue, "scenario": dict(scenario)}


def _rules_of(terms: dict[str, Any]) -> Ruleset:
    entries = {}
    for table, entry_id, *entry in terms["catalogue"]:
        key = EntryKey(terms["ruleset"], table, entry_id)
        entries[key] = read_entry(key, *entry)
    return rulebook_of(entries)[terms["ruleset"]]
