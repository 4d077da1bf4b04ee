"""What every ruleset's battle must do when it is played a step at a time."""

import copy
import json
import random
from dataclasses import replace

import pytest

from designer.exchange.stock_designs import stock_designs
from designer.model.errors import Refusal
from designer.rules.battle.dice import SeededDice
from designer.rules.battle.position import field_kind, stored_arrays
from designer.rules.battle.records import NOBODY, Span, stored_fields
from designer.rules.registry import RULESETS, stock_rulebook
from designer.sim.batch import simulate
from designer.sim.progress import finish
from designer.sim.replay import replay
from designer.sim.statistics import Chance
from designer.sim.stepping import SteppedBattle
from tests.support.ships import about_equal, engagement, fight, mirrored, stepped

ROUNDS = 25


@pytest.fixture(params=RULESETS, scope="module")
def rules(request):
    return stock_rulebook()[request.param]


@pytest.fixture(scope="module")
def designs(rules):
    return stock_designs(rules.about.id)


@pytest.fixture(params=[(1, 1, False), (3, 2, False), (2, 2, True)], ids=str)
def fought(request, designs):
    a, b, anchored = request.param
    ships = random.Random(a).sample(designs, a + b)
    return engagement(ships[:a], ships[a:], anchored=anchored, rounds=ROUNDS)


def play_out(game, dice=None):
    lines = []
    while not game.is_over:
        lines += game.step(dice)
    return lines


def stop_after(fought, steps):
    game = stepped(fought, seed=3, number=1)
    for _ in range(steps):
        game.step()
    return game


class Watcher(SeededDice):
    """Checks each question. If `wayward`, it gives any legal answer in place of the captain's."""

    def __init__(self, game, wayward):
        super().__init__(game.referee.dice[0])
        self._game, self._wayward, self._random = game, wayward, random.Random(1)
        self.decisions, self._thrown = 0, []

    def throw(self, throw):
        assert not self._thrown, "the last throw was not read to its end"
        assert throw.why.startswith(("to ", "for "))
        assert 0 <= throw.ship < len(self._game.engagement.ships)
        self._thrown = [throw.sides] * throw.dice

    def face(self, sides):
        assert self._thrown.pop() == sides
        return super().face(sides)

    def lot(self, count, why, ship):
        assert not self._thrown
        assert why.startswith(("to ", "for "))
        assert NOBODY <= ship < len(self._game.engagement.ships)
        return super().lot(count, why, ship)

    def decide(self, decision):
        assert not self._thrown
        legal = self._game.rules.combat.legal_answers(self._game.battle, decision)
        assert decision.proposal in legal, decision
        assert len(set(legal)) == len(legal)
        self.decisions += 1
        return self._random.choice(legal) if self._wayward else decision.proposal


def test_plain_python_fights_the_batchs_own_battle(rules, fought):
    game, compiled = stepped(fought, seed=3, number=1), finish(replay(rules, fought, 3, 1))
    assert play_out(game) == [line for frame in compiled.frames for line in frame.lines]
    assert (game.referee.winner, game.referee.rounds_played) == (compiled.winner, compiled.rounds)


def test_a_battle_stored_at_every_step_and_taken_up_again_ends_as_it_would_have(rules, fought):
    whole, game, lines = stop_after(fought, 0), stop_after(fought, 0), []
    untouched = copy.deepcopy(game.battle)
    while not game.is_over:
        position = json.loads(json.dumps(game.position()))
        game = SteppedBattle(rules, fought, copy.deepcopy(untouched))
        game.resume(position)
        lines += game.step()
    assert lines == play_out(whole)
    assert game.position() == whole.position()


@pytest.mark.parametrize("wayward", [False, True])
def test_captains_propose_only_legal_moves_and_any_legal_move_can_be_played(fought, wayward):
    for number in range(2):
        game = stepped(fought, seed=5, number=number)
        watcher = Watcher(game, wayward)
        play_out(game, watcher)
        assert watcher.decisions


def test_captains_do_not_disturb_the_dice(fought):
    """With the same answers, other whims give the same battle."""
    answers, first, second = [], stop_after(fought, 0), stop_after(fought, 0)
    first.own_dice.decide = lambda asked: answers.append(asked.proposal) or asked.proposal
    second.own_dice.decide = lambda asked: answers.pop(0)
    second.referee.whims[0].counter = 1
    assert play_out(first) == play_out(second)


def test_a_batch_from_a_position_agrees_with_playing_on_from_it(rules, fought):
    game = stop_after(fought, 3 if fought.scenario["anchored"] else 7)
    position = game.position()
    onward = replace(fought, position=position)
    frames = finish(replay(rules, onward, 8, 0)).frames
    assert frames[0].ships == rules.combat.states(fought, game.battle)
    # The batch's battle is the position, played on with that battle's own dice.
    fresh = stepped(onward, seed=8, number=0)
    assert {**fresh.position(), "standing": 0} == {**position, "standing": 0}
    assert play_out(fresh) == [line for frame in frames for line in frame.lines]
    results = finish(simulate(rules, onward, 20, 8))
    winners = [finish(replay(rules, onward, 8, number)).winner for number in range(20)]
    assert results.chance(0) == Chance(winners.count(0), 20)


def test_a_modifier_to_hit_counts_for_its_rounds_alone(rules, designs):
    fought = engagement(designs[2], designs[2], anchored=True, rounds=1)

    def hits(to_hit, last_round):
        position = stop_after(fought, 0).position()
        position["ships"][0]["modifiers"][0].update(to_hit=to_hit, last_round=last_round)
        results = finish(simulate(rules, replace(fought, position=position), 2000, 1))
        return sum(score["hits"] for score in results.mounts[: len(designs[2].mounts)])

    assert hits(-8, 1) < hits(-8, 0) == hits(0, 1)


def stored_numbers(plain, layout):
    """(container, key, span) for each whole number in a stored record."""
    for name, hint in stored_fields(layout).items():
        kind = field_kind(hint)
        if isinstance(kind, Span):
            yield (plain[name], 0, kind) if isinstance(plain[name], list) else (plain, name, kind)
        elif kind is not bool:
            yield from stored_numbers(plain[name][0], kind)


def test_any_position_that_is_accepted_can_be_fought_from(rules, designs):
    """Each number in turn at and past each end of its span, with bounds checks on."""
    fought = engagement([designs[1], designs[3]], designs[2], rounds=6)
    game = stop_after(fought, 5)
    position = game.position()
    layouts = stored_arrays(type(game.battle))
    for name, layout in layouts.items():
        for container, key, span in stored_numbers(position[name][0], layout):
            sound = container[key]
            for container[key] in (span.least - 1, "4", 2**70):
                with pytest.raises(Refusal, match=f"damaged: {name} 1"):
                    game.resume(position)
            most = span.most if isinstance(span.most, int) else sound
            for container[key] in (span.least, min(most, 1000)):
                assert finish(simulate(rules, replace(fought, position=position), 2, 1, 1)).runs
            container[key] = sound
    with pytest.raises(Refusal, match="another version"):
        game.resume({**position, "rules_version": 0})


def test_swapping_port_and_starboard_throughout_leaves_the_odds_alone(rules, designs):
    def lopsided(design):
        return design.without(*(mount.id for mount in design.at("starboard")[:2]))

    sided = [lopsided(design) for design in designs if design.at("port")]
    for a, b in (([sided[0]], [sided[1]]), (sided[-2:], [sided[0], sided[1], designs[0]])):
        one = fight(a, b, runs=6000)
        other = fight([*map(mirrored, a)], [*map(mirrored, b)], runs=6000, seed=2)
        assert about_equal(one.chance(0), other.chance(0), sigmas=3)
