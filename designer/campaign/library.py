"""The campaign's library of designs."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from sqlmodel import Session, String, cast, col, select

from designer.campaign.campaign import Campaign, require
from designer.model.collation import sort_key
from designer.model.design import Design
from designer.model.words import counted, unused_name
from designer.store.packing import pack_design, unpack_design
from designer.store.tables import DesignRow

DESIGNS = str(DesignRow.__tablename__)


def designs(campaign: Campaign) -> dict[int, Design]:
    """The library's designs by id, in the order of their names."""
    with campaign.reading() as session:
        return designs_in(session)


def designs_in(session: Session) -> dict[int, Design]:
    rows = session.exec(select(DesignRow.id, cast(col(DesignRow.design), String)))
    found = sorted(((*_read(text), row_id) for row_id, text in rows), key=itemgetter(0, 2))
    return {row_id: design for _, design, row_id in found}


@lru_cache(maxsize=8192)
def _read(text: str) -> tuple[tuple[str, str], Design]:
    """A design and what sorts it. The library is read after every edit, which changes only one."""
    design = unpack_design(json.loads(text))
    return sort_key(design.name), design


def design_row(session: Session, design: Design) -> DesignRow:
    """A row for the design, numbered if its name is taken: nothing is ever overwritten."""
    name = unused_name(design.name, (other.name for other in designs_in(session).values()))
    return DesignRow(design=pack_design(replace(design, name=name)))


def add_design(campaign: Campaign, design: Design, verb: str = "add") -> int:
    with campaign.action(f"{verb} {design.name}") as action:
        return action.about(action.add(design_row(action.session, design))).id


def duplicate_designs(campaign: Campaign, design_ids: Sequence[int]) -> list[int]:
    with campaign.action("duplicate designs") as action:
        models = [require(action.session, DesignRow, each) for each in design_ids]
        action.name = f"duplicate {_in_words(models)}"
        taken, made = [each.name for each in designs_in(action.session).values()], []
        for model in models:
            taken.append(unused_name(model.design["name"], taken))
            made.append(action.add(DesignRow(design=model.design | {"name": taken[-1]})))
        action.about(made[0])
        return [row.id for row in made]


def update_design(
    campaign: Campaign, design_id: int, design: Design, what: str, run_key: object = None
) -> None:
    with campaign.action(what, None if run_key is None else (design_id, run_key)) as action:
        action.about(require(action.session, DesignRow, design_id)).design = pack_design(design)


def delete_design(campaign: Campaign, *design_ids: int) -> None:
    """Delete designs from the library, in one undo step."""
    with campaign.action("delete designs") as action:
        rows = [require(action.session, DesignRow, each) for each in design_ids]
        action.name = f"delete {_in_words(rows)}"
        action.about(rows[0])
        for row in rows:
            action.session.delete(row)


def _in_words(rows: Sequence[DesignRow]) -> str:
    return str(rows[0].design["name"]) if len(rows) == 1 else counted(len(rows), "design")
