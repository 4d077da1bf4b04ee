"""Keys that a design may hold, but that do nothing as she stands."""

import pytest

from designer.exchange.design_text import design_toml
from designer.rules import edits
from designer.rules.registry import stock_rulebook
from tests.support.ships import parse_design

RULEBOOK = stock_rulebook()
SAIL = 'hull = "yawl"\n'
SKY = 'ruleset = "sky"\nhull = "tiny"\n'
STEEL = 'ruleset = "steel"\nhull = "destroyer"\nfore = ["5-inch"]\n'


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (SAIL + "fight_range = 6", "fight_range"),
        (SAIL + 'marine_weapon = "sling"', "marine_weapon"),
        (STEEL + 'orders = "flee"\nfight_range = 20', "fight_range"),
        (SKY + 'steering = "diffuse"\nsteering_volatile = true', "steering_volatile"),
        (SKY + 'fore = [{ weapon = "onager", build = "diffuse", volatile = true }]', "volatile"),
    ],
)
def test_an_idle_key_is_pointed_out_and_kept(text, key):
    ship = parse_design(text, RULEBOOK)
    rules = RULEBOOK[ship.ruleset]
    (problem,) = rules.fitting.problems(ship)
    assert problem.severity == "warning"
    assert f"'{key}' has no effect" in problem.message
    assert parse_design(design_toml(rules, ship), RULEBOOK) == ship


def test_an_edit_leaves_no_warning_about_a_field_that_it_hides():
    fitting = RULEBOOK["sail"].fitting
    ship = parse_design(SAIL + 'orders = "range"\nfight_range = 3\nspare_crew = 2', RULEBOOK)
    assert not fitting.problems(ship)
    edited = edits.set_design_values(fitting, ship, {"orders": "flee"})
    assert edited.settings == {"orders": "flee", "spare_crew": 2}
