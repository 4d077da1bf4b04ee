"""Makes the frozen sample for a new schema: `python -m tests.campaign.frozen.freeze`.

A sample, once made, is never made again: every later version must open it as it stands.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlmodel import select

from designer.campaign import encounters, library, partners
from designer.campaign.books import calendar, ledger, log
from designer.campaign.create import create_campaign
from designer.campaign.fleet import after_action, fleets
from designer.campaign.ship import Standing
from designer.campaign.table import battles as table
from designer.campaign.yard import prizes, refits, repairs, trade
from designer.campaign.yard.quotes import Terms
from designer.campaign.yard.refit_quote import refit_quote
from designer.model.catalogue import Entry, Origin
from designer.model.condition import Combatant, Service
from designer.model.own_calendar import Month, OwnCalendar, OwnDate
from designer.model.values import Values
from designer.rules.registry import RULESETS
from designer.store.packing import entry_row
from designer.store.schema import revisions
from designer.store.tables import BattleRow
from tests.support import books
from tests.support.ships import AWKWARD_NAMES, design, stock
from tests.support.table import armed, go_on, new_sitting, to_hit
from tests.support.table import log as table_log


def stored_values(campaign):
    with campaign.reading() as session:
        battles = [[row.key, row.day] for row in session.exec(select(BattleRow))]
    rules = {
        f"{ruleset}/{table}/{entry.id}": {
            "name": entry.name,
            "values": dict(entry.values),
            "origins": dict(entry.origins),
        }
        for ruleset, each in campaign.rulebook.items()
        for table, entries in each.catalogue.tables.items()
        for entry in entries.values()
    }
    sparring = {subject: vars(pick) for subject, pick in partners.remembered(campaign).items()}
    return (
        books.everything(campaign)
        | {"battles": battles, "rules": rules, "sparring": sparring}
        | {
            "table": {
                each.name: _at_the_table(campaign, each.id) for each in table.battles(campaign)
            }
        }
    )


def _at_the_table(campaign, battle_id):
    game = table.open_sitting(campaign, battle_id).game
    return {
        "round": game.round,
        "waits_on": game.question.ship,
        "log": table_log(game),
        "ships": [{"losses": dict(ship.losses), "fate": ship.fate} for ship in game.ship_states()],
    }


def play(campaign):
    calendar.set_date(campaign, calendar.Date(40, "9 Thaw 412"))
    for ruleset, name in zip(RULESETS, AWKWARD_NAMES, strict=False):
        _cruise(campaign, books.best_armed(ruleset), name)
    _homebrew(campaign)
    _odds_and_ends(campaign)
    for ruleset in RULESETS:
        _leave_in_mid_round(campaign, ruleset)


def _leave_in_mid_round(campaign, ruleset):
    """A battle at the table, with a ship brought in, rulings, and a broadside half rolled."""
    sitting = new_sitting(campaign, ruleset, (True, False))
    game, rulings = sitting.game, sitting.rulings
    rulings.bring_in(1, Combatant(armed(ruleset)[0]))
    rulings.add_modifier([0], "fog", -1, 0, 900)
    go_on(game, lambda game: to_hit(game) and game.state["lines_told"])
    rulings.change_ship(0, {"hull": 11})
    sitting.store()


def _cruise(campaign, built, name):
    """A battle, a prize, a refit, and a ship left in the yard with a second refit drafted."""
    rules = campaign.rulebook[built.ruleset]
    bought = trade.buy(campaign, name, f"{name} II", built, trade.purchase_quote(rules, built))
    ours, theirs = fleets.find_ship(campaign, bought), books.enlist(campaign, built, fleet="=1+1")
    ledger.enter(campaign, ours.fleet_id, 999_999_999, rules.about.currency, "A patron's gift")
    duellists = [books.enlist(campaign, built, "大和", fleet) for fleet in (name, "=1+1")]
    battle = books.simulated(campaign, *duellists)
    after_action.apply_report(campaign, after_action.simulated_report(campaign, *battle))
    books.hurt(campaign, theirs, {"hull": 2}, Standing.CAPTURED)
    prizes.take_prizes(campaign, [prizes.Prize(books.now(campaign, theirs), 2)], ours.fleet_id)
    books.hurt(campaign, ours, books.a_point_off_everything(campaign, ours))
    refit = _draft_one_weapon_fewer(campaign, ours)
    refits.carry_out(campaign, refit, refit_quote(rules, refit.ship, refit.draft))
    calendar.advance(campaign, 17)
    repair = repairs.order(rules, books.now(campaign, ours), Service.REPAIR)
    repairs.place_orders(campaign, [repair.at(Terms(123_456, 300))])
    _draft_one_weapon_fewer(campaign, ours)
    fleets.set_ship_notes(campaign, ours.id, "Two lines\nof <i>notes</i>")
    log.write_note(
        campaign, log.Scope(ship_id=ours.id), "Laid down.\nBüffel and 大和 looked on.", -200
    )


def _draft_one_weapon_fewer(campaign, ship):
    refit_id, present = refits.start_refit(campaign, ship.id), books.now(campaign, ship).design
    refits.update_draft(campaign, refit_id, present.without(present.mounts[0].id), "edit")
    return refits.refits(campaign)[refit_id]


def _homebrew(campaign):
    """A weapon of the user's own, mounted to port only."""
    with campaign.action("add a weapon") as action:
        heavy = campaign.rulebook["sail"].catalogue.weapons["heavy-catapult"]
        values, origins = (
            heavy.values.updated({"price": 777}),
            {**heavy.origins, "price": Origin.OWN},
        )
        action.add(entry_row("sail", "weapons", Entry("bombard", "Bombard", values, origins)))
    plain = design(port=[{"weapon": "heavy-catapult", "crew": 7, "thac0": 13}], spare_crew=4)
    own = replace(plain, name="Thumper", mounts=(replace(plain.mounts[0], weapon="bombard"),))
    library.add_design(campaign, own)
    books.enlist(campaign, own, fleet="Home Squadron")
    people = [{"name": "Büffel", "post": "port 1", "thac0": 9}, {"name": "Pip", "player": True}]
    books.enlist(campaign, design(port=["small-ballista"], company=people), fleet="Home Squadron")


def _odds_and_ends(campaign):
    sunk, taken, sold = (books.enlist(campaign, stock("Kestrel"), n, "=1+1") for n in "ABC")
    books.hurt(campaign, sunk, {"hull": 99})
    books.hurt(campaign, taken, {"hull": 3}, Standing.CAPTURED)
    trade.sell(campaign, [(sold, trade.sale_quote(campaign.rulebook["sail"], sold))])
    ledger.set_pays_wages(campaign, sunk.fleet_id, False)
    gone = books.enlist(campaign, stock("Gadfly"), fleet="Disbanded")
    ledger.set_treasury(campaign, gone.fleet_id, -1, "gp")
    fleets.remove_fleet(campaign, gone.fleet_id)
    ours = encounters.pick_of(fleets.find_ship(campaign, 1))
    rival = encounters.Pick(library.DESIGNS, 1, library.designs(campaign)[1].name)
    setup = encounters.Setup(((ours,), (rival, rival)), Values(anchored=True, range=7), 5000, 42)
    encounters.save_encounter(campaign, "Off the point", setup)
    partners.remember(campaign, {"sail": ours, "design 2": rival})
    calendar.advance(campaign, 3, "Market day")
    own = OwnCalendar((Month("Thaw", 30), Month("Büffel's Eve", 0)), "AR", 1, 4)
    calendar.set_own_calendar(campaign, own.pinned(60, OwnDate(412, 0, 9)))
    fleets.set_fleet_gm_notes(campaign, fleets.add_fleet(campaign, "Penniless"), "Spies, all")
    fleets.set_ship_gm_notes(campaign, 1, "A mimic")
    log.write_note(campaign, log.Scope(), "", gm_notes="The kraken wakes")


if __name__ == "__main__":
    path = Path(__file__).parent / f"{revisions()[-1]}.hardpoint"
    if path.exists():
        raise SystemExit(f"{path} is frozen already.")
    with (
        TemporaryDirectory() as scratch,
        create_campaign(Path(scratch) / path.name, with_sample=True) as sample,
    ):
        play(sample)
        values = json.dumps(stored_values(sample), ensure_ascii=False, separators=(",", ":"))
        shutil.copy(sample.path, path)
    path.with_suffix(".json").write_text(values + "\n", "utf-8")
