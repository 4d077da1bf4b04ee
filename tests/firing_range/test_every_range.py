"""What all of the range's rules must do, and the commands that quote them."""

import json

import numpy as np
import pytest

from designer.cli.main import main
from designer.firing_range.registry import shot_rules
from designer.firing_range.scene import AIM
from designer.model.catalogue import Origin
from designer.model.errors import Refusal
from designer.rules.registry import stock_rulebook
from tests.support.dice import Seeded

OFFERED = shot_rules(stock_rulebook())
SHOTS = 3000


@pytest.mark.parametrize(
    ("name", "settings", "traits"),
    [
        ("Chainmail", {"scatter": "higher"}, {}),
        (
            "Chainmail",
            {"engine": "heavy", "scatter": "lower", "range_error": 3, "offset_error": 2},
            {},
        ),
        ("Splinters", {}, {"ac": 0}),
        ("Splinters", {"engine": "catapult"}, {"wooden": True}),
        ("Sail", {}, {"hit_points": 9}),
        ("Sail", {"engine": "heavy-catapult", "shot": "masonry"}, {"ac": 8, "hit_points": 7}),
    ],
)
def test_rolled_shots_agree_with_the_exact_maps(name, settings, traits):
    rules, dice = OFFERED[name], Seeded(3)
    scene = rules.opening_scene().set(**settings)
    scene = scene.with_traits(range(len(scene.figures)), traits).aimed_at(
        scene.place_of(scene.nearest_figure(scene.aim))
    )
    exact, shots = rules.forecast(scene), [rules.fire(scene, dice) for _ in range(SHOTS)]
    hurt, felled, damage = np.zeros((3, SHOTS, len(scene.figures)))
    for number, shot in enumerate(shots):
        for index, harm in shot.harms.items():
            hurt[number, index], felled[number, index] = 1, harm.fallen
            damage[number, index] = harm.damage or 0
    assert exact.hurt.sum() > 0.5
    for rolled, expected in (
        (hurt, exact.hurt),
        (felled, exact.felled),
        (damage, exact.mean_damage),
    ):
        if expected is not None:
            assert (
                abs(rolled.mean(axis=0) - expected) <= 4.5 * rolled.std(axis=0) / SHOTS**0.5 + 0.002
            ).all()
    assert not hurt[:, exact.hurt == 0].any()
    assert all(exact.heat.at(*place) > 0 for shot in shots for place in shot.path)


@pytest.mark.parametrize(("name", "radius"), [("Chainmail", 1), ("Splinters", 0.5)])
def test_the_heat_map_is_how_often_a_rolled_shot_covers_the_spot(name, radius):
    rules, dice = OFFERED[name], Seeded(4)
    scene = rules.opening_scene().set(scatter="lower", range_error=2)
    heat = rules.forecast(scene).heat
    landings = np.array([rules.fire(scene, dice).path[0] for _ in range(SHOTS)])
    for spot in ((0.2, 0.1), (-2.2, 0.1), (4.2, -0.2), (2.1, 2.1)):
        rolled = (np.hypot(*(landings - spot).T) <= radius).mean()
        assert rolled == pytest.approx(heat.at(*spot), abs=4.5 * (rolled / SHOTS) ** 0.5)


@pytest.mark.parametrize("name", OFFERED)
def test_an_empty_field_can_be_fired_on_and_every_number_has_an_origin(name):
    rules = OFFERED[name]
    scene = rules.opening_scene()
    scene = scene.without(range(len(scene.figures)))
    assert rules.forecast(scene).hurt.size == 0
    assert not rules.fire(scene, Seeded()).harms
    assert rules.graphs(scene)
    assert rules.graphs(scene.aimed_at(scene.engine))
    assert {each.entry.origins[each.field.key] for each in rules.numbers()} <= set(Origin) - {
        Origin.OWN
    }


def test_pieces_stop_at_the_edge_and_the_field_has_a_limit():
    rules = OFFERED["Splinters"]
    scene = rules.opening_scene()
    assert scene.moved([AIM], (-999, 999)).aim == (0, scene.size[1])
    with pytest.raises(Refusal, match="at most 500 figures"):
        scene.with_ranks(scene.aim, 25, 20, 1, rules.usual_traits)


def answer(capsys, line):
    assert main(["range", *line.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_range_chainmail(capsys):
    plain = answer(capsys, "chainmail --engine light")
    assert (plain["turns_per_shot"], plain["scatter"]) == (2, {"0": 1})
    short = answer(capsys, "chainmail --engine Heavy --crew 2 --scatter lower")
    assert (short["turns_per_shot"], short["scatter"]["-5"]) == (5, 1 / 36)
    assert short["bases_covered"] == pytest.approx(17.104, abs=0.001)


def test_range_splinters(capsys):
    straight = answer(capsys, "splinters --engine ballista --hexes 60")
    assert [straight[key] for key in ("newtons", "dice", "splinter_dice")] == [14, "7d12", "2d12"]
    assert (straight["chance_hurt"], straight["mean_damage"]) == (1 / 8, 13 / 8)
    best = answer(
        capsys, f"splinters --engine ballista --hexes 60 --aim-short {straight['best_aim_short']}"
    )
    assert best["mean_damage"] > 2 * straight["mean_damage"]
    assert answer(capsys, "splinters --engine ballista --hexes 10")["splinter_dice"] == "2d12+1d6"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("chainmail --engine light --crew 0", "no crew"),
        ("chainmail --engine hevy", "nearest known one is 'heavy'"),
        ("splinters --engine ballista --hexes 111", "Out of range"),
        ("splinters --engine ballista --hexes 0", "Out of range"),
        ("splinters --engine ballista --hexes far", "--hexes"),
        ("splinters --engine catapult --hexes 5 --aim-short 5", "in front of the engine"),
    ],
)
def test_the_commands_refuse_with_the_reason(capsys, line, reason):
    assert main(["range", *line.split()]) == 2
    assert reason in capsys.readouterr().err
