from dataclasses import replace
from functools import partial

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from designer.campaign.encounters import Pick, Setup, pick_of
from designer.campaign.fleet import after_action, fleets
from designer.campaign.library import DESIGNS, designs
from designer.campaign.records import encounter_record
from designer.campaign.table.battles import battles, delete_battle, open_sitting
from designer.campaign.table.offers import Encounter, look_at
from designer.campaign.table.report import table_report
from designer.drawing.sheets.setup_pages import opening
from designer.model.condition import HULL
from designer.model.engagement import Fate
from designer.model.errors import Refusal
from designer.model.values import NO_VALUES
from designer.rules.battle.dice import Throw
from designer.rules.registry import RULESETS
from designer.sim.progress import finish
from designer.store.tables import CatalogueRow
from designer.table import inputs
from designer.table.asking import Choice
from designer.table.game import Rolling
from tests.support import books
from tests.support.ships import stock
from tests.support.table import go_on, log, new_sitting, to_hit

NUMBERS = st.integers(0, 1000)


def picture(game):
    question = game.question
    if isinstance(question, Choice):
        question = question.decision[:3], question.legal
    return game.state, game.ship_states(), question, log(game), game.round


class Evening(RuleBasedStateMachine):
    def __init__(self, campaign, sitting):
        super().__init__()
        self.campaign, self.sitting = campaign, open_sitting(campaign, sitting.id)
        self.game.go_to(sitting.game.journal.reached)

    @property
    def game(self):
        return self.sitting.game

    def enter(self, act):
        """A refused input changes nothing, and any other can be undone and redone."""
        before, reached = picture(self.game), self.game.journal.reached
        try:
            act()
        except Refusal:
            assert picture(self.game) == before
            return
        self.game.advance()
        after = picture(self.game)
        if self.game.journal.reached > reached:
            self.game.go_to(self.game.journal.undo_point()[0])
            assert picture(self.game) == before
            self.game.go_to(self.game.journal.redo_point()[0])
            assert picture(self.game) == after

    def ship(self, number):
        return number % len(self.game.engagement.ships)

    @rule(numbers=st.lists(NUMBERS, min_size=1, max_size=4))
    def answer(self, numbers):
        for number in numbers:
            asked = self.game.question
            if isinstance(asked, Throw):
                faces = " ".join(
                    str(1 + number * n % asked.sides) for n in range(1, asked.dice + 1)
                )
                self.enter(lambda faces=faces: inputs.type_dice(self.game, faces))
            elif asked:
                options = self.game.prompt().options
                answer = options[number % len(options)].answer
                self.enter(lambda answer=answer: inputs.choose(self.game, answer))
            else:
                self.enter(partial(inputs.go_on, self.game))

    @rule(command=st.sampled_from(["finish_turn", "roll_for_captains", "go_on"]))
    def command(self, command):
        self.enter(partial(getattr(inputs, command), self.game))

    @rule(successes=st.integers(0, 2))
    def call(self, successes):
        self.enter(lambda: inputs.call(self.game, successes))

    @rule(ship=NUMBERS, by_hand=st.booleans())
    def steer(self, ship, by_hand):
        self.enter(lambda: inputs.steer(self.game, [self.ship(ship)], by_hand=by_hand))

    @rule(ship=NUMBERS, track=NUMBERS, left=st.integers(0, 3))
    def change_a_box(self, ship, track, left):
        rulings, ship = self.sitting.rulings, self.ship(ship)
        keys = [each.key for each, _, _ in rulings.tracks(ship)]
        self.enter(lambda: rulings.change_ship(ship, {keys[track % len(keys)]: left}))

    @rule(ship=NUMBERS, x=st.integers(-200, 200), y=st.integers(-9, 9))
    def put(self, ship, x, y):
        self.enter(lambda: self.sitting.rulings.put(self.ship(ship), (x, y)))

    @rule(ship=NUMBERS, by=st.integers(-20, 20))
    def modify(self, ship, by):
        self.enter(lambda: self.sitting.rulings.add_modifier([self.ship(ship)], "fog", by, by, 2))

    @rule(ship=NUMBERS, fate=st.sampled_from([Fate.FIGHTING, Fate.STRUCK]))
    def set_fate(self, ship, fate):
        self.enter(lambda: self.sitting.rulings.set_fate(self.ship(ship), fate))

    @rule(side=st.integers(0, 1))
    def bring_in(self, side):
        ruleset = self.game.rules.about.id
        number = next(n for n, each in designs(self.campaign).items() if each.ruleset == ruleset)
        self.enter(lambda: self.sitting.bring_in(side, Pick(DESIGNS, number, "")))

    @precondition(lambda self: self.game.is_over)
    @rule()
    def undo(self):
        self.game.go_to(self.game.journal.undo_point()[0])

    @rule()
    def reopen(self):
        before, self.sitting = picture(self.game), open_sitting(self.campaign, self.sitting.id)
        assert picture(self.game) == before

    @invariant()
    def is_stored(self):
        self.sitting.store()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_run_of_inputs_rulings_undo_and_reopening_keeps_the_battle_whole(campaign, ruleset):
    sitting = new_sitting(campaign, ruleset)
    go_on(sitting.game, to_hit)
    sitting.store()
    effort = settings(max_examples=4, stateful_step_count=15, deadline=None, derandomize=True)
    run_state_machine_as_test(lambda: Evening(campaign, sitting), settings=effort)


def finished(campaign):
    sitting = new_sitting(campaign, "sail", anchored=True)
    sitting.rulings.change_ship(0, {HULL: int(sitting.game.board.battle.ships[0].hull) - 3})
    sitting.rulings.set_fate(1, Fate.STRUCK)
    sitting.store()
    return sitting, [fleets.find_ship(campaign, e["ship_id"]) for e in sitting.game.state["ships"]]


def test_a_battle_is_listed_as_under_way_until_it_ends_and_again_if_it_is_reopened(campaign):
    sitting, _ = finished(campaign)
    assert not battles(campaign)[0].is_under_way
    sitting.rulings.set_fate(1, Fate.FIGHTING)
    sitting.store()
    assert battles(campaign)[0].is_under_way


def test_the_report_points_out_a_captured_ship_whose_side_won(campaign):
    sitting, (_, blue) = finished(campaign)
    sitting.game.state["position"]["standing"]["winner"] = 1
    (remark,) = table_report(sitting)[1]
    assert remark.startswith(f"{blue.name} is marked captured, though her side won")


def test_a_result_is_applied_once(campaign):
    sitting, (red, blue) = finished(campaign)
    report, clashes = table_report(sitting)
    after_action.apply_report(campaign, report)
    assert (clashes, books.now(campaign, red).losses) == ([], {HULL: 3})
    assert books.now(campaign, blue).status == "captured"
    assert battles(campaign)[0].applied
    with pytest.raises(Refusal, match="already been applied"):
        table_report(sitting)


def test_a_battle_goes_on_as_it_began_and_its_report_shows_each_clash(campaign):
    sitting, (red, blue) = finished(campaign)
    before = picture(sitting.game)
    books.hurt(campaign, red, {HULL: 2})
    books.hurt(campaign, blue, {HULL: 999})
    with campaign.action("change a hull") as action:
        rows = action.session.exec(CatalogueRow.__table__.select()).all()
        row = action.session.get(
            CatalogueRow, next(r.id for r in rows if r.entry_id == red.design.hull)
        )
        row.numbers = row.numbers | {"hull_points": 77}
    sitting = open_sitting(campaign, sitting.id)
    assert picture(sitting.game) == before
    report, clashes = table_report(sitting)
    assert [each.after.losses for each in report.outcomes] == [{HULL: 5}]
    for clash, words in zip(clashes, ("rules have", "condition has", "is sunk"), strict=True):
        assert words in clash


def test_playing_is_no_step_of_the_campaign_but_deleting_is(campaign):
    sitting, _ = finished(campaign)
    assert "battle" not in campaign.history.done[-1].name
    sitting.change_habits(rolling=Rolling.CAPTAINS)
    sitting.store()
    delete_battle(campaign, sitting.id)
    assert battles(campaign) == []
    campaign.undo()
    again = open_sitting(campaign, sitting.id)
    assert picture(again.game) == picture(sitting.game)
    assert again.habits == replace(sitting.habits, rolling=Rolling.CAPTAINS)


def test_a_damaged_battle_is_refused_by_name(campaign):
    sitting, _ = finished(campaign)
    with campaign.action("damage") as action:
        action.session.connection().exec_driver_sql("UPDATE table_moment SET record = '{}'")
    with pytest.raises(Refusal, match=f"{sitting.name} cannot be opened"):
        open_sitting(campaign, sitting.id)


def test_a_seeded_encounter_is_printed_as_the_table_opens_it(campaign):
    picks = [pick_of(books.enlist(campaign, stock("Resolute"), name)) for name in "ABC"]
    setup = Setup(((picks[0],), tuple(picks[1:])), NO_VALUES, 1, 600121)
    _, printed = opening(encounter_record(campaign, setup, "Ambush"))
    assert printed == finish(look_at(campaign, Encounter("Ambush", setup))).states
