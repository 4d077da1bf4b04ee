"""Short ways to begin a battle at the table and to play it."""

from designer.campaign.encounters import Setup, engagement_for, pick_of
from designer.campaign.table.battles import begin_battle, open_sitting
from designer.exchange.stock_designs import stock_designs
from designer.model.values import Values
from designer.rules.battle.dice import Throw
from designer.rules.registry import stock_rulebook
from designer.sim.progress import finish
from designer.table import inputs
from designer.table.game import Game, opening_journal
from designer.table.journal import entrant
from designer.table.odds import open_battle
from tests.support import books
from tests.support.ships import engagement

#: Orders under which any two ships soon trade fire.
PLAIN = {"orders_a": "plain", "orders_b": "plain"}


def armed(ruleset):
    return [each for each in stock_designs(ruleset) if each.mounts]


def new_game(a, b, by_hand=(True, True), seed=1, number=0, rounds=0, **scenario):
    fought = engagement(a, b, **scenario)
    rules = stock_rulebook()[fought.ships[0].design.ruleset]
    opening = finish(open_battle(rules, fought, seed, number, rounds))
    ships = [entrant(fought.side_of(index), ship) for index, ship in enumerate(fought.ships)]
    steered = [by_hand[each["side"]] for each in ships]
    game = Game(rules, fought.scenario, opening_journal(ships, opening.position, steered))
    game.use_studied(fought, opening.studied)
    return game


def new_sitting(campaign, ruleset, by_hand=(True, True), **scenario):
    """Between two fleet ships of the ruleset's best armed design."""
    design = books.best_armed(ruleset)
    ships = [books.enlist(campaign, design, f"{name} {ruleset}", name) for name in ("Red", "Blue")]
    picks = [pick_of(ship) for ship in ships]
    setup = Setup(((picks[0],), (picks[1],)), Values(PLAIN | scenario), 1, 1)
    rules = campaign.rulebook[ruleset]
    opening = finish(open_battle(rules, engagement_for(campaign, setup), 1, 0))
    battle_id = begin_battle(campaign, rules, picks, opening, by_hand)
    return open_sitting(campaign, battle_id, opening.studied)


def go_on(game, until=lambda game: True):
    """Take captains' answers and rolled dice, an input at a time."""
    while True:
        inputs.go_on(game)
        game.advance()
        if until(game):
            return


def to_hit(game):
    return isinstance(game.question, Throw) and game.question.why == "to hit"


def log(game):
    return [note.text for moment in game.journal.past for note in moment.notes]
