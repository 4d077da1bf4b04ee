"""The PDF, its command, Markdown and pictures."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QFontDatabase, QImage, QTextDocument
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtSvg import QSvgRenderer

from designer.campaign import encounters, records
from designer.campaign.fleet import fleets
from designer.campaign.ship import SHIPS
from designer.cli.main import main
from designer.drawing.deck_files import deck_png, deck_svg
from designer.drawing.sheets.pages import PAPERS
from designer.drawing.sheets.pdf import write_pdf
from designer.exchange.markdown import fleet_markdown, ship_markdown
from designer.exchange.record import FleetRecord
from designer.exchange.stock_designs import stock_designs, stock_files
from designer.model.values import NO_VALUES
from designer.rules.registry import RULESETS
from designer.sim.progress import finish
from designer.ui.printing.printer import print_pages, printer_for
from tests.support.sheets import laid_out, pdf_texts, record
from tests.support.ships import AWKWARD_NAMES, design, stock

MARKUP = ("a | b", "*x* _y_ `z`", "[x](y) ![x](y)", "&amp; ~~x~~ #", "1. x", "- x", "---", "> x")


def named(name):
    return record(design(name=name, port=[{"weapon": "small-ballista", "artillerist": name}]))


def rendered(markdown):
    """The paragraphs and table cells that a reader of the Markdown sees."""
    document = QTextDocument()
    document.setMarkdown(markdown)
    return document.toPlainText().splitlines()


def test_the_pdf_is_well_formed_and_names_are_copied_out_of_it_intact(tmp_path, qapp):
    # A PDF holds only what some font can draw. CI installs one for Japanese.
    has_kanji = QFontDatabase.families(QFontDatabase.WritingSystem.Japanese)
    names = [name for name in (*AWKWARD_NAMES, "長門 Nagato") if has_kanji or max(name) < "\u3000"]
    pages = laid_out(FleetRecord("Fleet", tuple(map(named, names))))
    path = finish(write_pdf(pages, "<b>大和</b> & (x)", tmp_path / "fleet.pdf"))
    roster, *sheets = pdf_texts(path)
    for name, sheet in zip(names, sheets, strict=True):
        assert name in roster
        assert sheet.startswith(name)
        assert f"Artillerist: {name}" in sheet
    reader = PdfReader(path, strict=True)
    assert reader.metadata.title == "<b>大和</b> & (x)"
    ElementTree.fromstring(reader.root_object["/Metadata"].get_data())
    if shutil.which("qpdf"):
        subprocess.run(["qpdf", "--check", path], check=True, capture_output=True)


def test_a_cancelled_pdf_leaves_the_old_file(tmp_path):
    target = tmp_path / "out" / "old.pdf"
    target.parent.mkdir()
    target.write_text("old")
    pages = laid_out(record(stock("Gadfly"))) * 2
    for steps in range(1, len(pages) + 2):
        work = write_pdf(pages, "x", target)
        for _ in range(steps):
            next(work)
        work.close()
        assert [each.read_text() for each in target.parent.iterdir()] == ["old"]


def test_a_printer_gets_whole_pages_and_only_those_asked_for(tmp_path):
    pages, spool = laid_out(tuple(map(named, "ABC"))), tmp_path / "spool.pdf"
    printer = printer_for("Three", PAPERS["letter"])
    printer.setOutputFileName(str(spool))
    # It spools to the file, but is taken for a printer of paper.
    printer.outputFileName = lambda: ""
    assert list(print_pages(printer, pages, "Three", 0))[-1].done == 1
    assert spool.read_bytes().count(b"/Type /Page\n") == 3
    assert (printer.width(), printer.height()) == (
        8.5 * printer.resolution(),
        11 * printer.resolution(),
    )
    del printer.outputFileName
    printer.setPrintRange(QPrinter.PrintRange.PageRange)
    printer.setFromTo(2, 3)
    assert [text[0] for text in pdf_texts(finish(print_pages(printer, pages, "Three", 0)))] == [
        "B",
        "C",
    ]
    printer.setPrintRange(QPrinter.PrintRange.CurrentPage)
    assert [text[0] for text in pdf_texts(finish(print_pages(printer, pages, "Three", 2)))] == ["C"]


def test_the_command_needs_no_display(tmp_path):
    files, output = [stock_files(ruleset)[0] for ruleset in RULESETS], tmp_path / "ships.pdf"
    bare = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    line = [sys.executable, "-m", "designer", "sheet", *files, "-o", output, "--paper", "Letter"]
    done = subprocess.run([*line, "--json"], env=bare, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    assert json.loads(done.stdout) == {"file": str(output), "pages": 3, "paper": "letter"}
    assert [tuple(page.mediabox[2:]) for page in PdfReader(output).pages] == [(612, 792)] * 3


def test_the_command_prints_a_campaigns_fleet_and_encounter(campaign, tmp_path, capsys):
    ids = fleets.add_ships(campaign, "Red Fleet", [(n, stock("Gadfly")) for n in ("Ant", "Bee")])
    sides = tuple((encounters.Pick(SHIPS, each, ""),) for each in ids)
    encounters.save_encounter(campaign, "Dawn", encounters.Setup(sides, NO_VALUES, 1, None))
    fleets.set_ship_notes(campaign, ids[1], "Carries the pay chest.")
    output = tmp_path / "out.pdf"
    line = ["sheet", "--campaign", str(campaign.path), "-o", str(output)]
    for option, name, titles in (
        ("--fleet", "red fleet", ["Red Fleet", "Ant", "Bee"]),
        ("--encounter", "Dawn", [*["Dawn"] * 3, "Ant", "Bee", "Tactics"]),
    ):
        assert main([*line, option, name]) == 0
        assert [text.splitlines()[0] for text in pdf_texts(output)] == titles
        assert ["pay chest" in text for text in pdf_texts(output)] == [t == "Bee" for t in titles]
    assert tuple(PdfReader(output).pages[0].mediabox[2:]) == (595, 842)
    assert main([*line, "--fleet", "Rad Fleet"]) == 2
    assert "'Red Fleet'" in capsys.readouterr().err


def test_ships_past_the_limit_are_refused(campaign, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(records, "MAX_SHIPS", 1)
    fleets.add_ships(campaign, "Big", [("Ant", stock("Gadfly"))] * 2)
    line = ["sheet", "--campaign", str(campaign.path), "--fleet", "Big", "-o", str(tmp_path / "x")]
    assert main(line) == 2
    assert "2 ships are too many" in capsys.readouterr().err
    assert main(["sheet", "unread", "unread", "-o", str(tmp_path / "x")]) == 2
    assert "2 ships are too many" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("-o old.pdf", "Say what to print"),
        ("good typo -o old.pdf", "frigat"),
        ("good -o good", "would replace good"),
        ("good -o nowhere/x.pdf", "Cannot write"),
    ],
)
def test_a_refused_command_changes_nothing(line, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {"good": 'hull = "yawl"', "typo": 'hull = "frigat"', "old.pdf": "old"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert main(["sheet", *line.split()]) == 2
    assert cause in capsys.readouterr().err
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == files


def test_markdown_gives_her_weapons_and_her_condition():
    ship = design(name="Wasp", port=["heavy-catapult"], starboard=["small-ballista"])
    engine = ship.mounts[0].id
    text = ship_markdown(record(ship, {"hull": 4, f"{engine}.wrecked": 1, f"{engine}.shot": 9}))
    assert text.startswith("# Wasp\n\nFrigate · Sail\n")
    assert "| Hull | 11/15 |" in text
    assert "| Place | Engine | Details | Short | Medium | Long | Condition |" in text
    assert (
        "| Port 1 | Heavy catapult | hardpoint 1–2 · 8/8 hands, least 2 · loads in 3 rounds | – "
        "| 5–8: 13+, gauge 3 | 9–16: 16+, gauge 2 | Wrecked, hands 8/8, shot 51/60 |"
    ) in text


def test_a_fleets_markdown_has_every_ship_of_every_ruleset():
    text = "\n".join(fleet_markdown(FleetRecord("All", tuple(map(record, stock_designs())))))
    headings = [line[3:] for line in text.splitlines() if line.startswith("## ")]
    assert headings == [each.name for each in stock_designs()]


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, *MARKUP])
def test_names_and_notes_stay_text_in_markdown(name):
    fleet = FleetRecord(name, (replace(named(name), notes=name),), name)
    seen = rendered("\n".join(fleet_markdown(fleet)))
    # The fleet's heading and notes, the roster's cell, and the ship's heading, company and notes.
    assert seen.count(name) == 6
    assert any(f"Artillerist: {name} ·" in cell for cell in seen)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text_in_pictures(name):
    svg = ElementTree.fromstring(deck_svg(named(name)))
    assert svg.find("{*}title").text == name
    assert "".join(each.text for each in svg.iterfind(".//{*}text")).startswith(name)
    assert QImage.fromData(deck_png(named(name))).text("Title") == name


@pytest.mark.parametrize("ruleset", RULESETS)
def test_pictures_show_the_ship_and_her_damage(ruleset):
    ship = stock_designs(ruleset)[0]
    whole, holed = record(ship), record(ship, {"hull": 3})
    image, svg = QImage.fromData(deck_png(whole)), QSvgRenderer(deck_svg(whole))
    assert svg.isValid()
    assert image.size() == svg.viewBox().size() * 2
    assert image.pixel(image.rect().center()) != image.pixel(0, 0)
    assert QImage.fromData(deck_png(holed)) != image
    assert deck_svg(holed) != deck_svg(whole)
