"""A whole fleet, with the condition of each ship, as the TOML of a `.fleet.toml` file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from designer.exchange.design_text import design_from_keys, keys_toml, own_keys
from designer.exchange.homebrew_text import homebrew_toml
from designer.exchange.punctuation import plain
from designer.exchange.toml_text import (
    FORMAT,
    MAX_SHIPS,
    check_ship_count,
    notes_at,
    table_at,
    text_at,
    within,
)
from designer.model.condition import Losses, Track
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind, match_keys, read_fields
from designer.model.words import id_key, quoted
from designer.rules.common import choice
from designer.rules.homebrew import homebrew_for
from designer.rules.interface import Ruleset
from designer.rules.registry import Rulebook

FLEET_SUFFIX = ".fleet.toml"

_STANDING = choice("standing", "", {each: each for each in ("afloat", "captured", "sunk")})
_DAYS = Field("days_in_yard", "", most=10**8)
_PAYS_WAGES = Field("pays_wages", "", Kind.FLAG)
_FLEET_KEYS = ("format", "fleet", "notes", "gm_notes", "pays_wages", "treasury", "ships")
_SHIP_KEYS = ("class", "ship_notes", "ship_gm_notes", _STANDING.key, _DAYS.key, "lost", "mending")


@dataclass(frozen=True)
class ShipInFile:
    design: Design
    class_name: str
    notes: str
    standing: str
    losses: Losses
    #: None unless she is in the yard. Campaigns share no calendar, so it is not a date.
    days_in_yard: int | None
    work: Losses
    #: Those on the ship herself, as against her design.
    gm_notes: str = ""


@dataclass(frozen=True)
class FleetInFile:
    name: str
    notes: str
    pays_wages: bool
    #: Hundredths, by currency.
    treasury: Mapping[str, int]
    ships: Sequence[ShipInFile]
    gm_notes: str = ""


def fleet_sections(
    rulebook: Rulebook, fleet: FleetInFile, *, gm_notes: bool = False
) -> Iterator[str]:
    """The file's text, a ship at a time. The game master's notes are left out unless asked for."""
    if len(fleet.ships) > MAX_SHIPS:
        raise Refusal(f"A fleet file holds at most {MAX_SHIPS:,} ships. Split {fleet.name} first.")
    treasury = {currency: held / 100 for currency, held in fleet.treasury.items() if held}
    head = {"format": FORMAT, "fleet": fleet.name, "pays_wages": fleet.pays_wages}
    secret = fleet.gm_notes if gm_notes else ""
    yield keys_toml(head | _if_any(notes=fleet.notes, gm_notes=secret, treasury=treasury))
    for ship in fleet.ships:
        keys = _ship_keys(rulebook[ship.design.ruleset], ship, gm_notes)
        yield f"\n[[ships]]\n{keys_toml(keys)}"
    yield homebrew_toml(homebrew_for(rulebook, (ship.design for ship in fleet.ships)))


def is_fleet(raw: Mapping[str, object]) -> bool:
    return any(id_key(key) in ("fleet", "ships") for key in raw)


def fleet_from_keys(raw: Mapping[str, object], rulebook: Rulebook) -> FleetInFile:
    if "fleet" not in map(id_key, raw):
        raise Refusal(
            "The key 'fleet' is missing. Give the fleet's name on the first line, above every "
            '[[ships]]: fleet = "Home Squadron".'
        )
    keys = match_keys(raw, _FLEET_KEYS)
    listed = keys.get("ships", [])
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise Refusal("ships: each ship must stand under a heading [[ships]].")
    check_ship_count(len(listed))
    ships = []
    for number, each in enumerate(listed, start=1):
        with within(f"ship {number}" + (f", {quoted(each['name'])}" if "name" in each else "")):
            ships.append(_ship(each, rulebook))
    pays_wages = bool(_PAYS_WAGES.read(keys.get("pays_wages", True)))
    treasury = _treasury(table_at(keys, "treasury"), rulebook)
    name, secret = text_at(keys, "fleet"), notes_at(keys, "gm_notes")
    return FleetInFile(name, notes_at(keys), pays_wages, treasury, ships, secret)


def _treasury(raw: Mapping[str, object], rulebook: Rulebook) -> dict[str, int]:
    currencies = {rules.about.currency for rules in rulebook.values()}
    fields = (Field(each, "", Kind.NUMBER, least=-(10**12), most=10**12) for each in currencies)
    with within("treasury"):
        held = read_fields(raw, fields, "currency")
    return {currency: round(Decimal(str(amount)) * 100) for currency, amount in held.items()}


def _ship_keys(rules: Ruleset, ship: ShipInFile, gm_notes: bool) -> dict[str, Any]:
    tracks = _tracks(rules, ship.design) if ship.losses else {}

    def named(points: Losses) -> dict[str, int]:
        return {name: min(t.size, points[t.key]) for name, t in tracks.items() if t.key in points}

    return {
        **own_keys(rules, ship.design, gm_notes=gm_notes),
        "class": ship.class_name,
        _STANDING.key: ship.standing,
        **({} if ship.days_in_yard is None else {_DAYS.key: ship.days_in_yard}),
        **_if_any(ship_notes=ship.notes, ship_gm_notes=ship.gm_notes if gm_notes else ""),
        **_if_any(lost=named(ship.losses), mending=named(ship.work)),
    }


def _ship(raw: Mapping[str, object], rulebook: Rulebook) -> ShipInFile:
    own_spellings = {id_key(key) for key in _SHIP_KEYS}
    own = {key: value for key, value in raw.items() if id_key(key) in own_spellings}
    keys = match_keys(own, _SHIP_KEYS)
    design = design_from_keys({key: raw[key] for key in raw if key not in own}, rulebook)
    lost, in_repair = table_at(keys, "lost"), table_at(keys, "mending")
    tracks = _tracks(rulebook[design.ruleset], design) if lost or in_repair else {}
    standing = str(_STANDING.read(keys.get(_STANDING.key, _STANDING.default)))
    days = int(_DAYS.read(keys[_DAYS.key])) if _DAYS.key in keys else None
    losses, work = _points("lost", lost, tracks), _points("mending", in_repair, tracks)
    if days is not None and standing != _STANDING.default:
        raise Refusal(f"{_DAYS.key}: a ship that is {standing} cannot be in the yard.")
    if work and days is None:
        raise Refusal(f"mending: say how long it will take, with {_DAYS.key}.")
    if any(points > losses.get(key, 0) for key, points in work.items()):
        raise Refusal("mending: the yard cannot put right more than she has lost.")
    built_to, notes = text_at(keys, "class", design.name), notes_at(keys, "ship_notes")
    secret = notes_at(keys, "ship_gm_notes")
    return ShipInFile(design, built_to, notes, standing, losses, days, work, secret)


def _tracks(rules: Ruleset, design: Design) -> dict[str, Track]:
    """Her tracks by names such as "port-2-shot", since a mount's id is its campaign's own."""

    def name(track: Track) -> str:
        mount = design.mount(track.mount_id)
        if mount is None:
            return track.key
        number = design.at(mount.position).index(mount) + 1
        return f"{mount.position}-{number}-{track.key.removeprefix(f'{mount.id}.')}"

    return {name(track): track for track in rules.upkeep.tracks(design)}


def _points(where: str, raw: Mapping[str, object], tracks: Mapping[str, Track]) -> Losses:
    if not raw:
        return {}
    with within(where):
        typed = {plain(name): points for name, points in raw.items()}
        read = read_fields(typed, (Field(n, "", most=t.size) for n, t in tracks.items()), "track")
    return {tracks[name].key: int(points) for name, points in read.items() if points}


def _if_any(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}
