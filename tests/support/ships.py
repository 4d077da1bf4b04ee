"""Short ways to make designs and fight them."""

from dataclasses import replace

from designer.exchange.design_text import design_from_keys
from designer.exchange.stock_designs import stock_designs
from designer.exchange.toml_text import parse_toml
from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.model.values import Values
from designer.rules.edits import OPPOSITE
from designer.rules.registry import stock_rulebook
from designer.sim.batch import make_ready, simulate
from designer.sim.progress import finish, outcome
from designer.sim.stepping import SteppedBattle

AWKWARD_NAMES = ("Büffel", "AC/20", "<b>x</b>", "=1+1", "大和", 'Q & "A" \\ %s')


def design(hull="frigate", **keys):
    return design_from_keys({"hull": hull, **keys}, stock_rulebook())


def stock(name):
    return next(each for each in stock_designs() if each.name == name)


def engagement(a, b, **scenario):
    """Each side is a design, a combatant, or a list of either."""

    def side(ships):
        ships = ships if isinstance(ships, list) else [ships]
        return tuple(Combatant(ship) if isinstance(ship, Design) else ship for ship in ships)

    return Engagement((side(a), side(b)), Values(scenario))


def fight(a, b, runs=4000, seed=1, rules=None, **scenario):
    """A handful of runs measures nothing, so the captains are then spared their trials."""
    fought = replace(engagement(a, b, **scenario), plans=(0, 0) if runs < 1000 else (None, None))
    rules = rules or stock_rulebook()[fought.ships[0].design.ruleset]
    return finish(simulate(rules, fought, runs, seed))


def stepped(fought, seed=1, number=0):
    """The batch's battle of that number, begun as plain Python."""
    rules = stock_rulebook()[fought.ships[0].design.ruleset]
    arena, tactics = outcome(make_ready(rules, fought))
    game = SteppedBattle(rules, fought, arena.battle)
    game.begin(tactics, seed, number)
    return game


def mirrored(ship):
    return ship.with_mounts(
        replace(mount, position=OPPOSITE.get(mount.position, mount.position))
        for mount in ship.mounts
    )


def with_rule(rules, table, entry_id, **values):
    """The ruleset with some of one catalogue entry's values changed."""
    entry = rules.catalogue.tables[table][entry_id]
    changed = replace(entry, values=entry.values.updated(values))
    return type(rules)(rules.catalogue.with_entry(table, changed))


def about_equal(one, other, sigmas=4.5):
    """Whether two sampled chances could be the same chance, even if they exclude each other."""
    return abs(one.value - other.value) <= sigmas * (one.margin + other.margin) / 1.96


def parse_design(text, rulebook):
    return design_from_keys(parse_toml(text), rulebook)
