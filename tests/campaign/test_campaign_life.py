"""Every action mixed with undo, redo and reopening, against a record of what each step left."""

import shutil
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from designer.campaign import library
from designer.campaign.books import calendar, ledger, log
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import after_action, fleets
from designer.campaign.ship import Standing
from designer.campaign.totals import hands_aboard
from designer.campaign.yard import prizes, refits, repairs, trade
from designer.campaign.yard.quotes import Terms
from designer.campaign.yard.refit_quote import refit_quote
from designer.model.condition import Service
from designer.model.errors import Refusal
from designer.rules import edits
from designer.rules.registry import RULESETS
from designer.rules.summary import hull_track_of
from tests.support.books import (
    a_point_off_everything,
    best_armed,
    enlist,
    everything,
    hurt,
    rules_of,
    simulated,
)
from tests.support.ships import AWKWARD_NAMES

ANY = st.integers(0, 1000)
NAMES = st.sampled_from(AWKWARD_NAMES)
DESIGNS = st.sampled_from([best_armed(ruleset) for ruleset in RULESETS])
TERMS = st.none() | st.builds(Terms, st.integers(-5000, 5000), st.integers(0, 9))
with_ships = precondition(lambda self: self.ships)


def one_of(things, number):
    return things[number % len(things)]


class Life(RuleBasedStateMachine):
    def __init__(self, blank, folder, done):
        super().__init__()
        self.path = Path(shutil.copy(blank, tempfile.mkdtemp(dir=folder)))
        self.campaign, self.done = Campaign.open(self.path), done
        #: What each fleet should hold, by the quotes and wages shown beforehand.
        self.purses = Counter()
        self._read = None, []

    def teardown(self):
        self.campaign.close()

    @property
    def ships(self):
        """Read once for each state, since every rule's precondition asks."""
        campaign = self.campaign
        if self._read[0] is not self.state:
            listed = [fleets.ships(campaign, fleet.id) for fleet in fleets.fleets(campaign)]
            self._read = self.state, [ship for ships in listed for ship in ships]
        return self._read[1]

    def start_history(self):
        self.campaign.close()
        self.campaign = Campaign.open(self.path)
        self.past, self.future = [], []

    @contextmanager
    def step(self, name):
        """An action is one undo step, or else it changes nothing."""
        steps, purses = len(self.campaign.history.done), self.purses.copy()
        self.campaign.history.end_run()
        try:
            yield self.campaign
        except Refusal:
            assert len(self.campaign.history.done) == steps
        if len(self.campaign.history.done) == steps:
            self.purses = purses
        else:
            assert len(self.campaign.history.done) == steps + 1
            self.past.append((self.state, purses))
            self.state, self.future = everything(self.campaign), []
            self.done[name] += 1

    def pay(self, fleet_id, quote):
        self.purses[fleet_id, quote.currency] -= quote.terms.cost

    @initialize(design=DESIGNS)
    def found(self, design):
        for fleet in ("Reds", "Blues"):
            ship = enlist(self.campaign, design, fleet=fleet)
        hurt(self.campaign, ship, a_point_off_everything(self.campaign, ship))
        self.state = everything(self.campaign)
        self.start_history()

    @rule(design=DESIGNS, name=NAMES, fleet=st.sampled_from(["Reds", "Blues"]), terms=TERMS)
    def buy(self, design, name, fleet, terms):
        with self.step("buy") as campaign:
            quote = trade.purchase_quote(campaign.rulebook[design.ruleset], design).at(terms)
            bought = fleets.find_ship(campaign, trade.buy(campaign, fleet, name, design, quote))
            self.pay(bought.fleet_id, quote)

    @with_ships
    @rule(which=ANY, lost=st.lists(st.integers(0, 3), min_size=40), captured=st.booleans())
    def fight_on_paper(self, which, lost, captured):
        ship = one_of(self.ships, which)
        with self.step("fight on paper") as campaign:
            keys = [track.key for track in rules_of(campaign, ship).upkeep.tracks(ship.design)]
            losses = Counter(ship.losses) + Counter(dict(zip(keys, lost, strict=False)))
            hurt(campaign, ship, losses, Standing.CAPTURED if captured else ship.standing)

    @rule(seed=ANY)
    def fight_in_the_simulator(self, seed):
        afloat = [ship for ship in self.ships if ship.afloat]
        pair = [ship for ship in afloat if ship.design.ruleset == afloat[0].design.ruleset][:2]
        if len(pair) == 2:
            with self.step("simulate") as campaign:
                report = after_action.simulated_report(campaign, *simulated(campaign, *pair, seed))
                after_action.apply_report(campaign, report)

    @with_ships
    @rule(which=ANY, service=st.sampled_from(Service), terms=TERMS)
    def go_to_the_yard(self, which, service, terms):
        ship = one_of([each for each in self.ships if each.losses] or self.ships, which)
        with self.step("yard") as campaign:
            order = repairs.order(rules_of(campaign, ship), ship, service).at(terms)
            repairs.place_orders(campaign, [order])
            self.pay(ship.fleet_id, order.quote)

    @with_ships
    @rule(which=ANY, mount=ANY, weapon=ANY, finish=st.booleans(), terms=TERMS)
    def refit(self, which, mount, weapon, finish, terms):
        ship = one_of(self.ships, which)
        rules, refit_id = rules_of(self.campaign, ship), None
        with self.step("start a refit") as campaign:
            refit_id = refits.start_refit(campaign, ship.id)
        if refit_id is None:
            return
        with self.step("edit a draft") as campaign:
            draft = refits.refits(campaign)[refit_id].draft
            old, new = one_of(draft.mounts, mount), one_of(list(rules.catalogue.weapons), weapon)
            draft = edits.place(rules.fitting, draft, new, old.position, old.slot)
            refits.update_draft(campaign, refit_id, draft, "edit")
        if finish:
            with self.step("refit") as campaign:
                refit = refits.refits(campaign)[refit_id]
                quote = refit_quote(rules, ship, refit.draft).at(terms)
                refits.carry_out(campaign, refit, quote)
                self.pay(ship.fleet_id, quote)

    @with_ships
    @rule(which=ANY, to=ANY)
    def change_fleets(self, which, to):
        ship = one_of(self.ships, which)
        others = [fleet.id for fleet in fleets.fleets(self.campaign) if fleet.id != ship.fleet_id]
        fleet_id = one_of(others or [ship.fleet_id], to)
        with self.step("move" if ship.afloat else "prize") as campaign:
            if ship.afloat:
                fleets.move_ships(campaign, [ship.id], fleet_id)
            else:
                prizes.take_prizes(campaign, [prizes.Prize(ship, to % 3)], fleet_id)

    @with_ships
    @rule(which=ANY, how=st.sampled_from(["sell", "remove", "remove the fleet", "rename", "mend"]))
    def deal_with(self, which, how):
        ship = one_of(self.ships, which)
        rules = rules_of(self.campaign, ship)
        with self.step(how) as campaign:
            if how == "sell":
                quote = trade.sale_quote(rules, ship)
                trade.sell(campaign, [(ship, quote)])
                self.pay(ship.fleet_id, quote)
            elif how == "remove":
                fleets.remove_ships(campaign, [ship.id])
            elif how == "remove the fleet":
                fleets.remove_fleet(campaign, ship.fleet_id)
            elif how == "rename":
                fleets.rename_ship(campaign, ship.id, one_of(AWKWARD_NAMES, which))
            else:
                mended = after_action.outcome(rules, ship, {}, Standing.AFLOAT)
                after_action.overrule_condition(campaign, mended)

    @rule(days=st.integers(1, 40))
    def advance(self, days):
        with self.step("advance") as campaign:
            for wages in calendar.outlook(campaign, days).wages:
                self.purses[wages.fleet_id, wages.currency] -= wages.amount
            calendar.advance(campaign, days)

    @with_ships
    @rule(which=ANY, amount=st.integers(-9999, 9999), text=NAMES)
    def keep_the_books(self, which, amount, text):
        ship = one_of(self.ships, which)
        with self.step("write") as campaign:
            log.write_note(campaign, log.Scope(ship_id=ship.id), text, amount % 7 - 5)
        with self.step("overrule the treasury") as campaign:
            ledger.set_treasury(campaign, ship.fleet_id, amount, "gp")
            self.purses[ship.fleet_id, "gp"] = amount

    @precondition(lambda self: self.past)
    @rule(back=st.integers(1, 4), forward=st.integers(0, 4))
    def undo_and_redo(self, back, forward):
        for name, count, source, destination in (
            ("undo", back, self.past, self.future),
            ("redo", forward, self.future, self.past),
        ):
            for _ in range(min(count, len(source))):
                getattr(self.campaign, name)()
                destination.append((self.state, self.purses))
                self.state, self.purses = source.pop()
                assert everything(self.campaign) == self.state
                self.done[name] += 1

    @rule()
    def reopen(self):
        self.start_history()
        self.done["reopen"] += 1

    @invariant()
    def holds_what_it_should(self):
        campaign = self.campaign
        assert everything(campaign) == self.state
        for fleet in fleets.fleets(campaign):
            held = ledger.treasury(campaign, fleet.id)
            for currency in ledger.currencies(campaign):
                assert held.get(currency, 0) == self.purses[fleet.id, currency]
            afloat = [ship for ship in fleets.ships(campaign, fleet.id) if ship.afloat]
            hands = sum(hands_aboard(rules_of(campaign, s), s.design, s.losses) for s in afloat)
            assert fleets.fleet_totals(campaign, fleet.id).hands.total() == hands

    @invariant()
    def every_ship_makes_sense(self):
        for ship in self.ships:
            tracks = rules_of(self.campaign, ship).upkeep.tracks(ship.design)
            sizes = {track.key: track.size for track in tracks}
            assert all(0 < lost <= sizes[key] for key, lost in ship.losses.items())
            assert all(0 < points <= ship.losses[key] for key, points in ship.work.items())
            assert (
                hull_track_of(rules_of(self.campaign, ship), ship.design).left(ship.losses)
                or ship.standing is Standing.SUNK
            )
            if ship.ready_day is None:
                assert not ship.work
            else:
                assert ship.afloat and ship.ready_day > self.state["date"]["day"]


def test_a_campaign_holds_through_any_mix_of_actions(blank_campaign_file, tmp_path):
    done, blank = Counter(), shutil.copy(blank_campaign_file, tmp_path / "blank.hardpoint")
    # The library takes no part, and would be most of what is read back at each step.
    with Campaign.open(blank) as campaign:
        for design_id in library.designs(campaign):
            library.delete_design(campaign, design_id)
    run_state_machine_as_test(
        lambda: Life(blank, tmp_path, done),
        settings=settings(max_examples=8, stateful_step_count=25),
    )
    tried = {"yard", "refit", "simulate", "advance", "buy", "undo", "redo", "reopen"}
    assert tried <= set(done), done
