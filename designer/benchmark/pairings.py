"""The ships that captains are tried on, and the changes that ought never to hurt one."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from designer.exchange.stock_designs import stock_designs
from designer.model.condition import HULL, Combatant
from designer.model.design import POSITIONS, Design, Mount
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.rules import edits
from designer.rules.interface import Ruleset
from designer.rules.summary import is_legal
from designer.sim.loadouts import Armoury, Limits

Pairing = tuple[Design, Design]


def under_orders(design: Design, orders: Values) -> Design:
    cleared = design.settings.updated({"orders": None, "fight_range": None})
    return replace(design, settings=cleared.updated(orders))


def stock_pairings(rules: Ruleset) -> list[Pairing]:
    """Every stock ship against every one, herself included, all left to their captains."""
    ships = [under_orders(design, Values()) for design in stock_designs(rules.about.id)]
    return list(product(ships, ships))


def random_pairings(rules: Ruleset, count: int, seed: int) -> list[Pairing]:
    """Legal ships on like hulls, so that most fights are close enough for tactics to tell."""
    dice, pairings = random.Random(seed), []
    hulls = sorted(rules.catalogue.hulls.values(), key=lambda hull: hull.values.number("price"))
    for number in range(count):
        first = dice.randrange(len(hulls))
        second = min(len(hulls) - 1, max(0, first + dice.choice((-1, 0, 0, 1))))
        a, b = (_random_design(rules, hulls[each].id, dice) for each in (first, second))
        pairings.append((replace(a, name=f"A{number}"), replace(b, name=f"B{number}")))
    return pairings


def _random_design(rules: Ruleset, hull: str, dice: random.Random) -> Design:
    bare = Design("", rules.about.id, hull)
    while True:
        armoury = Armoury(rules, bare, Limits(matching_sides=dice.random() < 0.6))
        loadout = armoury.random_loadout(dice)
        design = armoury.design_for(tuple(each for each in loadout if dice.random() < 0.85))
        if design and design.mounts:
            return dice.choice(rules.fitting.crew_qualities(design))[1]


def improvements(
    rules: Ruleset, design: Design, dice: random.Random
) -> Iterator[tuple[str, Combatant, Combatant]]:
    """What was done to her, and the ship before and after."""
    ship = Combatant(design)
    if len(design.mounts) > 1:
        mount = dice.choice(design.mounts)
        yield f"{mount.position} {mount.weapon}", Combatant(design.without(mount.id)), ship
    if fuller := _with_another_weapon(rules, design, dice):
        yield "one more weapon", ship, Combatant(fuller)
    crews = [Combatant(each) for _, each in rules.fitting.crew_qualities(design)]
    step = dice.randrange(len(crews) - 1)
    yield "a better crew", crews[step], crews[step + 1]
    track = dice.choice(rules.upkeep.tracks(design)[1:])
    yield f"repair of {track.label}", Combatant(design, {track.key: track.size}), ship
    for words, better in rules.fitting.other_improvements(design):
        yield words, ship, Combatant(better)


def _with_another_weapon(rules: Ruleset, design: Design, dice: random.Random) -> Design | None:
    choices = list(product(rules.catalogue.weapons, POSITIONS))
    dice.shuffle(choices)
    for weapon, position in choices:
        try:
            fuller = edits.add(rules.fitting, design, Mount(weapon, position))
        except Refusal:
            continue
        if is_legal(rules, fuller):
            return fuller
    return None


def harmless_ally(rules: Ruleset) -> Combatant:
    """The cheapest hull, unarmed, and with a part disabled if she could otherwise ram."""
    hull = min(rules.catalogue.hulls.values(), key=lambda hull: hull.values.number("price"))
    design = Design("Bystander", rules.about.id, hull.id)
    parts = [track for track in rules.upkeep.tracks(design) if track.key != HULL]
    for losses in ({}, *({track.key: track.size} for track in parts)):
        ship = Combatant(design, losses)
        if rules.combat.prepare(Engagement.duel(ship, ship)).ships[0].bystander:
            break
    return ship
