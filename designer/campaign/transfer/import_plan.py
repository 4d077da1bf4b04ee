"""Working out all that an import would do, so that it can be shown first. No database is touched
once the survey is made, so the work can go to another thread."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sqlmodel import select

from designer.campaign.campaign import Campaign
from designer.campaign.rulebook import usage
from designer.campaign.rulebook.consequences import Harm, harm_done
from designer.campaign.ship import within
from designer.campaign.totals import stamp_figures
from designer.campaign.transfer.fleet_changes import FleetChanges, compare_fleets
from designer.campaign.transfer.sameness import KnownDesigns, is_numbered_copy
from designer.campaign.transfer.stored_fleets import StoredFleet, stored_fleets
from designer.exchange.fleet_text import FleetInFile, ShipInFile
from designer.exchange.incoming import Incoming
from designer.exchange.merging import Merger, OnClash, merge, repointed
from designer.model.design import Design
from designer.model.findings import errors_in
from designer.model.words import counted, unused_name
from designer.rules.homebrew import differences, with_homebrew
from designer.rules.interface import Ruleset
from designer.rules.registry import Rulebook
from designer.rules.summary import is_legal
from designer.sim.progress import Progress, part_of
from designer.store.bulk_rows import as_stored
from designer.store.packing import pack_design, unpack_design
from designer.store.row_snapshots import table_of
from designer.store.tables import DesignRow, ShipRow


@dataclass(frozen=True)
class Survey:
    """What a campaign holds. With only a rulebook, it stands for one that is yet to be made."""

    rulebook: Rulebook
    holders: list[usage.Holder] = field(default_factory=list)
    #: The library, packed.
    designs: Sequence[dict[str, Any]] = ()
    fleets: Sequence[StoredFleet] = ()


SKIP = "Skip"


class Item(NamedTuple):
    """One line of the preview."""

    verb: str
    kind: str
    name: str
    detail: str = ""


@dataclass(frozen=True)
class NewFleet:
    record: FleetInFile
    #: For each ship, her row's columns, which are slow to work out for thousands.
    columns: list[dict[str, Any]]


@dataclass(frozen=True)
class FleetUpdate:
    changes: FleetChanges
    #: As in `NewFleet`, for each ship that is changed and for each that is added.
    changed_columns: list[dict[str, Any]]
    added_columns: list[dict[str, Any]]


@dataclass
class ImportPlan:
    before: Rulebook
    after: Rulebook
    merger: Merger
    #: Every design that arrived, under her own name, and those of them that the library gains.
    arrived: list[Design] = field(default_factory=list)
    designs: list[Design] = field(default_factory=list)
    fleets: list[NewFleet] = field(default_factory=list)
    updates: list[FleetUpdate] = field(default_factory=list)
    #: The names of the campaign's fleets that a file gives otherwise, whether updated or not.
    updatable: list[str] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    harm: list[Harm] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        return bool(self.merger.stored or self.designs or self.fleets or self.updates)


def survey(campaign: Campaign) -> Survey:
    with campaign.reading() as session:
        designs = [dict(packed) for packed in session.exec(select(DesignRow.design))]
        return Survey(campaign.rulebook, usage.holders(session), designs, stored_fleets(session))


def plan_import(
    held: Survey, arrivals: Sequence[Incoming], on_clash: OnClash, update_fleets: bool = False
) -> Iterator[Progress[ImportPlan]]:
    """Work out what an import would add and change.

    What the campaign has already is skipped. A fleet that differs from the campaign's of that name
    is added beside it, unless `update_fleets` is set.
    """
    merger = merge(held.rulebook, arrivals, on_clash)
    plan = ImportPlan(held.rulebook, with_homebrew(held.rulebook, merger.stored), merger)
    library = held.designs if any(incoming.design for incoming in arrivals) else ()
    known = KnownDesigns(plan.after, map(unpack_design, library))
    seen: list[FleetInFile] = []
    for number, incoming in enumerate(arrivals):
        if incoming.design:
            _plan_design(plan, known, repointed(incoming.design, incoming, merger))
            yield Progress(number / len(arrivals), text="Checking the designs…")
        if incoming.fleet:
            ships = [
                replace(ship, design=repointed(ship.design, incoming, merger))
                for ship in incoming.fleet.ships
            ]
            fleet = replace(incoming.fleet, ships=ships)
            if fleet in seen:
                plan.items.append(Item(SKIP, "Fleet", fleet.name, "It is in this import twice."))
            else:
                yield from _plan_fleet(plan, held, fleet, update_fleets)
            seen.append(fleet)
    plan.items += [
        Item("Ignore", "Spreadsheet", *part) for each in arrivals for part in each.ignored
    ]
    plan.items += _rule_items(plan)
    replaced = [key for key in merger.stored if key in merger.clashes]
    checking = harm_done(usage.concerned(held.holders, replaced), plan.before, plan.after)
    plan.harm = (yield from part_of(checking, 0, 1)) or []
    yield Progress(1, plan)


def _plan_design(plan: ImportPlan, known: KnownDesigns, design: Design) -> None:
    rules = plan.after[design.ruleset]
    kind = f"{rules.about.name} design"
    plan.arrived.append(design)
    if twin := known.twin_of(design):
        plan.items.append(Item(SKIP, kind, design.name, _already("library", design.name, twin)))
        return
    plan.designs.append(replace(design, name=unused_name(design.name, known.names)))
    known.add(plan.designs[-1])
    errors = errors_in(rules.fitting.problems(design))
    details = (
        f"{rules.catalogue.hulls[design.hull].name}, {counted(len(design.mounts), 'weapon')}.",
        _renaming(design.name, plan.designs[-1].name),
        f"Illegal: {errors[0].message}" if errors else "",
    )
    plan.items.append(Item("Add", kind, design.name, _joined(details)))


def _plan_fleet(
    plan: ImportPlan, held: Survey, fleet: FleetInFile, update: bool
) -> Iterator[Progress[ImportPlan]]:
    namesake = next((f for f in held.fleets if f.name.casefold() == fleet.name.casefold()), None)
    if namesake is None:
        yield from _plan_new_fleet(plan, held, fleet)
        return
    changes = yield from _compared(plan, namesake, fleet)
    twin = None if changes.changes_anything else namesake
    if twin is None and namesake.name not in plan.updatable:
        plan.updatable.append(namesake.name)
        if update:
            yield from _plan_update(plan, changes)
            return
    for copy in held.fleets:
        if twin is None and is_numbered_copy(copy.name, fleet.name):
            twin = None if (yield from _compared(plan, copy, fleet)).changes_anything else copy
    if twin:
        detail = _already("campaign", fleet.name, twin.name)
        plan.items.append(Item(SKIP, "Fleet", fleet.name, detail))
    else:
        yield from _plan_new_fleet(plan, held, fleet)


def _compared(
    plan: ImportPlan, stored: StoredFleet, fleet: FleetInFile
) -> Generator[Progress[ImportPlan], None, FleetChanges]:
    changes = yield from part_of(compare_fleets(plan.after, stored, fleet), 0, 1)
    assert changes
    return changes


def _plan_update(plan: ImportPlan, changes: FleetChanges) -> Iterator[Progress[ImportPlan]]:
    name = changes.before.name
    changed = yield from _columns(plan, name, [ship.record for ship in changes.changed])
    added = yield from _columns(plan, name, changes.added)
    plan.updates.append(FleetUpdate(changes, changed, added))
    kind = f"Ship of {name}"
    plan.items.append(Item("Update", "Fleet", name, changes.summary))
    for removed in changes.removed.values():
        plan.items.append(Item("Remove", kind, removed, "She is not in the file."))
    for ship in changes.changed:
        draft = "Her refit draft is discarded." if ship.drops_draft else ""
        details = (f"From the file: {', '.join(ship.aspects)}.", draft)
        plan.items.append(Item("Update", kind, ship.record.design.name, _joined(details)))
    for new in changes.added:
        plan.items.append(Item("Add", kind, new.design.name, f"Built to {new.class_name}."))


def _columns(
    plan: ImportPlan, fleet_name: str, ships: Sequence[ShipInFile]
) -> Generator[Progress[ImportPlan], None, list[dict[str, Any]]]:
    columns = []
    for number, ship in enumerate(ships):
        columns.append(_ship_columns(plan.after[ship.design.ruleset], ship))
        if number % 50 == 0:
            yield Progress(number / len(ships), text=f"Reading {fleet_name}…")
    return columns


def _plan_new_fleet(
    plan: ImportPlan, held: Survey, fleet: FleetInFile
) -> Iterator[Progress[ImportPlan]]:
    columns, illegal = (yield from _columns(plan, fleet.name, fleet.ships)), 0
    for number, ship in enumerate(fleet.ships):
        illegal += not is_legal(plan.after[ship.design.ruleset], ship.design)
        if number % 50 == 0:
            yield Progress(number / len(fleet.ships), text=f"Checking {fleet.name}…")
    taken = (*(each.name for each in held.fleets), *(each.record.name for each in plan.fleets))
    name = unused_name(fleet.name, taken)
    plan.fleets.append(NewFleet(replace(fleet, name=name), columns))
    damaged = sum(bool(ship.losses) for ship in fleet.ships)
    counts = ((damaged, "with damage"), (illegal, "illegal"))
    remarks = ", ".join(f"{count:,} {what}" for count, what in counts if count)
    details = (
        counted(len(fleet.ships), "ship") + f": {remarks}" * bool(remarks) + ".",
        _renaming(fleet.name, name),
    )
    plan.items.append(Item("Add", "Fleet", fleet.name, _joined(details)))


def _ship_columns(rules: Ruleset, ship: ShipInFile) -> dict[str, Any]:
    design = ship.design
    tracks = rules.upkeep.tracks(design) if ship.losses else []
    row = ShipRow(
        fleet_id=0,
        design=pack_design(design),
        class_name=ship.class_name,
        notes=ship.notes,
        gm_notes=ship.gm_notes,
        standing=ship.standing,
        losses=within(tracks, ship.losses),
        work=within(tracks, ship.work),
    )
    stamp_figures(rules, row, design)
    return as_stored(table_of(ShipRow), row.model_dump(exclude={"id", "fleet_id", "ready_day"}))


def _rule_items(plan: ImportPlan) -> Iterator[Item]:
    merger = plan.merger
    for key, theirs in merger.clashes.items():
        mine = key.siblings(plan.before)[key.id]
        change = differences(key, mine, theirs)
        if key in merger.stored:
            yield Item("Replace", key.table_name, mine.name, change)
        elif merger.new_ids.get(key, key.id) != key.id:
            twin = key.siblings(plan.after)[merger.new_ids[key]]
            yield Item("Keep both", key.table_name, mine.name, f"Theirs is {twin.name}: {change}")
        else:
            yield Item("Keep mine", key.table_name, mine.name, f"Not taken: {change}")
    twins = {key._replace(id=new_id) for key, new_id in merger.new_ids.items()}
    for key, entry in merger.stored.items():
        if key not in merger.clashes and key not in twins:
            shown = (
                (each.label, each.show(entry.values[each.key])) for each in key.declared.fields
            )
            values = (f"{label} {value}" for label, value in shown if value)
            yield Item("Add", key.table_name, entry.name, "; ".join(values))


def _already(where: str, wanted: str, twin: str) -> str:
    return f"The same is in the {where} already{'' if twin == wanted else f', as {twin}'}."


def _renaming(wanted: str, given: str) -> str:
    return "" if given == wanted else f"That name is taken, so this one will be {given}."


def _joined(sentences: Sequence[str]) -> str:
    return " ".join(filter(None, sentences))
