"""Working out all that an import would do, so that it can be shown first. No database is touched
once the survey is made, so the work can go to another thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sqlmodel import select

from designer.campaign import usage
from designer.campaign.campaign import Campaign
from designer.campaign.consequences import Harm, harm_done
from designer.campaign.muster import stamp_figures
from designer.campaign.ship import within
from designer.exchange.fleet_text import FleetRecord, ShipRecord
from designer.exchange.merging import Merger, OnClash, merge, repointed
from designer.exchange.parcels import Parcel
from designer.model.design import Design
from designer.model.findings import errors_in
from designer.model.words import counted, unused_name
from designer.rules.homebrew import differences, with_homebrew
from designer.rules.interface import Ruleset
from designer.rules.registry import Rulebook
from designer.rules.summary import is_legal
from designer.sim.progress import Progress, part_of
from designer.store.packing import pack_design
from designer.store.tables import DesignRow, FleetRow, ShipRow


@dataclass(frozen=True)
class Survey:
    """What a campaign holds. With only a rulebook, it stands for one that is yet to be made."""

    rulebook: Rulebook
    holders: list[usage.Holder] = field(default_factory=list)
    design_names: Sequence[str] = ()
    fleet_names: Sequence[str] = ()


class Item(NamedTuple):
    """One line of the preview."""

    verb: str
    kind: str
    name: str
    detail: str = ""


@dataclass(frozen=True)
class NewFleet:
    record: FleetRecord
    #: For each ship, her row's columns, which are slow to work out for thousands.
    columns: list[dict[str, Any]]


@dataclass
class Plan:
    before: Rulebook
    after: Rulebook
    merger: Merger
    designs: list[Design] = field(default_factory=list)
    fleets: list[NewFleet] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    harm: list[Harm] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        return bool(self.merger.stored or self.designs or self.fleets)


def survey(campaign: Campaign) -> Survey:
    with campaign.reading() as session:
        designs = [packed["name"] for packed in session.exec(select(DesignRow.design))]
        fleets = session.exec(select(FleetRow.name)).all()
        return Survey(campaign.rulebook, usage.holders(session), designs, fleets)


def plan_import(
    held: Survey, parcels: Sequence[Parcel], on_clash: OnClash
) -> Iterator[Progress[Plan]]:
    merger = merge(held.rulebook, parcels, on_clash)
    plan = Plan(held.rulebook, with_homebrew(held.rulebook, merger.stored), merger)
    for parcel in parcels:
        if parcel.design:
            _plan_design(plan, held, repointed(parcel.design, parcel, merger))
        if parcel.fleet:
            yield from _plan_fleet(plan, held, parcel, parcel.fleet)
    plan.items += _rule_items(plan)
    replaced = [key for key in merger.stored if key in merger.clashes]
    checking = harm_done(usage.concerned(held.holders, replaced), plan.before, plan.after)
    plan.harm = (yield from part_of(checking, 0, 1)) or []
    yield Progress(1, plan)


def _plan_design(plan: Plan, held: Survey, design: Design) -> None:
    rules = plan.after[design.ruleset]
    taken = (*held.design_names, *(each.name for each in plan.designs))
    plan.designs.append(replace(design, name=unused_name(design.name, taken)))
    errors = errors_in(rules.fitting.problems(design))
    details = (
        f"{rules.catalogue.hulls[design.hull].name}, {counted(len(design.mounts), 'weapon')}.",
        _renaming(design.name, plan.designs[-1].name),
        f"Illegal: {errors[0].message}" if errors else "",
    )
    plan.items.append(Item("Add", f"{rules.about.name} design", design.name, _joined(details)))


def _plan_fleet(
    plan: Plan, held: Survey, parcel: Parcel, fleet: FleetRecord
) -> Iterator[Progress[Plan]]:
    columns, illegal = [], 0
    for number, ship in enumerate(fleet.ships):
        design = repointed(ship.design, parcel, plan.merger)
        rules = plan.after[design.ruleset]
        columns.append(_ship_columns(rules, ship, design))
        illegal += not is_legal(rules, design)
        if number % 50 == 0:
            yield Progress(number / len(fleet.ships), text=f"Checking {fleet.name}…")
    name = unused_name(fleet.name, (*held.fleet_names, *(each.record.name for each in plan.fleets)))
    plan.fleets.append(NewFleet(replace(fleet, name=name), columns))
    damaged = sum(bool(ship.losses) for ship in fleet.ships)
    details = (
        f"{counted(len(fleet.ships), 'ship')}: {damaged:,} with damage, {illegal:,} illegal.",
        _renaming(fleet.name, name),
    )
    plan.items.append(Item("Add", "Fleet", fleet.name, _joined(details)))


def _ship_columns(rules: Ruleset, ship: ShipRecord, design: Design) -> dict[str, Any]:
    tracks = rules.upkeep.tracks(design) if ship.losses else []
    row = ShipRow(
        fleet_id=0,
        design=pack_design(design),
        class_name=ship.class_name,
        notes=ship.notes,
        standing=ship.standing,
        losses=within(tracks, ship.losses),
        work=within(tracks, ship.work),
    )
    stamp_figures(rules, row, design)
    return row.model_dump(exclude={"id", "fleet_id", "ready_day"})


def _rule_items(plan: Plan) -> Iterator[Item]:
    merger = plan.merger
    for key, theirs in merger.clashes.items():
        mine = key.siblings(plan.before)[key.id]
        change = differences(key, mine, theirs)
        if key in merger.stored:
            yield Item("Replace", key.shelf, mine.name, change)
        elif merger.new_ids.get(key, key.id) != key.id:
            twin = key.siblings(plan.after)[merger.new_ids[key]]
            yield Item("Keep both", key.shelf, mine.name, f"Theirs is {twin.name}: {change}")
        else:
            yield Item("Keep mine", key.shelf, mine.name, f"Not taken: {change}")
    twins = {key._replace(id=new_id) for key, new_id in merger.new_ids.items()}
    for key, entry in merger.stored.items():
        if key not in merger.clashes and key not in twins:
            values = (f"{f.label} {f.show(entry.values[f.key])}" for f in key.declared.fields)
            yield Item("Add", key.shelf, entry.name, "; ".join(values))


def _renaming(wanted: str, given: str) -> str:
    return "" if given == wanted else f"That name is taken, so this one will be {given}."


def _joined(sentences: Sequence[str]) -> str:
    return " ".join(filter(None, sentences))
