"""Whatever arrives as text, be it a design, a fleet or a rule pack, with the homebrew in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from designer.exchange.design_text import design_from_keys
from designer.exchange.fleet_text import FleetInFile, fleet_from_keys, is_fleet
from designer.exchange.homebrew_text import HOMEBREW, is_pack, read_homebrew
from designer.exchange.toml_text import check_format, read_toml, within
from designer.model.catalogue import Entry
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.words import id_key
from designer.rules.homebrew import EntryKey, Homebrew, alike, differences, relied_on, with_homebrew
from designer.rules.registry import Rulebook

#: Where it came from, to name in a refusal, and its keys.
Document = tuple[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Incoming:
    """What one file or paste holds. With no design and no fleet, it is a rule pack."""

    source: str
    homebrew: Homebrew
    design: Design | None = None
    fleet: FleetInFile | None = None
    #: Each row or column of a spreadsheet that was passed over, and why.
    ignored: Sequence[tuple[str, str]] = ()


def read_incoming(paths: Sequence[Path], rulebook: Rulebook) -> list[Incoming]:
    """Read designs, fleets and rule packs from files.

    What a file holds decides what it is, whatever it is called.
    """
    return parse_incoming([(str(path), read_toml(path)) for path in paths], rulebook)


def parse_incoming(documents: Sequence[Document], rulebook: Rulebook) -> list[Incoming]:
    """Find the designs, fleets and rule packs in documents.

    All the homebrew is read first, so a design may lean on a pack that comes with it.
    """
    packs: list[Incoming] = []
    for source, raw in documents:
        with within(source):
            check_format(raw)
            sections = [value for key, value in raw.items() if id_key(key) == HOMEBREW]
            if len(sections) > 1:
                raise Refusal(f"The key '{HOMEBREW}' is spelt in two ways.")
            homebrew = read_homebrew(sections[0], rulebook) if sections else {}
        require_agreement(packs, Incoming(source, homebrew))
        packs.append(Incoming(source, homebrew))
        rulebook = with_homebrew(rulebook, homebrew)
    return [_filled(pack, raw, rulebook) for pack, (_, raw) in zip(packs, documents, strict=True)]


def all_homebrew(arrivals: Sequence[Incoming]) -> Homebrew:
    return {key: entry for incoming in arrivals for key, entry in incoming.homebrew.items()}


def read_incoming_designs(paths: Sequence[Path], rulebook: Rulebook) -> list[Incoming]:
    arrivals = read_incoming(paths, rulebook)
    for incoming in arrivals:
        if not incoming.design:
            raise Refusal(f"{incoming.source} is a rule pack or a fleet, not a design.")
    return arrivals


def read_designs(
    paths: Sequence[Path], rulebook: Rulebook, owner: str = ""
) -> tuple[Rulebook, list[Design]]:
    """The designs, and one rulebook that serves them all."""
    arrivals = read_incoming_designs(paths, rulebook)
    designs = [incoming.design for incoming in arrivals if incoming.design]
    return rulebook_serving(arrivals, rulebook, owner), designs


def rulebook_serving(arrivals: Sequence[Incoming], rulebook: Rulebook, owner: str = "") -> Rulebook:
    """The rulebook with the files' homebrew. If it has an `owner`, no file may contradict it; else
    a file may, unless a design in another file relies on that entry."""
    merged = with_homebrew(rulebook, all_homebrew(arrivals))
    for incoming in arrivals:
        designs = [ship.design for ship in incoming.fleet.ships] if incoming.fleet else []
        designs += [incoming.design] if incoming.design else []
        relied = {key for design in designs for key in relied_on(merged, design)}
        fixed = incoming.homebrew if owner else relied - set(incoming.homebrew)
        in_force = {key: entry for key in fixed if (entry := key.find(rulebook))}
        require_agreement(arrivals, Incoming(owner or incoming.source, in_force))
    return merged


def clash(key: EntryKey, one: tuple[str, Entry], other: tuple[str, Entry]) -> str:
    """Say how two definitions of one entry differ.

    Each definition comes with the name of whatever gives it.
    """
    return (
        f"Two definitions of '{key.id}' ({key.table_name}) clash. From {one[0]} to {other[0]}: "
        f"{differences(key, one[1], other[1])}."
    )


def require_agreement(arrivals: Sequence[Incoming], other: Incoming) -> None:
    for incoming in arrivals:
        for key, entry in other.homebrew.items():
            if key in incoming.homebrew and not alike(incoming.homebrew[key], entry):
                reason = clash(
                    key, (other.source, entry), (incoming.source, incoming.homebrew[key])
                )
                raise Refusal(f"{reason} Make them agree, or give one of them another id.")


def _filled(pack: Incoming, raw: Mapping[str, Any], rulebook: Rulebook) -> Incoming:
    rest = {key: value for key, value in raw.items() if id_key(key) != HOMEBREW}
    if pack.homebrew and is_pack(raw):
        return pack
    with within(pack.source):
        if is_fleet(rest):
            return Incoming(pack.source, pack.homebrew, fleet=fleet_from_keys(rest, rulebook))
        return Incoming(pack.source, pack.homebrew, design_from_keys(rest, rulebook))
