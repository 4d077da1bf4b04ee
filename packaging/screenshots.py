"""Make the manual's pictures from the real program, on a scratch campaign.

    .venv/bin/python packaging/screenshots.py            the pictures in docs/images
    .venv/bin/python packaging/screenshots.py --all DIR  every view in each ruleset and theme

Set QT_SCALE_FACTOR=2 to look the views over at 200%.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer import paths
from designer.campaign import library
from designer.campaign.encounters import Pick, Setup
from designer.campaign.fleet import after_action, fleets
from designer.campaign.history import Focus
from designer.campaign.ship import SHIPS, Standing
from designer.model.catalogue import HULLS
from designer.model.condition import HULL, WRECKED, mount_track
from designer.model.engagement import DEFAULT_RUNS
from designer.model.values import NO_VALUES
from designer.rules.homebrew import EntryKey
from designer.ui.application import make_application
from designer.ui.compare.view import CompareView
from designer.ui.duel.view import DuelView
from designer.ui.kit.jobs import Job, worker
from designer.ui.kit.objects import descendants
from designer.ui.kit.theme import theme
from designer.ui.rules.view import RulesView
from designer.ui.shell.campaign_pages import CampaignPages
from designer.ui.shell.main_window import MainWindow
from designer.ui.table.view import TableView

#: A good match in each ruleset.
PAIRS = {
    "sail": ("Resolute", "Hedgehog"),
    "sky": ("Cinder Wench", "Fair Weather"),
    "steel": ("Bismarck", "King George V"),
}
#: The manual's pictures: Sail's views, each in one theme.
MANUAL = {
    "shipyard": "light",
    "duel": "light",
    "replay": "dark",
    "fleets": "light",
    "table": "dark",
}
#: The least hull that the ships have lost when the battle at the table is pictured.
HULL_LOST = 4
SIZE = (1440, 860)


def settle(window: MainWindow) -> None:
    quiet_since = time.monotonic()
    while time.monotonic() - quiet_since < 0.4:
        QApplication.processEvents()
        time.sleep(0.01)
        if any(job.running for job in descendants(window, Job)):
            quiet_since = time.monotonic()


def tour(window: MainWindow, pages: CampaignPages, ruleset: str) -> Iterator[str]:
    """Bring each view forward with something in it, and give its name."""
    campaign = pages.workspace.campaign
    designs = library.designs(campaign)
    ids = {design.name: each for each, design in designs.items()}
    a, b = (Pick(library.DESIGNS, ids[name], name) for name in PAIRS[ruleset])
    pages.reveal(Focus(library.DESIGNS, a.id))
    yield "shipyard"

    pages.reveal(Setup(((a,), (b,)), NO_VALUES, DEFAULT_RUNS, 1))
    duel = pages.view("Duel")
    assert isinstance(duel, DuelView)
    for index, name in enumerate(("duel", "tactics", "why", "replay")):
        duel.tabs.setCurrentIndex(index)
        settle(window)
        if fought := duel.replay.replay:
            hits = [sum(line.hit for line in frame.lines) for frame in fought.frames]
            duel.replay.scrubber.setValue(max(range(fought.rounds), key=lambda n: (hits[n], n)))
        yield name

    built = [("Valiant", designs[a.id]), ("Vigilant", designs[b.id])]
    ship = fleets.find_ship(
        campaign, fleets.add_ships(campaign, fleets.fleets(campaign)[0].name, built)[0]
    )
    assert ship
    losses = {HULL: 5, mount_track(ship.design.mounts[0], WRECKED): 1}
    hurt = after_action.outcome(campaign.rulebook[ruleset], ship, losses, Standing.AFLOAT)
    after_action.apply_report(campaign, after_action.Report("A brush with raiders", [hurt]))
    pages.reveal(Focus(SHIPS, ship.id))
    yield "fleets"

    compare = pages.turn_to("Compare")
    assert isinstance(compare, CompareView)
    compare.ruleset.choose(ruleset)
    compare.ruleset.activated.emit(0)
    for line in range(1, 7):
        compare.choices.item(line).setCheckState(Qt.CheckState.Checked)
    yield "compare"
    pages.turn_to("Range")
    yield "range"
    rules = pages.turn_to("Rules")
    assert isinstance(rules, RulesView)
    rules.turn_to(EntryKey(ruleset, HULLS, designs[a.id].hull))
    yield "rules"

    table = pages.turn_to("Table")
    assert isinstance(table, TableView)
    play_a_while(window, table, Setup(((a,), (b,)), NO_VALUES, DEFAULT_RUNS, 1))
    yield "table"


def play_a_while(window: MainWindow, table: TableView, setup: Setup) -> None:
    """Press Enter, which takes the captain's advice, until side A must move after some hits."""
    table.begin(setup, (True, False))
    settle(window)
    game = table.play.game
    while not game.is_over:
        QTest.keyClick(table.board.prompt.box, Qt.Key.Key_Return)
        while game.is_running:
            QApplication.processEvents()
        scene = table.board.chart.scene
        if scene.markers and sum(ship.losses.get(HULL, 0) for ship in scene.states) >= HULL_LOST:
            return
        if scene.markers:
            settle(window)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR")
    everything: Path | None = parser.parse_args().all
    folder = everything or paths.MANUAL / "images"
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("NUMBA_CACHE_DIR", str(paths.home() / "cache"))
    make_application()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HARDPOINT_HOME"] = scratch
        window = MainWindow()
        window.resize(*SIZE)
        window.show()
        assert window.pages
        for ruleset in PAIRS if everything else ["sail"]:
            for view in tour(window, window.pages, ruleset):
                for shade in ("light", "dark"):
                    if everything or MANUAL.get(view) == shade:
                        theme().choose(shade)
                        settle(window)
                        name = f"{ruleset}-{view}-{shade}" if everything else view
                        window.grab().save(str(folder / f"{name}.png"))
        window.close()
    worker().stop()


if __name__ == "__main__":
    main()
