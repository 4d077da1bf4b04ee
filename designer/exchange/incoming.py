"""Whatever arrives as text, be it a design, a fleet or a rule pack, with the homebrew in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from designer.exchange.design_text import design_from_keys
from designer.exchange.fleet_text import FleetRecord, fleet_from_keys, is_fleet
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
class Parcel:
    """With no design and no fleet, it is a rule pack."""

    source: str
    homebrew: Homebrew
    design: Design | None = None
    fleet: FleetRecord | None = None


def read_parcels(paths: Sequence[Path], rulebook: Rulebook) -> list[Parcel]:
    """What a file holds decides what it is, whatever it is called."""
    return open_parcels([(str(path), read_toml(path)) for path in paths], rulebook)


def open_parcels(documents: Sequence[Document], rulebook: Rulebook) -> list[Parcel]:
    """All the homebrew is read first, so a design may lean on a pack that comes with it."""
    packs: list[Parcel] = []
    for source, raw in documents:
        with within(source):
            check_format(raw)
            sections = [value for key, value in raw.items() if id_key(key) == HOMEBREW]
            if len(sections) > 1:
                raise Refusal(f"The key '{HOMEBREW}' is spelt in two ways.")
            homebrew = read_homebrew(sections[0], rulebook) if sections else {}
        _require_agreement(packs, Parcel(source, homebrew))
        packs.append(Parcel(source, homebrew))
        rulebook = with_homebrew(rulebook, homebrew)
    return [_filled(pack, raw, rulebook) for pack, (_, raw) in zip(packs, documents, strict=True)]


def all_homebrew(parcels: Sequence[Parcel]) -> Homebrew:
    return {key: entry for parcel in parcels for key, entry in parcel.homebrew.items()}


def read_design_parcels(paths: Sequence[Path], rulebook: Rulebook) -> list[Parcel]:
    parcels = read_parcels(paths, rulebook)
    for parcel in parcels:
        if not parcel.design:
            raise Refusal(f"{parcel.source} is a rule pack or a fleet, not a design.")
    return parcels


def read_designs(
    paths: Sequence[Path], rulebook: Rulebook, owner: str = ""
) -> tuple[Rulebook, list[Design]]:
    """The designs, and one rulebook that serves them all. If the rulebook has an `owner`, no file
    may contradict it; else a file may, unless another file's design relies on that entry."""
    parcels = read_design_parcels(paths, rulebook)
    merged = with_homebrew(rulebook, all_homebrew(parcels))
    for parcel in parcels:
        assert parcel.design
        fixed = (
            parcel.homebrew if owner else relied_on(merged, parcel.design) - set(parcel.homebrew)
        )
        in_force = {key: entry for key in fixed if (entry := key.find(rulebook))}
        _require_agreement(parcels, Parcel(owner or parcel.source, in_force))
    return merged, [parcel.design for parcel in parcels if parcel.design]


def clash(key: EntryKey, one: tuple[str, Entry], other: tuple[str, Entry]) -> str:
    """Each definition comes with the name of whatever gives it."""
    return (
        f"Two definitions of '{key.id}' ({key.shelf}) clash. From {one[0]} to {other[0]}: "
        f"{differences(key, one[1], other[1])}."
    )


def _require_agreement(parcels: Sequence[Parcel], other: Parcel) -> None:
    for parcel in parcels:
        for key, entry in other.homebrew.items():
            if key in parcel.homebrew and not alike(parcel.homebrew[key], entry):
                reason = clash(key, (other.source, entry), (parcel.source, parcel.homebrew[key]))
                raise Refusal(f"{reason} Make them agree, or give one of them another id.")


def _filled(pack: Parcel, raw: Mapping[str, Any], rulebook: Rulebook) -> Parcel:
    rest = {key: value for key, value in raw.items() if id_key(key) != HOMEBREW}
    if pack.homebrew and is_pack(raw):
        return pack
    with within(pack.source):
        if is_fleet(rest):
            return Parcel(pack.source, pack.homebrew, fleet=fleet_from_keys(rest, rulebook))
        return Parcel(pack.source, pack.homebrew, design_from_keys(rest, rulebook))
