"""Changing ships' condition: after a fight on paper or in the simulator, or by overruling it."""

import hashlib
import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlmodel import Session, select

from designer.campaign.books.bookkeeper import Topic, keeping_books
from designer.campaign.books.calendar import check_day
from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick
from designer.campaign.fleet.fleets import find_ship
from designer.campaign.personnel import missing
from designer.campaign.ship import SHIPS, Ship, Standing, counts_wrecks, within
from designer.campaign.totals import hands_aboard
from designer.model.condition import Losses, Service
from designer.model.design import CAPTAIN, Person
from designer.model.engagement import YIELDING, Engagement, Fate
from designer.model.errors import Refusal
from designer.model.words import clean_name, counted, names_in_words, sentence
from designer.rules import company
from designer.rules.interface import Ruleset
from designer.rules.naming import mount_name
from designer.rules.summary import hull_track_of
from designer.sim.replay import Replay
from designer.store.packing import pack_design
from designer.store.tables import BattleRow


@dataclass(frozen=True)
class Outcome:
    before: Ship
    after: Ship


@dataclass(frozen=True)
class Report:
    """The whole result of one fight. Making it changes nothing."""

    title: str
    outcomes: Sequence[Outcome]
    #: The campaign takes each key once.
    key: str = field(default_factory=lambda: secrets.token_hex(16))
    #: A sentence on the fight as a whole, for the log.
    summary: str = ""
    #: Whom each ship fought, in words, by her id.
    enemies: Mapping[int, str] = field(default_factory=dict)


def outcome(rules: Ruleset, ship: Ship, losses: Losses, standing: Standing) -> Outcome:
    """The ship before and after these losses.

    A ship with no hull left is sunk, whatever else is said of her.
    """
    tracks = rules.upkeep.tracks(ship.design)
    standing = standing if hull_track_of(rules, ship.design).left(losses) else Standing.SUNK
    return Outcome(ship, replace(ship, losses=within(tracks, losses), standing=standing))


def in_danger(rules: Ruleset, result: Outcome) -> list[Person]:
    """The people who may have been killed, because a hand was lost at their post or she sank."""
    before, after = result.before, result.after
    if after.standing is Standing.SUNK and before.standing is not Standing.SUNK:
        return list(before.design.company)
    hands = [t for t in rules.upkeep.tracks(before.design) if t.service is Service.HIRE]
    # A post with no hands of its own is manned from the ship's.
    common = [track for track in hands if not track.mount_id and track.key != CAPTAIN]

    def lost_a_hand(post: str) -> bool:
        own = [track for track in hands if post in (track.mount_id, track.key)]
        return any(t.left(after.losses) < t.left(before.losses) for t in own or common)

    return [person for person in before.design.company if person.post and lost_a_hand(person.post)]


def with_dead(result: Outcome, dead: Sequence[Person]) -> Outcome:
    design = result.before.design
    for person in dead:
        design = company.dismissed(design, person)
    return replace(result, after=replace(result.after, design=design))


def changes(rules: Ruleset, result: Outcome) -> list[str]:
    """What differs, in words: "Captured", "Hull 15 → 7"."""
    before, after = result.before, result.after
    said = [sentence(after.standing_word)] if after.standing != before.standing else []
    said += [f"{person.name} was killed" for person in missing(before.design, after.design)]
    tracks = rules.upkeep.tracks(before.design)
    by_mount: dict[str, list[str]] = {}
    for track in tracks:
        old, new = track.left(before.losses), track.left(after.losses)
        if old == new:
            continue
        if counts_wrecks(track):
            old, new = track.size - old, track.size - new
        if mount := before.design.mount(track.mount_id):
            name = mount_name(rules.catalogue, before.design, mount)
            by_mount.setdefault(name, []).append(f"{track.label.lower()} {old:,} → {new:,}")
        else:
            said.append(f"{track.label} {old:,} → {new:,}")
    said += [f"{name}: {', '.join(parts)}" for name, parts in by_mount.items()]
    if within(tracks, before.losses) != before.losses != after.losses:
        said.append("Losses that the present rules have no room for are forgotten")
    if after.ready_day != before.ready_day:
        said.append(
            "Out of the yard" if after.ready_day is None else f"Ready on day {after.ready_day:,}"
        )
    return said


def simulated_report(
    campaign: Campaign, rules: Ruleset, picks: Sequence[Pick], fought: Replay
) -> Report:
    """Make a report from a simulated battle.

    For the fleet ships among the picks, which are in the order of the battle's ships.
    """
    engagement, ids = fought.engagement, [pick.id for pick in picks if pick.table == SHIPS]
    if not ids:
        raise Refusal("Only library designs fought here. A result is applied to ships of a fleet.")
    if len(set(ids)) < len(ids):
        raise Refusal("One ship fought twice over in this battle, so it cannot be applied.")
    key = _battle_key(picks, fought)
    with campaign.reading() as session:
        _refuse_if_applied(session, key)
    if campaign.rulebook[rules.about.id].catalogue != rules.catalogue:
        raise Refusal("The rules have changed since this battle was fought. Fight it again.")
    outcomes, enemies = [], {}
    ships = zip(picks, engagement.ships, fought.frames[-1].ships, strict=True)
    for number, (pick, start, end) in enumerate(ships):
        if pick.table == SHIPS:
            ship = find_ship(campaign, pick.id)
            if not (ship and ship.afloat and ship.combatant == start):
                raise Refusal(f"{pick.name} has changed since this battle. Fight it again.")
            outcomes.append(outcome(rules, ship, end.losses, standing_after(end.fate)))
            enemies[ship.id] = enemies_of(engagement, engagement.side_of(number))
    length = counted(fought.rounds, rules.about.round_word)
    source = f"simulated fight {fought.number + 1:,} of seed {fought.seed}"
    title = " against ".join(engagement.side_name(side)[:55] for side in (0, 1))
    return Report(title, outcomes, key, f"{fought.verdict} in {length} ({source}).", enemies)


def enemies_of(engagement: Engagement, side: int) -> str:
    others = (n for n in range(len(engagement.ships)) if engagement.side_of(n) != side)
    return names_in_words(map(engagement.ship_name, others))


def apply_report(campaign: Campaign, report: Report) -> None:
    title = clean_name(report.title, "name of the fight")
    with keeping_books(campaign, f"record {title}") as bookkeeper:
        _refuse_if_applied(bookkeeper.session, report.key)
        bookkeeper.session.add(BattleRow(key=report.key, day=bookkeeper.calendar.day))
        for result in report.outcomes:
            bookkeeper.unchanged(result.before)
            bookkeeper.store(result.after)
            text = _log_entry(bookkeeper.rules(result.after.design), title, report, result)
            bookkeeper.log(Topic.BATTLE, text, result.after)


def overrule_condition(campaign: Campaign, result: Outcome, reason: str = "") -> None:
    """Set a ship's condition by hand.

    Bringing her ready day to today or before finishes the yard's work at once.
    """
    with keeping_books(campaign, f"overrule the condition of {result.before.name}") as bookkeeper:
        ship, after = bookkeeper.unchanged(result.before), result.after
        if after.ready_day is not None and check_day(after.ready_day) <= bookkeeper.calendar.day:
            after = replace(after, losses=after.losses_after_work, ready_day=None)
        said = changes(bookkeeper.rules(ship.design), Outcome(ship, after))
        if not said:
            raise Refusal("Nothing has been changed.")
        bookkeeper.store(after)
        bookkeeper.log(Topic.OVERRULED, f"Condition: {'; '.join(said)}. {reason}".strip(), ship)


def standing_after(fate: Fate) -> Standing:
    if fate is Fate.SUNK:
        return Standing.SUNK
    return Standing.CAPTURED if fate in YIELDING else Standing.AFLOAT


def _log_entry(rules: Ruleset, title: str, report: Report, result: Outcome) -> str:
    """What a reader looks for comes first: who won, against whom, and how many fell."""
    before, after = (hands_aboard(rules, s.design, s.losses) for s in (result.before, result.after))
    enemies = report.enemies.get(result.before.id, "")
    said = (
        f"{title}:",
        report.summary,
        f"She fought {enemies}." * (enemies not in title),
        f"She lost {before - after:,} of {counted(before, 'hand')}." * (after < before),
        f"{'; '.join(changes(rules, result)) or 'Unharmed'}.",
    )
    return " ".join(filter(None, said))


def _battle_key(picks: Sequence[Pick], fought: Replay) -> str:
    ships = [
        (
            pick.table,
            pick.id,
            pack_design(replace(ship.design, name="", notes="", gm_notes="")),
            dict(ship.losses),
        )
        for pick, ship in zip(picks, fought.engagement.ships, strict=True)
    ]
    battle = [ships, dict(fought.engagement.scenario), fought.seed, fought.number]
    return hashlib.sha256(json.dumps(battle, sort_keys=True).encode()).hexdigest()


def is_applied(session: Session, key: str) -> bool:
    return bool(session.exec(select(BattleRow.id).where(BattleRow.key == key)).first())


def _refuse_if_applied(session: Session, key: str) -> None:
    if is_applied(session, key):
        raise Refusal("This battle has already been applied. Undo it, or choose another fight.")
