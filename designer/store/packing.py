"""Designs and catalogue entries as the JSON that rows hold. It needs no catalogue to read back."""

from typing import Any

from designer.model.catalogue import Entry
from designer.model.design import Design, Mount, Person
from designer.model.values import Values
from designer.rules.company import with_mounts_people
from designer.rules.registry import RULESETS
from designer.store.tables import CatalogueRow


def pack_design(design: Design) -> dict[str, Any]:
    company = [
        {"name": each.name, "figures": dict(each.figures), "post": each.post, "player": each.player}
        for each in design.company
    ]
    return {
        "name": design.name,
        "ruleset": design.ruleset,
        "hull": design.hull,
        "notes": design.notes,
        **({"gm_notes": design.gm_notes} if design.gm_notes else {}),
        "settings": dict(design.settings),
        "mounts": [
            {
                "id": mount.id,
                "weapon": mount.weapon,
                "position": mount.position,
                "slot": mount.slot,
                "settings": dict(mount.settings),
            }
            for mount in design.mounts
        ],
        **({"company": company} if company else {}),
    }


def unpack_design(packed: dict[str, Any]) -> Design:
    mounts = tuple(
        Mount(each["weapon"], each["position"], each["slot"], Values(each["settings"]), each["id"])
        for each in packed["mounts"]
    )
    company = tuple(
        Person(each["name"], Values(each["figures"]), each["post"], each["player"])
        for each in packed.get("company", ())
    )
    design = Design(
        packed["name"],
        packed["ruleset"],
        packed["hull"],
        Values(packed["settings"]),
        mounts,
        packed["notes"],
        packed.get("gm_notes", ""),
        company,
    )
    # A row from an older campaign names its people on their mounts.
    return with_mounts_people(RULESETS[design.ruleset].about.people, design)


def entry_row(ruleset: str, table: str, entry: Entry) -> CatalogueRow:
    return CatalogueRow(
        ruleset=ruleset,
        table_key=table,
        entry_id=entry.id,
        name=entry.name,
        numbers=dict(entry.values),
        origins={key: origin.value for key, origin in entry.origins.items()},
    )
