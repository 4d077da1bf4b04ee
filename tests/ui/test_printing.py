"""Printing and the exports, from the window."""

import json
import threading

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QComboBox, QLabel, QProgressBar

from designer.campaign import library
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.drawing.sheets import pdf
from designer.drawing.sheets.marks import DeckPiece
from designer.ui.printing import exports
from designer.ui.printing.preview import PrintPreview
from tests.support import driver, sheets
from tests.support.driver import (
    PATIENCE,
    click,
    dialog,
    dismiss,
    named,
    new_design,
    pick,
    press,
    turn_to,
)
from tests.support.sheets import pdf_texts, words
from tests.support.ships import AWKWARD_NAMES, fight, parse_design, stock


@pytest.fixture
def shown(window, qtbot):
    """The open preview, once it has its pages."""

    def wait():
        preview = dialog(window, PrintPreview)
        qtbot.waitUntil(lambda: bool(preview.sheets.pages), timeout=PATIENCE)
        return preview

    return wait


@pytest.fixture
def said(window, qtbot):
    """Waits for the status bar to say this."""
    return lambda text: qtbot.waitUntil(
        lambda: text in window.statusBar().currentMessage(), timeout=PATIENCE
    )


@pytest.fixture
def fleet_view(window):
    ships = [(name, stock("Gadfly")) for name in AWKWARD_NAMES]
    fleets.add_ships(window.files.campaign, "<i>Blue</i>", ships)
    return turn_to(window, "Fleets")


def titles(preview):
    return [words([page])[0] for page in preview.sheets.pages]


def texts_on_show(widget):
    return [each.text() for each in widget.findChildren(QLabel) if each.isVisible()]


def test_a_design_is_previewed_and_saved_on_the_chosen_paper(window, yard, shown, said, tmp_path):
    press(yard.editor.deck, "Ctrl+P")
    assert titles(shown()) == [yard.design.name]
    driver.choose(named(shown(), "Paper", QComboBox), "Letter")
    click(shown(), "Save as PDF…")
    driver.choose_file(window, tmp_path / "her")
    said("her.pdf")
    assert pdf_texts(tmp_path / "her.pdf")[0].startswith(yard.design.name)
    assert PdfReader(tmp_path / "her.pdf").pages[0].mediabox.height == 792
    pick(window.menuBar(), "File", "Print…")
    assert shown().sheets.pages[0].paper.name == "Letter"


def test_the_print_dialog_prints(window, yard, shown, said, tmp_path):
    pick(window.menuBar(), "Design", "Print record sheet…")
    click(shown(), "Print…")
    asking = dialog(window, QPrintDialog)
    asking.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
    asking.done(QPrintDialog.DialogCode.Accepted)
    said("printed.pdf")
    assert pdf_texts(tmp_path / "printed.pdf")[0].startswith(yard.design.name)


def test_a_file_that_cannot_be_written_leaves_the_preview_open(
    window, yard, shown, qtbot, tmp_path, monkeypatch
):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    pick(window.menuBar(), "Design", "Print record sheet…")
    preview = shown()
    monkeypatch.setattr("designer.store.atomic_file.os.fsync", disk_full)
    click(preview, "Save as PDF…")
    with qtbot.waitSignal(preview.output_job.failed, timeout=PATIENCE):
        driver.choose_file(window, tmp_path / "full.pdf")
    assert any("No space left" in text for text in texts_on_show(preview))
    assert driver.find_button(preview, "Save as PDF…").isEnabled()
    assert not list(tmp_path.glob("*.p*"))


def test_a_fleet_and_its_selected_ships(window, fleet_view, shown):
    pick(window.menuBar(), "Fleet", "Print the fleet…")
    preview = shown()
    assert titles(preview) == ["<i>Blue</i>", *AWKWARD_NAMES]
    click(preview, "Next")
    assert "Page 2 of 7" in texts_on_show(preview)
    driver.choose(named(preview, "Zoom", QComboBox), "Whole page")
    assert "Page 2 of 7" in texts_on_show(preview)
    press(preview.sheets, "End")
    assert "Page 7 of 7" in texts_on_show(preview)
    assert not driver.find_button(preview, "Next").isEnabled()
    click(preview, "Close")

    fleet_view.ship_table.select_places([1, 4])
    pick(window.menuBar(), "Fleet", "Print the selected ships…")
    assert titles(shown()) == ["AC/20", "大和"]
    click(shown(), "Close")
    pick(window.menuBar(), "Fleet", "Export the selected ships", "Save deck plan as PNG…")
    assert dialog(window).windowTitle() == "Choose a folder for 2 files"
    dialog(window).reject()


def test_saving_a_fleet_shows_progress_and_can_be_cancelled(
    window, fleet_view, shown, qtbot, tmp_path, monkeypatch
):
    go_on, ended, paint_pages = threading.Event(), threading.Event(), pdf.paint_pages

    def held(device, pages):
        try:
            for progress in paint_pages(device, pages):
                yield progress
                go_on.wait(PATIENCE / 1000)
        finally:
            ended.set()

    monkeypatch.setattr(pdf, "paint_pages", held)
    pick(window.menuBar(), "File", "Print…")
    preview = shown()
    click(preview, "Save as PDF…")
    with qtbot.waitSignal(preview.output_job.progressed, timeout=PATIENCE):
        driver.choose_file(window, tmp_path / "fleet.pdf")
    assert named(preview, "Progress", QProgressBar)
    click(preview, "Cancel")
    go_on.set()
    qtbot.waitUntil(ended.is_set, timeout=PATIENCE)
    assert preview.isVisible()
    assert not (tmp_path / "fleet.pdf").exists()


def test_an_encounter(window, shown, settle):
    duel = turn_to(window, "Duel")
    pick(duel.panel.menu_button, "Print for the table…")
    assert "has no ship" in dismiss(window)
    pick(duel.panel.sides[0].picker, "Sail designs", "Resolute")
    pick(duel.panel.sides[1].picker, "Sail designs", "Sea Wolf")
    pick(duel.panel.menu_button, "Print for the table…")
    settle(dialog(window, PrintPreview).advice_job)
    assert titles(shown()) == [*["Encounter"] * 3, "Resolute", "Sea Wolf", "Tactics"]
    assert "she wins" in " ".join(words(shown().sheets.pages[-1:]))


def test_a_view_with_nothing_to_print_says_where_to_go(window):
    turn_to(window, "Fleets")
    pick(window.menuBar(), "File", "Print…")
    assert "nothing to print" in dismiss(window)


def test_a_designs_exports(window, yard, said, tmp_path):
    for item, file in (
        ("Save as Markdown…", "her.md"),
        ("Save deck plan as PNG…", "her.png"),
        ("Save deck plan as SVG…", "her.svg"),
    ):
        pick(window.menuBar(), "Design", "Export", item)
        driver.choose_file(window, tmp_path / "her")
        said(file)
    pick(window.menuBar(), "Design", "Export", "Copy as Markdown")
    said("Copied")
    assert QGuiApplication.clipboard().text().startswith(f"# {yard.design.name}\n")
    assert QGuiApplication.clipboard().text() == (tmp_path / "her.md").read_text("utf-8")
    assert QImage(str(tmp_path / "her.png")).text("Title") == yard.design.name
    assert f"<title>{yard.design.name}</title>" in (tmp_path / "her.svg").read_text("utf-8")


def test_a_designs_token_and_deck_to_scale(window, yard, said, shown, tmp_path):
    for item, name, saying in (
        ("Save token for a virtual tabletop…", "token", "token.png"),
        ("Save deck to scale as PNG…", "deck", "deck.png: "),
        ("Save deck to scale as Universal VTT…", "deck", "deck.dd2vtt: "),
    ):
        pick(window.menuBar(), "Design", "Export", item)
        driver.choose_file(window, tmp_path / name)
        said(saying)
    assert QImage(str(tmp_path / "token.png")).size().toTuple() == (280, 280)
    size = json.loads((tmp_path / "deck.dd2vtt").read_bytes())["resolution"]["map_size"]
    assert QImage(str(tmp_path / "deck.png")).size().toTuple() == (100 * size["x"], 100 * size["y"])
    pick(window.menuBar(), "Design", "Export", "Print deck at an inch a square…")
    assert set(titles(shown())) == {yard.design.name}


def test_a_fleets_markdown_shows_progress_if_it_is_slow(
    window, fleet_view, said, qtbot, tmp_path, monkeypatch
):
    go_on, fleet_markdown = threading.Event(), exports.fleet_markdown

    def held(fleet):
        go_on.wait(PATIENCE / 1000)
        yield from fleet_markdown(fleet)

    monkeypatch.setattr(exports, "fleet_markdown", held)
    pick(window.menuBar(), "Fleet", "Fleet as Markdown", "Save as Markdown…")
    driver.choose_file(window, tmp_path / "fleet.md")
    qtbot.waitUntil(lambda: named(window, "Progress", QProgressBar).isVisible(), timeout=PATIENCE)
    go_on.set()
    said("fleet.md")
    assert "\n## 大和\n" in (tmp_path / "fleet.md").read_text("utf-8")


def test_a_port_weapon_is_to_port_in_editor_database_text_sheet_and_duel(window, yard, shown):
    new_design(yard, "Frigate")
    driver.mount(yard, "Heavy catapult", "port", 0)
    deck = yard.editor.deck
    assert deck.view().map(deck.plan.plates[0].box.center()).y() < deck.height() / 2

    with Campaign.open(window.files.campaign.path) as reopened:
        stored = library.designs(reopened)[yard.current_id]
    assert [mount.position for mount in stored.mounts] == ["port"]

    pick(window.menuBar(), "Design", "Copy as text")
    shared = parse_design(QGuiApplication.clipboard().text(), window.files.campaign.rulebook)
    assert [mount.position for mount in shared.mounts] == ["port"]

    pick(window.menuBar(), "Design", "Print record sheet…")
    (page,) = shown().sheets.pages
    (plan,), key = sheets.marks([page], DeckPiece), sheets.deck_keys(page)["P1"]
    sides = {m.text: m.y for m in page.marks if getattr(m, "text", "") in ("PORT", "STARBOARD")}
    assert sides["PORT"] < key.y < plan.y + plan.height / 2 < sides["STARBOARD"]
    assert any(text.startswith("Port 1") for text in words([page]))

    target = parse_design('hull = "yawl"', window.files.campaign.rulebook)
    for side, wins in (("port", 1), ("starboard", 0)):
        results = fight(shared, target, 200, anchored=True, sides=f"{side},port")
        assert results.chance(0).value == wins
