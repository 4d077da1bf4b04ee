"""What a refit buys, what comes off, and what becomes of the ship's damage."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from designer.campaign.money import hundredths
from designer.campaign.ship import Ship, unpaid_losses, within
from designer.campaign.yard.quotes import Item, Quote
from designer.campaign.yard.trade import mount_price, repair_bill, resale, worth
from designer.model.condition import Losses, Service, Track
from designer.model.design import Design
from designer.rules.common import YARD
from designer.rules.interface import Ruleset
from designer.rules.naming import mount_name, track_name
from designer.rules.summary import totals


def reusing_mounts(rules: Ruleset, ship: Ship, draft: Design) -> Design:
    """The draft, with her old mounts used again where they can be.

    A sound weapon that comes off serves in place of a new one of its kind.
    """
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
    return replace(
        draft,
        mounts=tuple(replace(m, id=reused.get(m.id, m.id)) for m in draft.mounts),
        company=tuple(replace(p, post=reused.get(p.post, p.post)) for p in draft.company),
    )


def refitted(rules: Ruleset, ship: Ship, draft: Design) -> Ship:
    """The ship with the new design, and what stays of her damage and of the work in hand."""
    losses = carried_losses(rules, ship, draft)
    unpaid = carried_losses(rules, replace(ship, losses=unpaid_losses(rules, ship)), draft)
    work = Counter(losses) - Counter(unpaid)
    return replace(ship, design=reusing_mounts(rules, ship, draft), losses=losses, work=dict(work))


def carried_losses(rules: Ruleset, ship: Ship, draft: Design) -> Losses:
    """Her losses after a refit. Damage stays with whatever stays."""
    before = {track.key: track for track in rules.upkeep.tracks(ship.design)}
    tracks = rules.upkeep.tracks(draft)
    lost = {
        new.key: _carried(before[new.key], new, ship.losses[new.key])
        for new in tracks
        if new.key in before and new.key in ship.losses
    }
    return within(tracks, lost)


def refit_quote(rules: Ruleset, ship: Ship, draft: Design) -> Quote:
    """Price a refit.

    Whatever has no price, such as a name, an order or a person's post, changes free.
    """
    after = refitted(rules, ship, draft)
    items = [
        *_landed(rules, ship, after.design),
        *_shipped(rules, ship.design, after.design),
        *_fittings(rules, ship.design, after.design),
        *_made_good(rules, ship, after),
        *_hands_and_stores(rules, ship.design, after),
    ]
    # What is cut from a wreck was credited as sound, and fetches only what it added to her worth.
    gained = sum(worth(rules, after).values()) - sum(worth(rules, ship).values())
    if (excess := gained - sum(item.cost for item in items)) > 0:
        items.append(Item("Less for the damage to what is altered", excess))
    return Quote(rules.about.currency, tuple(items))


def _carried(old: Track, new: Track, lost: int) -> int:
    if new.service is not Service.REPAIR:
        # A smaller crew or store gives up its empty places first.
        return lost - max(0, old.size - new.size)
    if new.label != old.label:
        # A part that is split or merged is repaired first: see `_made_good`.
        return 0
    if new.price == old.price:
        return lost
    # The same part in another build, so a wreck is still a wreck.
    return max(lost, math.ceil(lost * new.size / old.size))


def _landed(rules: Ruleset, ship: Ship, draft: Design) -> Iterator[Item]:
    design, values = ship.design, worth(rules, ship)
    for mount in design.mounts:
        if not draft.mount(mount.id):
            name = mount_name(rules.catalogue, design, mount)
            yield Item(f"Comes off: {name}", -values[mount.id], _refit_days(rules))


def _shipped(rules: Ruleset, design: Design, draft: Design) -> Iterator[Item]:
    for mount in draft.mounts:
        name, price = mount_name(rules.catalogue, draft, mount), mount_price(rules, draft, mount)
        old = design.mount(mount.id)
        if old is None:
            yield Item(f"Buy: {name}", price, _refit_days(rules))
        elif dearer := price - mount_price(rules, design, old):
            yield Item(f"Alter: {name}", _traded(rules, dearer), _refit_days(rules))
        elif old.position != mount.position:
            yield Item(f"Move from {old.position}: {name}", 0, _refit_days(rules))


def _fittings(rules: Ruleset, design: Design, draft: Design) -> Iterator[Item]:
    """Any change in her price that her weapons do not account for."""

    def unarmed(each: Design) -> int:
        weapons = sum(mount_price(rules, each, mount) for mount in each.mounts)
        return hundredths(totals(rules, each).cost) - weapons

    if dearer := unarmed(draft) - unarmed(design):
        yield Item("Alter: hull and fittings", _traded(rules, dearer), _refit_days(rules))


def _made_good(rules: Ruleset, ship: Ship, after: Ship) -> Iterator[Item]:
    """Price the damage that a refit removes.

    Whatever an alteration takes off a part's repair bill is paid for as a repair.
    """
    unpaid, still = unpaid_losses(rules, ship), unpaid_losses(rules, after)
    altered = {track.key: track for track in rules.upkeep.tracks(after.design)}
    for track in rules.upkeep.tracks(ship.design):
        if track.mount_id and not after.design.mount(track.mount_id):
            continue
        left = repair_bill([altered[track.key]], still) if track.key in altered else 0
        if (saved := repair_bill([track], unpaid) - left) > 0:
            gone = max(0, unpaid[track.key] - still.get(track.key, 0))
            text = f"Repair what is altered: {track_name(rules, ship.design, track)}"
            yield Item(text + f" × {gone:,}" * (gone > 0), saved, track.days * gone)


def _hands_and_stores(rules: Ruleset, design: Design, after: Ship) -> Iterator[Item]:
    before = {track.key: track for track in rules.upkeep.tracks(design)}
    for track in rules.upkeep.tracks(after.design):
        if track.service is Service.REPAIR:
            continue
        old, name = before.get(track.key), track_name(rules, after.design, track)
        more = max(0, track.size - (old.size if old else 0))
        if more:
            verb = "Hire" if track.service is Service.HIRE else "Buy"
            yield Item(
                f"{verb}: {name} × {more:,}", hundredths(track.price, more), track.days * more
            )
        # Or else she could fill up with the cheap kind of shot and change it free.
        kept = track.left(after.losses_after_work) - more
        if old and track.price > old.price and kept > 0:
            dearer = hundredths(track.price, kept) - hundredths(old.price, kept)
            yield Item(f"Change for a dearer kind: {name} × {kept:,}", dearer)


def _traded(rules: Ruleset, dearer: int) -> int:
    return dearer if dearer > 0 else -resale(rules, -dearer)


def _refit_days(rules: Ruleset) -> float:
    return rules.catalogue.only(YARD).values.number("refit_days")
