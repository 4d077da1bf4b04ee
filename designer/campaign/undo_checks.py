"""What an undo or redo must not do, now that others may have changed the campaign around it.

A step's own rows are compared in `store.row_snapshots`. Here are the rows that it does not touch.
"""

from collections.abc import Callable, Iterator
from typing import Any

from sqlmodel import Session, col, select

from designer.campaign.history import Step, Tie
from designer.campaign.rulebook import catalogues, usage
from designer.model.errors import Refusal
from designer.model.words import id_key
from designer.rules.homebrew import entries_in
from designer.rules.registry import Rulebook
from designer.store.bulk_rows import parsed
from designer.store.json_checks import check_design, check_setup
from designer.store.row_snapshots import Snapshots, apply
from designer.store.tables import ShipRow

_Reading = Callable[[dict[str, Any]], object]

_SAME_RULE = "The rules now have another {}."
#: A table, what no two of its rows may share, and what to say of the other row.
_UNIQUE: tuple[tuple[str, _Reading, str], ...] = (
    ("fleet", lambda row: row["name"].casefold(), "There is now another fleet named {}."),
    (catalogues.CATALOGUE, lambda row: _in_table(row, row["entry_id"]), _SAME_RULE),
    (catalogues.CATALOGUE, lambda row: _in_table(row, row["name"]), _SAME_RULE),
)


class Overtaken(Refusal):
    """A later change, which is not in the history, stands in a step's way for good."""


def travel(session: Session, step: Step, *, backward: bool) -> None:
    """Undo or redo the step, or raise `Overtaken` with the reason."""
    journey = step.snapshots.reversed() if backward else step.snapshots
    try:
        apply(session, journey)
        if fresh := ties_of(session, journey) - step.ties:
            raise Refusal(min(fresh).objection)
        usage.require_nothing_stranded(session, journey)
        _require_parts(session, journey, step.rulebook)
    except Refusal as refusal:
        raise Overtaken(str(refusal)) from None


def ties_of(session: Session, snapshots: Snapshots) -> frozenset[Tie]:
    """The other rows that these changes bear on. One that comes later forbids their undoing."""
    return frozenset((*_namesakes(session, snapshots), *_ships_in_yard(session, snapshots)))


def _namesakes(session: Session, snapshots: Snapshots) -> Iterator[Tie]:
    """Ties to other rows that have a name or id that the step changed.

    Fleets and rules are found by name or id, so no two may share one.
    """
    for table, label, objection in _UNIQUE:
        if labels := _changed_values(snapshots, table, label):
            for row in session.connection().exec_driver_sql(f"SELECT * FROM {table}").mappings():
                if label(dict(row)) in labels and (table, row["id"]) not in snapshots.after:
                    yield Tie(row["id"], objection.format(row["name"]))


def _ships_in_yard(session: Session, snapshots: Snapshots) -> Iterator[Tie]:
    """Ties to the ships in the yard, if the step changed the date.

    The day on which each will be ready was counted from the date at the time.
    """
    if _changed_values(snapshots, "calendar", lambda row: row["day"]):
        in_yard = select(ShipRow.id, ShipRow.ready_day).where(col(ShipRow.ready_day).is_not(None))
        for ship_id, day in session.exec(in_yard):
            if ("ship", ship_id) not in snapshots.after:
                yield Tie(ship_id, f"A ship has since gone into the yard until day {day:,}.")


def _require_parts(session: Session, journey: Snapshots, rules_then: Rulebook) -> None:
    """Refuse to bring back a design whose parts are gone.

    A design that comes back may be built from a rule whose own deletion could not be undone.
    """
    rows = [row for key in journey.changed() if (row := journey.after[key])]
    if rows := [row for row in rows if "design" in row or "setup" in row]:
        rulebook = catalogues.read_rulebook(session)
        if entries_in(rulebook) == entries_in(rules_then):
            return
        try:
            for row in map(parsed, rows):
                if "design" in row:
                    check_design(rulebook, row["design"])
                else:
                    check_setup(rulebook, row["setup"])
        except Refusal as refusal:
            raise Refusal(f"The rules have changed since, and {refusal}.") from None


def _changed_values(snapshots: Snapshots, table: str, read: _Reading) -> set[object]:
    """The old and the new value, of each row in which it differs."""
    found: set[object] = set()
    for key, after in snapshots.after.items():
        if key[0] == table:
            old, new = ({read(row)} if row else set() for row in (snapshots.before[key], after))
            found |= old ^ new
    return found


def _in_table(row: dict[str, Any], label: str) -> tuple[str, str, str]:
    return row["ruleset"], row["table_key"], id_key(label)
