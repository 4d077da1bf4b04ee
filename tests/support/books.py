"""Short ways to put ships in a campaign and knock them about, and all that a campaign holds."""

import json
from dataclasses import is_dataclass

from designer.campaign import encounters, library
from designer.campaign.books import calendar, ledger, log
from designer.campaign.fleet import after_action, fleets
from designer.campaign.ship import Standing
from designer.campaign.yard import refits
from designer.exchange.stock_designs import stock_designs
from designer.sim.progress import finish
from designer.sim.replay import replay
from tests.support.ships import engagement


def best_armed(ruleset):
    return max(stock_designs(ruleset), key=lambda design: len(design.mounts))


def enlist(campaign, design, name="", fleet="Reds"):
    (ship_id,) = fleets.add_ships(campaign, fleet, [(name or design.name, design)])
    return fleets.find_ship(campaign, ship_id)


def rules_of(campaign, ship):
    return campaign.rulebook[ship.design.ruleset]


def now(campaign, ship):
    return fleets.find_ship(campaign, ship.id)


def hurt(campaign, ship, losses, standing=Standing.AFLOAT):
    ship = now(campaign, ship)
    result = after_action.outcome(rules_of(campaign, ship), ship, losses, standing)
    after_action.apply_report(campaign, after_action.Report("A skirmish", [result]))
    return now(campaign, ship)


def a_point_off_everything(campaign, ship):
    return {track.key: 1 for track in rules_of(campaign, ship).upkeep.tracks(ship.design)}


def simulated(campaign, a, b, seed=1, number=0, **scenario):
    """The rules, picks and replay of a fight between two fleet ships."""
    fought = engagement(a.combatant, b.combatant, **scenario)
    rules, picks = rules_of(campaign, a), [encounters.pick_of(a), encounters.pick_of(b)]
    return rules, picks, finish(replay(rules, fought, seed, number))


def log_texts(campaign, search="", **scope):
    return [entry.text for entry in log.entries(campaign, log.Scope(**scope), search)]


def everything(campaign):
    """As plain JSON values, read as the views read them."""
    held = {
        "date": calendar.today(campaign),
        "designs": library.designs(campaign),
        "encounters": encounters.encounters(campaign),
        "fleets": [
            {
                "fleet": fleet,
                "ships": fleets.ships(campaign, fleet.id),
                "treasury": ledger.treasury(campaign, fleet.id),
            }
            for fleet in fleets.fleets(campaign)
        ],
        "refits": [(each.ship.id, each.draft) for each in refits.refits(campaign).values()],
        "ledger": ledger.transactions(campaign, None),
        "log": log.entries(campaign, log.Scope()),
    }
    return json.loads(json.dumps(held, default=_plain))


def _plain(value):
    return vars(value) if is_dataclass(value) else dict(value)
