"""Statistics, refusals and the child process."""

import multiprocessing
import pickle
import queue

import numpy as np
import pytest

from designer.model.condition import Combatant
from designer.model.engagement import DRAW
from designer.model.errors import IllegalDesign, Refusal
from designer.rules.registry import stock_rulebook
from designer.rules.sail.battle import preparing
from designer.sim.batch import sharpen, simulate
from designer.sim.checks import rules_for
from designer.sim.progress import Progress, finish
from designer.sim.replay import replay
from designer.sim.statistics import Chance
from designer.sim.sweep import by_range_at_anchor
from designer.sim.worker import Finished, Worker
from tests.support.ships import design, engagement, fight, stock

SAIL = stock_rulebook()["sail"]
DUEL = engagement(stock("Resolute"), stock("Sea Wolf"))


@pytest.mark.parametrize(
    ("count", "runs", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_wilson_intervals(count, runs, interval):
    assert Chance(count, runs).interval == pytest.approx(interval, abs=1e-4)


def test_the_hull_band_is_the_percentiles_of_the_duels_themselves():
    results = finish(simulate(SAIL, DUEL, 30, 5))
    span, courses = results.lengths.shape[1], []
    for number in range(30):
        hulls = [
            12 - frame.ships[1].losses.get("hull", 0)
            for frame in finish(replay(SAIL, DUEL, 5, number)).frames
        ]
        courses.append(hulls + hulls[-1:] * (span - len(hulls)))
    band = results.hulls[1]
    expected = np.quantile(courses, (0.1, 0.5, 0.9), axis=0, method="inverted_cdf")
    assert [band.low, band.median, band.high] == expected.tolist()


def test_every_round_of_a_working_engine_is_accounted_for():
    results = fight(stock("Resolute"), design(), runs=200, rounds=5, range=12)
    for score in results.mounts:
        spent = score["shots"] + score["loading"] + score["out_of_arc"] + score["out_of_range"]
        assert spent == pytest.approx(results.mean_rounds)


def test_sharpening_starts_rough_stops_at_the_margin_and_equals_a_plain_batch():
    steps = [each.result for each in sharpen(SAIL, DUEL, 0.01, 1) if each.result]
    assert steps[0].chance(0).margin > 0.03
    assert steps[-1].chance(0).margin <= 0.01 < steps[-2].chance(0).margin
    assert steps[-1].chance(0) == finish(simulate(SAIL, DUEL, steps[-1].runs, 1)).chance(0)


def test_a_single_run_has_results():
    results = finish(simulate(SAIL, DUEL, 1, 1))
    assert sum(results.chance(winner).count for winner in (0, 1, DRAW)) == 1


def test_by_range_shows_where_catapults_cannot_fire():
    by_range = finish(
        by_range_at_anchor(SAIL, engagement(stock("Resolute"), stock("Hedgehog")), 300, 1)
    )
    assert by_range[2][0].count == 0
    assert by_range[8][0].value > 0.7


@pytest.mark.parametrize(
    ("sides", "error", "words"),
    [
        ((stock("Resolute"), []), Refusal, "Side B has no ship"),
        (([stock("Gadfly")] * 21, stock("Resolute")), Refusal, "the most is 20"),
        ((stock("Resolute"), stock("Bismarck")), Refusal, "different rulesets"),
        ((design(fore=["small-ballista"]), stock("Resolute")), IllegalDesign, "has no place"),
        ((Combatant(stock("Gadfly"), {"hull": 4}), stock("Resolute")), Refusal, "no hull left"),
    ],
)
def test_a_battle_that_cannot_be_fought_is_refused_with_the_reason(sides, error, words):
    with pytest.raises(error, match=words):
        rules_for(stock_rulebook(), engagement(*sides))


@pytest.mark.parametrize("field", ["set_rounds", "base_load"])
def test_a_battle_prepared_while_another_is_half_ready_is_whole(monkeypatch, field):
    """As when two threads of a search, or the window and its sender, share one ruleset."""
    rules, meanwhile, fill = pickle.loads(pickle.dumps(SAIL)), [], preparing.fill

    def interrupted(record, **values):
        if field in values:
            monkeypatch.setattr(preparing, "fill", fill)
            meanwhile.append(rules.combat.prepare(DUEL))
        fill(record, **values)

    monkeypatch.setattr(preparing, "fill", interrupted)
    whole = rules.combat.prepare(DUEL)
    assert [each.tobytes() for each in (meanwhile[0].sea, meanwhile[0].sights)] == [
        each.tobytes() for each in (whole.sea, whole.sights)
    ]
    assert pickle.dumps(rules) == pickle.dumps(type(rules)(rules.catalogue))


def test_the_worker_cancels_and_outlives_a_crash():
    worker, reports, others = Worker(), queue.Queue(), set(multiprocessing.active_children())

    def ending():
        while isinstance(report := reports.get(timeout=240), Progress):
            pass
        return report

    try:
        endless = worker.submit(reports.put, simulate, SAIL, DUEL, 10**9, 1)
        assert isinstance(reports.get(timeout=240), Progress)
        worker.cancel(endless)
        worker.submit(reports.put, simulate, SAIL, DUEL, 100, 1)
        assert ending().result.chance(0) == finish(simulate(SAIL, DUEL, 100, 1)).chance(0)

        worker.submit(reports.put, simulate, SAIL, DUEL, 10**9, 1)
        (child,) = set(multiprocessing.active_children()) - others
        child.kill()
        assert "stopped unexpectedly" in ending().message
        worker.submit(reports.put, simulate, SAIL, DUEL, 10, 1)
        assert isinstance(ending(), Finished)
    finally:
        worker.stop()
