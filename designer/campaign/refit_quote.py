"""What a refit buys, what comes off, and what becomes of the ship's damage."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from designer.campaign.money import hundredths
from designer.campaign.quotes import Item, Quote
from designer.campaign.ship import Ship, track_name, unpaid_losses, within
from designer.campaign.trade import repair_bill, resale
from designer.model.condition import Losses, Service
from designer.model.design import Design, Mount
from designer.rules.common import YARD
from designer.rules.interface import Ruleset
from designer.rules.naming import mount_name
from designer.rules.summary import totals


def reusing_mounts(rules: Ruleset, ship: Ship, draft: Design) -> Design:
    """A sound weapon that comes off serves in place of a new one of its kind."""
    hurt = {t.mount_id for t in rules.upkeep.tracks(ship.design) if t.key in ship.losses}
    spare = [old for old in ship.design.mounts if not draft.mount(old.id) and old.id not in hurt]
    new = [mount for mount in draft.mounts if not ship.design.mount(mount.id)]
    reused: dict[str, str] = {}
    # Those that need not be moved are paired first.
    for old, mount in sorted(
        product(spare, new), key=lambda two: two[0].position != two[1].position
    ):
        if old.weapon == mount.weapon and mount.id not in reused and old.id not in reused.values():
            reused[mount.id] = old.id
    return replace(draft, mounts=tuple(replace(m, id=reused.get(m.id, m.id)) for m in draft.mounts))


def carried_losses(rules: Ruleset, ship: Ship, draft: Design) -> Losses:
    """Damage stays with whatever stays. A smaller crew or store gives up its empty places first."""
    before = {track.key: track.size for track in rules.upkeep.tracks(ship.design)}
    tracks, lost = rules.upkeep.tracks(draft), dict(ship.losses)
    for track in tracks:
        if track.service is not Service.REPAIR and track.key in lost:
            lost[track.key] -= max(0, before.get(track.key, 0) - track.size)
    return within(tracks, lost)


def refit_quote(rules: Ruleset, ship: Ship, draft: Design) -> Quote:
    """Whatever has no price, such as a name, an order or a gunner's skill, changes free."""
    draft = reusing_mounts(rules, ship, draft)
    items = (
        *_landed(rules, ship, draft),
        *_shipped(rules, ship.design, draft),
        *_fittings(rules, ship.design, draft),
        *_made_good(rules, ship, draft),
        *_hands_and_stores(rules, ship.design, draft),
    )
    return Quote(rules.about.currency, items)


def _landed(rules: Ruleset, ship: Ship, draft: Design) -> Iterator[Item]:
    design = ship.design
    for mount in design.mounts:
        if not draft.mount(mount.id):
            tracks = [track for track in rules.upkeep.tracks(design) if track.mount_id == mount.id]
            value = resale(rules, _price(rules, design, mount))
            value = max(0, value - repair_bill(tracks, unpaid_losses(rules, ship)))
            name = mount_name(rules.catalogue, design, mount)
            yield Item(f"Comes off: {name}", -value, _refit_days(rules))


def _shipped(rules: Ruleset, design: Design, draft: Design) -> Iterator[Item]:
    for mount in draft.mounts:
        name, price = mount_name(rules.catalogue, draft, mount), _price(rules, draft, mount)
        old = design.mount(mount.id)
        if old is None:
            yield Item(f"Buy: {name}", price, _refit_days(rules))
        elif dearer := price - _price(rules, design, old):
            yield Item(f"Alter: {name}", _traded(rules, dearer), _refit_days(rules))
        elif old.position != mount.position:
            yield Item(f"Move from {old.position}: {name}", 0, _refit_days(rules))


def _fittings(rules: Ruleset, design: Design, draft: Design) -> Iterator[Item]:
    """Any change in her price that her weapons do not account for."""

    def unarmed(each: Design) -> int:
        weapons = sum(_price(rules, each, mount) for mount in each.mounts)
        return hundredths(totals(rules, each)["cost"]) - weapons

    if dearer := unarmed(draft) - unarmed(design):
        yield Item("Alter: hull and fittings", _traded(rules, dearer), _refit_days(rules))


def _made_good(rules: Ruleset, ship: Ship, draft: Design) -> Iterator[Item]:
    """Or else cutting a part down would sell its wreckage as sound, and repair it free."""
    unpaid = unpaid_losses(rules, ship)
    still = replace(ship, losses=carried_losses(rules, ship, draft)).losses_after_work
    for track in rules.upkeep.tracks(ship.design):
        stays = not track.mount_id or draft.mount(track.mount_id)
        gone = unpaid.get(track.key, 0) - still.get(track.key, 0)
        if gone > 0 and stays and track.service is Service.REPAIR:
            text = f"Repair what comes off: {track_name(rules, ship.design, track)} × {gone:,}"
            yield Item(text, hundredths(track.price, gone))


def _hands_and_stores(rules: Ruleset, design: Design, draft: Design) -> Iterator[Item]:
    before = {track.key: track.size for track in rules.upkeep.tracks(design)}
    for track in rules.upkeep.tracks(draft):
        more = track.size - before.get(track.key, 0)
        if more > 0 and track.service is not Service.REPAIR:
            verb = "Hire" if track.service is Service.HIRE else "Buy"
            text = f"{verb}: {track_name(rules, draft, track)} × {more:,}"
            yield Item(text, hundredths(track.price, more), track.days * more)


def _price(rules: Ruleset, design: Design, mount: Mount) -> int:
    stats = rules.fitting.mount_stats(design, mount)
    return hundredths(next(stat.value or 0 for stat in stats if stat.key == "cost"))


def _traded(rules: Ruleset, dearer: int) -> int:
    return dearer if dearer > 0 else -resale(rules, -dearer)


def _refit_days(rules: Ruleset) -> float:
    return rules.catalogue.only(YARD).values.number("refit_days")
