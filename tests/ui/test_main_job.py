"""From a fresh machine to a plotted duel, and back again next time."""

import json

import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit

from designer.cli.main import main
from designer.model.engagement import DRAW
from tests.support import driver
from tests.support.driver import (
    PATIENCE,
    click,
    dialog,
    mount,
    named,
    new_design,
    pick,
    turn_to,
    type_into,
)


@pytest.mark.live_odds
def test_arm_a_frigate_file_her_fight_her_quit_and_find_it_all_again(
    start, qtbot, tmp_path, capsys
):
    window = start()
    assert [fleet.name for fleet in turn_to(window, "Fleets").fleet_table.rows] == [
        "Home Squadron",
        "Red Corsairs",
    ]

    yard = turn_to(window, "Shipyard")
    new_design(yard, "Frigate")
    type_into(yard.editor.name, "Dauntless")
    mount(yard, "Heavy catapult", "port", 0)
    mount(yard, "Large ballista", "port", 2)
    mount(yard, "Light catapult", "port", 4)
    pick(window.menuBar(), "Design", "Arm", "Mirror port to starboard")
    armed = yard.design
    assert len(armed.mounts) == 6
    assert yard.editor.verdict.headline.text() == "✔ Legal"
    pick(window.menuBar(), "Design", "Save as a file…")
    driver.choose_file(window, tmp_path / "dauntless.ship.toml")

    click(yard, "Add to fleet…")
    named(dialog(window), "Fleet", QComboBox).setCurrentText("Channel Fleet")
    click(dialog(window), "Add her")
    fleets = window.pages.currentWidget()
    assert fleets.fleet_table.current().name == "Channel Fleet"
    assert fleets.ship_table.current().design == armed

    duel = turn_to(window, "Duel")
    pick(duel.panel.sides[0].picker, "Channel Fleet", "Dauntless")
    pick(duel.panel.sides[1].picker, "Sail designs", "Sea Wolf")
    type_into(duel.panel.seed, "7")
    pick(duel.panel.menu_button, "Save as…")
    type_into(named(dialog(window), "Name", QLineEdit), "Off the point")
    with qtbot.waitSignal(duel.job.finished, timeout=PATIENCE):
        click(duel, "Fight")
    results = duel.results
    assert duel.odds.figures[0].text() == f"{results.chance(0).value:.1%}"
    hulls = duel.odds.hull_plot.data.series
    assert [(each.name, each.ys[0]) for each in hulls] == [("Dauntless", 15), ("Sea Wolf", 12)]
    assert sum(sum(each.ys) for each in duel.odds.length_plot.data.series) > 0.99
    window.close()

    main(["examples", str(tmp_path)])
    capsys.readouterr()
    files = [str(tmp_path / name) for name in ("dauntless.ship.toml", "sail-sea-wolf.ship.toml")]
    assert main(["duel", *files, "--seed", "7", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert [*printed["wins"], printed["draws"]] == [results.chance(w).value for w in (0, 1, DRAW)]
    assert printed["mean_rounds"] == results.mean_rounds

    window = start()
    assert turn_to(window, "Shipyard").design == armed
    fleets = turn_to(window, "Fleets")
    driver.click_row(fleets.fleet_table, "Channel Fleet")
    assert fleets.ship_table.current().design == armed
    duel = turn_to(window, "Duel")
    driver.choose(duel.panel.encounter, "Off the point")
    with qtbot.waitSignal(duel.job.finished, timeout=PATIENCE):
        click(duel, "Fight")
    assert duel.results.chance(0) == results.chance(0)
