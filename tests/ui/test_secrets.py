"""The game master's notes are looked for in every output, and found only where she asked."""

import re
from dataclasses import replace
from itertools import count

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMenu, QMessageBox, QWidget

from designer.campaign import encounters, library
from designer.campaign.books import ledger, log
from designer.campaign.fleet import fleets
from designer.campaign.history import Focus
from designer.cli.main import main
from designer.exchange.design_text import design_toml
from designer.model.values import Values
from designer.ui.fleets.ship_panel import ShipPanel
from designer.ui.kit.waiting import Waiting
from designer.ui.printing.preview import PrintPreview
from tests.support import driver
from tests.support.books import enlist, now
from tests.support.driver import PATIENCE, click, dialog, named, pick, plain, turn_to
from tests.support.sheets import pdf_texts, words
from tests.support.ships import stock

pytestmark = pytest.mark.opens_on("Fleets")

SECRETS = {"design": "Xyzzydesign", "ship": "Xyzzyship", "fleet": "Xyzzyfleet", "log": "Xyzzylog"}
OF_A_FLEET = {"design", "ship", "fleet"}
TICK = "With GM's notes in the next print or export"


def fill(campaign):
    """Put a secret on a design, on a ship built to it, on her fleet and in her log."""
    built = replace(stock("Gadfly"), name="Mimic", gm_notes=SECRETS["design"])
    design_id, ship = library.add_design(campaign, built), enlist(campaign, built)
    fleets.set_ship_gm_notes(campaign, ship.id, SECRETS["ship"])
    fleets.set_fleet_gm_notes(campaign, ship.fleet_id, SECRETS["fleet"])
    ledger.enter(campaign, ship.fleet_id, 100, "gp", "Cargo")
    for text in ("Sailed.", ""):
        log.write_note(campaign, log.Scope(ship_id=ship.id), text, gm_notes=SECRETS["log"])
    sides = (encounters.pick_of(ship),), (encounters.Pick(library.DESIGNS, design_id, "Mimic"),)
    encounters.save_encounter(
        campaign, "Ambush", encounters.Setup(sides, Values(anchored=True), 100, 1)
    )
    return design_id, now(campaign, ship)


def secrets_in(text):
    return {whose for whose, secret in SECRETS.items() if secret.lower() in text.lower()}


def contents(path):
    """The text of a file, or of all those in a folder, with their names."""
    if path.is_dir():
        return "".join(map(contents, path.iterdir()))
    raw = path.read_bytes()
    pages = pdf_texts(path) if raw.startswith(b"%PDF") else []
    return "".join((path.name, raw.decode(errors="replace"), *pages))


def test_no_command_tells_a_secret_unless_it_is_asked_to(qapp, campaign, tmp_path, capsys):
    _, ship = fill(campaign)
    file = tmp_path / "mimic.ship.toml"
    file.write_text(design_toml(campaign.rulebook["sail"], ship.design, gm_notes=True), "utf-8")
    numbers = count()

    def told(*arguments, suffix=None):
        output = tmp_path / f"out-{next(numbers)}{suffix}"
        where = () if suffix is None else ("-o", output)
        assert main([*map(str, (*arguments, *where, "--campaign", campaign.path))]) == 0
        return secrets_in("".join(capsys.readouterr()) + (contents(output) if where else ""))

    for command in (("fleet", "list"), ("check", file), ("odds", file, "--range", 5)):
        assert told(*command) | told(*command, "--json") == set(), command
    for command, suffix, on_request in (
        (("sheet", file), ".pdf", {"design"}),
        (("sheet", "--fleet", "Reds"), ".pdf", OF_A_FLEET),
        (("sheet", "--encounter", "Ambush"), ".pdf", {"design", "ship"}),
        (("fleet", "export", "Reds"), ".fleet.toml", OF_A_FLEET),
        (("export", "token", file), ".png", set()),
        (("export", "deck", file), ".dd2vtt", set()),
        (("export", "notes"), "", set(SECRETS)),
    ):
        assert told(*command, suffix=suffix) == set(), command
        assert told(*command, "--gm-notes", suffix=suffix) == on_request, command


def test_a_file_without_her_notes_never_erases_them(campaign, tmp_path, capsys):
    _, ship = fill(campaign)
    shared, whole = tmp_path / "shared.fleet.toml", tmp_path / "whole.fleet.toml"

    def run(*arguments, path=campaign.path):
        assert main(["fleet", *map(str, arguments), "--campaign", str(path)]) == 0
        return capsys.readouterr().out

    def kept():
        return secrets_in(now(campaign, ship).all_gm_notes + fleets.fleets(campaign)[0].gm_notes)

    assert "left out" in run("export", "Reds", "-o", shared)
    run("export", "Reds", "-o", whole, "--gm-notes")
    assert "Nothing was changed" in run("import", shared)
    shared.write_text(shared.read_text("utf-8") + '\nship_notes = "Repainted"\n', "utf-8")
    run("import", shared, "--update")
    assert (now(campaign, ship).notes, kept()) == ("Repainted", OF_A_FLEET)
    fleets.set_ship_gm_notes(campaign, ship.id, "")
    fleets.set_fleet_gm_notes(campaign, ship.fleet_id, "")
    run("import", whole, "--update")
    assert kept() == OF_A_FLEET
    run("import", whole, path=tmp_path / "other.hardpoint")
    run("export", "Reds", "-o", shared, "--gm-notes", path=tmp_path / "other.hardpoint")
    assert secrets_in(contents(shared)) == OF_A_FLEET


@pytest.fixture
def output_of(window, qtbot, tmp_path):
    """Chooses a menu item, and gives whatever it then prints, saves or copies."""
    numbers = count()

    def shown(kind):
        return [each for each in window.findChildren(kind) if each.isVisible()]

    def chosen(*path):
        folder = tmp_path / f"out-{next(numbers)}"
        folder.mkdir()
        QGuiApplication.clipboard().clear()
        pick(window.menuBar(), *path)
        pages = []
        for preview in shown(PrintPreview):
            qtbot.waitUntil(lambda each=preview: bool(each.sheets.pages), timeout=PATIENCE)
            pages = words(preview.sheets.pages)
            preview.close()
        for chooser in shown(QFileDialog):
            is_folder = chooser.fileMode() == QFileDialog.FileMode.Directory
            driver.choose_file(window, folder if is_folder else folder / "saved")
        qtbot.waitUntil(lambda: not window.findChildren(Waiting), timeout=PATIENCE)
        assert not shown(QDialog), (path, [each.text() for each in shown(QMessageBox)])
        copied = QGuiApplication.clipboard().text()
        assert pages or copied or any(folder.iterdir()), f"{path} gave nothing"
        window.activateWindow()
        QApplication.processEvents()
        return "".join((*pages, copied, contents(folder)))

    return chosen


def ways_out(window, *path):
    """The path to each item of this menu that prints, saves, exports or copies."""
    menu = QMenu.menuInAction(driver.menu_item(window.menuBar(), *path))
    menu.aboutToShow.emit()
    items = {plain(each.text()): QMenu.menuInAction(each) is not None for each in menu.actions()}
    for text, is_menu in items.items():
        if is_menu:
            yield from ways_out(window, *path, text)
        elif re.match("Print|Save|Export|Copy", text) and text != "Save as a design":
            yield (*path, text)


def test_no_menu_item_tells_a_secret_unless_it_is_asked_to(window, output_of):
    design_id, _ = fill(window.files.campaign)
    window.pages.reveal(Focus(library.DESIGNS, design_id))
    for view, menu, least in (("Shipyard", "Design", 7), ("Fleets", "Fleet", 11)):
        turn_to(window, view)
        paths = list(ways_out(window, menu))
        assert len(paths) >= least
        for path in paths:
            assert secrets_in(output_of(*path)) == set(), path
    for path, on_request in (
        (("Print the fleet…",), OF_A_FLEET),
        (("Export the selected ships", "Copy as Markdown"), {"design", "ship"}),
        (("Save the roster as CSV…",), {"design", "ship"}),
        (("Export the fleet as a file…",), OF_A_FLEET),
    ):
        pick(window.menuBar(), "Fleet", TICK)
        assert secrets_in(output_of("Fleet", *path)) == on_request, path
        assert not driver.menu_item(window.menuBar(), "Fleet", TICK).isChecked()
    turn_to(window, "Shipyard")
    for item in ("Save as a file…", "Copy as text", "Print record sheet…"):
        pick(window.menuBar(), "Design", TICK)
        assert secrets_in(output_of("Design", item)) == {"design"}, item
        assert not driver.menu_item(window.menuBar(), "Design", TICK).isChecked()


def test_neither_an_encounters_printout_nor_the_players_window_has_a_secret(window, qtbot, settle):
    fill(window.files.campaign)
    ((_, setup),) = encounters.encounters(window.files.campaign).values()
    window.pages.reveal(setup)
    menu = window.pages.currentWidget().panel.menu_button

    def printed():
        pick(menu, "Print for the table…")
        preview = dialog(window, PrintPreview)
        qtbot.waitUntil(lambda: bool(preview.sheets.pages), timeout=PATIENCE)
        text = words(preview.sheets.pages)
        preview.close()
        return text

    pick(menu, TICK)
    assert secrets_in("".join(printed())) == {"design", "ship"}
    shown = printed()
    table = turn_to(window, "Table")
    table.begin(setup, (True, False))
    settle(table.job)
    click(table, "Players' window")
    pick(window.menuBar(), "Table", "Show them the enemy's damage")
    for widget in table.players.window.findChildren(QWidget):
        shown += [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription()]
        readers = (getattr(widget, name, None) for name in ("text", "toPlainText", "as_text"))
        shown += [str(read()) for read in readers if callable(read)]
    assert "Mimic" in str(table.players.window.ships.as_text())
    assert secrets_in("".join(shown)) == set()


@pytest.mark.parametrize("asked", [False, True])
def test_the_windows_notes_for_obsidian_have_secrets_only_if_ticked(window, qtbot, tmp_path, asked):
    fill(window.files.campaign)
    pick(window.menuBar(), "File", "Export notes for Obsidian…")
    form = dialog(window)
    if asked:
        click(form, "With the game master's notes")
    driver.type_into(named(form, "Folder"), str(tmp_path / "vault"))
    said = window.statusBar().currentMessage
    qtbot.waitUntil(lambda: "Exported 3 notes" in said(), timeout=PATIENCE)
    assert secrets_in(contents(tmp_path / "vault")) == (set(SECRETS) if asked else set())


def test_the_game_master_sees_on_a_ship_the_notes_of_her_design(window):
    enlist(window.files.campaign, replace(stock("Gadfly"), gm_notes=SECRETS["design"]))
    notes = turn_to(window, "Fleets").findChild(ShipPanel).notes
    assert notes.tabText(1).endswith("•")
    assert secrets_in(notes.secret.placeholderText()) == {"design"}
