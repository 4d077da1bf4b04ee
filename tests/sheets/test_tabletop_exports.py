"""Tokens, decks to scale, and an encounter's set-up and counters."""

import json
import math
import re
from base64 import b64decode
from itertools import pairwise

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from designer.cli.main import main
from designer.drawing.deck_map import DeckMap
from designer.drawing.ink import PAPER
from designer.drawing.sheets.marks import Drawing
from designer.drawing.sheets.pages import PAPERS
from designer.drawing.sheets.painting import paint_page
from designer.drawing.sheets.printout import decks_printout
from designer.drawing.sheets.setup_pages import opening, places, setup_pages
from designer.drawing.tabletop_files import token_png
from designer.exchange.design_text import design_toml
from designer.exchange.record import EncounterRecord
from designer.exchange.stock_designs import stock_designs
from designer.rules.registry import RULESETS, stock_rulebook
from designer.sim.progress import finish
from tests.support.sheets import assert_nothing_overlaps, marks, record, words
from tests.support.ships import design, engagement, stock, with_rule

pytestmark = pytest.mark.usefixtures("qapp")


def pixels(image):
    """Rows of red, green, blue and alpha."""
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)


def lines_in(row):
    """The middle of each run of pixels that is darker than the row's usual colour."""
    dark = np.flatnonzero(row[:, 0] < np.median(row[:, 0]) - 25)
    return [run.mean() + 0.5 for run in np.split(dark, np.flatnonzero(np.diff(dark) > 1) + 1)]


@pytest.fixture
def export(tmp_path):
    def run(what, name, output, *more):
        ship, file = stock(name), tmp_path / "her.ship.toml"
        file.write_text(design_toml(stock_rulebook()[ship.ruleset], ship), "utf-8")
        return main(["export", what, str(file), "-o", str(tmp_path / output), *more])

    return run


def test_a_port_weapon_is_on_the_right_of_the_token_and_the_bow_is_down():
    bare, armed = (
        pixels(QImage.fromData(token_png(record(design(port=port)))))
        for port in ([], ["heavy-catapult"])
    )
    rows, columns = np.nonzero((bare != armed).any(axis=2))
    assert columns.min() > 140
    assert rows.mean() > 130, "the first hardpoint is the nearest to the bow"
    breadths = (bare[..., 3] > 0).sum(axis=1)
    assert breadths[235] < breadths[45]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_token_is_centred_on_nothing(ruleset):
    for ship in stock_designs(ruleset):
        alpha = pixels(QImage.fromData(token_png(record(ship))))[..., 3]
        assert alpha.shape == (280, 280)
        for drawn in np.nonzero(alpha):
            assert drawn.min() > 0 and drawn.max() < 279, ship.name
            assert (drawn.min() + drawn.max()) / 2 == pytest.approx(140, abs=3), ship.name


@pytest.mark.parametrize(
    ("name", "feet", "square"),
    [("Resolute", 158, 100), ("Midge", 20, 100), ("Bismarck", 251 / 0.3048, 45)],
)
def test_the_maps_picture_matches_its_grid(export, tmp_path, capsys, name, feet, square):
    assert export("deck", name, "deck.dd2vtt") == 0
    assert ("coarsened" in capsys.readouterr().out) == (square < 100)
    content = json.loads((tmp_path / "deck.dd2vtt").read_bytes())
    image, grid = QImage.fromData(b64decode(content.pop("image"))), content.pop("resolution")
    assert content == {
        "format": 0.3,
        **{key: [] for key in ("line_of_sight", "objects_line_of_sight", "portals", "lights")},
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
    }
    assert (grid["map_origin"], grid["pixels_per_grid"]) == ({"x": 0, "y": 0}, square)
    size = grid["map_size"]
    assert image.size().toTuple() == (size["x"] * square, size["y"] * square)
    top, left = image.copy(0, 9, image.width(), 1), image.copy(9, 0, 1, image.height())
    for row, count in ((pixels(top)[0], size["x"]), (pixels(left)[:, 0], size["y"])):
        assert lines_in(row) == pytest.approx([n * square for n in range(count + 1)], abs=1)
    assert DeckMap(record(stock(name))).outline.boundingRect().width() == pytest.approx(feet / 5)


@pytest.mark.parametrize("a_side", [1, 12, 32, ""])
def test_her_beam_does_not_depend_on_how_many_hardpoints_she_has(a_side):
    numbers = {"hull_points": 1000, "length_ft": 120, "side_hardpoints": a_side}
    rules = with_rule(stock_rulebook()["sail"], "hulls", "frigate", **numbers)
    ship = record(design(hull="frigate"), rules=rules)
    squares = DeckMap(ship).outline.boundingRect().size().toTuple()
    assert squares == pytest.approx((120 / 5, 120 / 3.6 / 5))
    breadths = (pixels(QImage.fromData(token_png(ship)))[..., 3] > 0).sum(axis=1)
    assert breadths.max() > 60


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", ["Resolute", "Cossack"])
def test_the_printed_pages_hold_the_whole_hull(name, paper):
    ship = record(stock(name))
    pages = finish(decks_printout((ship,)).lay_out(PAPERS[paper]))
    assert_nothing_overlaps(pages)
    deck, inch = DeckMap(ship), 18
    whole = QImage(deck.columns * inch, deck.rows * inch, QImage.Format.Format_RGB32)
    whole.fill("white")
    with QPainter(whole) as painter:
        deck.paint(painter, inch, PAPER)

    def grey(image):
        return ((pixels(image)[..., 0] > 200) & (pixels(image)[..., 0] < 252)).sum()

    printed = 0
    for piece in marks(pages, Drawing):
        image = QImage(QSize(int(piece.width), int(piece.height)) / 4, whole.format())
        image.fill("white")
        with QPainter(image) as painter:
            painter.scale(inch / 72, inch / 72)
            piece.paint(painter)
        printed += grey(image)
    assert printed == pytest.approx(grey(whole), rel=0.04)


def test_a_printed_square_is_an_inch(export, tmp_path):
    assert export("deck", "Sea Wolf", "deck.pdf", "--paper", "letter") == 0
    pages = finish(decks_printout((record(stock("Sea Wolf")),)).lay_out(PAPERS["letter"]))
    sheets = PdfReader(tmp_path / "deck.pdf").pages
    assert [(each.mediabox.width, each.mediabox.height) for each in sheets] == [(612, 792)] * len(
        pages
    )
    image = QImage(850, 1100, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        paint_page(painter, pages[0], QRectF(image.rect()))
    gaps = [right - left for left, right in pairwise(lines_in(pixels(image)[110]))]
    assert gaps == pytest.approx([100] * 7, abs=1)


def test_an_export_replaces_only_its_own_kind(export, tmp_path, capsys):
    for what, name in (("token", "a.png"), ("deck", "a.png"), ("deck", "a.dd2vtt")):
        (tmp_path / name).write_text('{"my": "notes"}')
        assert export(what, "Gadfly", name) == 2
        assert (tmp_path / name).read_text() == '{"my": "notes"}'
        (tmp_path / name).unlink()
        assert [export(what, "Gadfly", name) for _ in range(2)] == [0, 0]
    assert export("deck", "Gadfly", "a.jpg") == 2
    assert "ends in .png or .dd2vtt or .pdf" in capsys.readouterr().err
    assert not (tmp_path / "a.jpg").exists()


def encounter(ruleset, count, **scenario):
    ships = list(stock_designs(ruleset)) * 5
    fight = engagement(ships[:count], ships[count : 2 * count], **scenario)
    return EncounterRecord("Fight", stock_rulebook()[ruleset], fight)


@pytest.mark.parametrize("bearing", ["chance", "east", "north-west"])
def test_the_way_in_words_leads_to_each_ships_hex(bearing):
    fight = encounter("sail", 5, bearing=bearing)
    chart, states = opening(fight)
    ways = ["east", "south-east", "south-west", "west", "north-west", "north-east"]
    for state, (_, _, way, heading) in zip(states, places(fight, chart, states).rows, strict=True):
        x, y = states[0].place
        for count, name in re.findall(r"(\d+) hex\w* ([\w-]+)", way):
            x += int(count) * math.cos(ways.index(name) * math.pi / 3)
            y += int(count) * math.sin(ways.index(name) * math.pi / 3)
        assert (x, y, 60 * ways.index(heading)) == pytest.approx(
            (*state.place, state.heading), abs=1e-6
        )


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_largest_battle_has_a_place_and_a_counter_for_every_ship(ruleset):
    pages = setup_pages(encounter(ruleset, 20), PAPERS["letter"])
    assert_nothing_overlaps(pages)
    for key in (f"{side}{number}" for side in "AB" for number in range(1, 21)):
        assert words(pages).count(key) == 2
    image = QImage(300, 400, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        paint_page(painter, pages[0], QRectF(image.rect()))
    assert np.ptp(pixels(image)[..., :3], axis=2).max() == 0, "it is printed in greys"


def test_the_wind_diagram_has_the_speeds_of_the_rules_and_none_at_anchor():
    effects = ["speed −1", "full speed", "speed −2", "stays put"]
    under_way, anchored = (
        words(setup_pages(encounter("sail", 1, anchored=each), PAPERS["a4"]))
        for each in (False, True)
    )
    assert [under_way.count(effect) for effect in effects] == [1, 2, 2, 1]
    assert not set(effects) & set(anchored)
