"""What a sheet says, and that it all has room."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from designer.drawing.sheets.marks import DeckPiece, Text
from designer.drawing.sheets.pages import PAPERS
from designer.drawing.sheets.painting import paint_page
from designer.drawing.sheets.pdf import write_pdf
from designer.exchange.record import EncounterRecord, FleetRecord
from designer.exchange.stock_designs import stock_designs
from designer.model.catalogue import HULLS, WEAPONS
from designer.model.condition import Combatant
from designer.model.design import MAX_MOUNTS, MAX_NOTES, Mount
from designer.model.errors import Refusal
from designer.model.fields import Kind
from designer.model.values import Values
from designer.model.words import MAX_NAME
from designer.rules.registry import RULESETS, stock_rulebook
from designer.sim.progress import finish
from tests.support import sheets
from tests.support.sheets import assert_nothing_overlaps, box_counts, laid_out, record, words
from tests.support.ships import design, engagement, stock, with_rule

LONGEST = {"wide": "W" * MAX_NAME, "words": "Her Most Serene 大和 Ship " * 4 + "W" * 24}


def painted(page, scale=2):
    """As rows of (blue, green, red)."""
    width, height = page.paper.width * scale, page.paper.height * scale
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(0xFFFFFFFF)
    with QPainter(image) as painter:
        paint_page(painter, page, QRectF(image.rect()))
    return np.array(image.constBits()).reshape(height, width, 4)[:, :, :3]


def fullest(ruleset, name):
    """Every place of the roomiest hull is armed, and all that can be named has this name."""
    rules = stock_rulebook()[ruleset]
    hull = max(rules.catalogue.hulls, key=lambda each: sum(rules.fitting.places(each).values()))
    weapon = min(rules.catalogue.weapons, key=lambda each: rules.fitting.width(hull, each))
    texts = Values({field.key: name for field in rules.mount_fields if field.kind is Kind.TEXT})
    places = rules.fitting.places(hull).items()
    mounts = [Mount(weapon, side, n, texts) for side, count in places for n in range(count)]
    catalogue = rules.catalogue
    for table, entry in ((HULLS, hull), (WEAPONS, weapon)):
        catalogue = catalogue.with_entry(table, replace(catalogue.tables[table][entry], name=name))
    ship = replace(design(hull, ruleset=ruleset), name=name).with_mounts(mounts)
    losses = {track.key: track.size // 2 for track in rules.upkeep.tracks(ship)}
    return record(ship, losses, type(rules)(catalogue), class_name=name[::-1], status="damaged")


@pytest.mark.parametrize("paper", PAPERS)
def test_every_stock_design_has_one_page_with_a_box_for_each_point(paper):
    for each in stock_designs():
        ship = record(each)
        pages = laid_out(ship, paper)
        assert len(pages) == 1, each.name
        assert_nothing_overlaps(pages)
        counts = box_counts(pages)
        reload, _ = counts.pop("", (0, 0))
        assert list(counts.items()) == [(track.key, (track.size, 0)) for track in ship.tracks]
        assert reload == sum(mount.reload for mount in ship.mounts)
        printed = sheets.squeezed(words(pages))
        wanted = [text for mount in ship.mounts for _, text in mount.needs.values()]
        for grid in ship.tables:
            wanted += [grid.title, grid.note, *(cell for row in grid.rows for cell in row)]
        assert [text for text in wanted if sheets.squeezed(text) not in printed] == []


@pytest.mark.parametrize("paper", PAPERS)
def test_a_frigate_with_ten_engines_still_has_one_page(paper):
    ten = design(port=["small-ballista"] * 5, starboard=["light-catapult"] * 5)
    assert len(laid_out(record(ten), paper)) == 1


def test_alberts_numbers_are_worked_out_in_his_row():
    albert = {"weapon": "light-catapult", "artillerist": "Albert", "thac0": 13, "crew": 3}
    pages = laid_out(record(design(port=[albert, "small-ballista"])))
    texts = {mark.text: mark for mark in reversed(sheets.marks(pages, Text))}
    for band, span, need in (("Medium", "4–6", "10+, gauge 2"), ("Long", "7–13", "13+, gauge 1")):
        assert texts[band].x == texts[span].x == texts[need].x
        assert texts[need].y == texts["Light catapult"].y
    assert texts["Short"].x < texts["Medium"].x < texts["Long"].x
    assert "Artillerist:Albert" in sheets.squeezed(words(pages))
    assert box_counts(pages)[""] == (4 + 1, 0)


def test_present_damage_is_filled_in():
    ship = stock("Sea Wolf")
    engine = ship.mounts[0].id
    losses = {"hull": 5, "mast-1": 99, f"{engine}.wrecked": 1, f"{engine}.shot": 37}
    pages = laid_out(record(ship, losses))
    struck = {key: lost for key, (_, lost) in box_counts(pages).items() if lost}
    assert struck == losses | {"mast-1": 3}
    assert "7/12 left" in words(pages)
    (plan,) = sheets.marks(pages, DeckPiece)
    damaged, sound = (
        replace(pages[0], marks=[p]) for p in (plan, replace(plan, ship=record(ship)))
    )
    assert painted(damaged).sum() < painted(sound).sum()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_key_stands_on_its_weapon_and_the_page_is_grey(ruleset):
    ship = record(max(stock_designs(ruleset), key=lambda each: len(each.mounts)))
    (page,) = laid_out(ship)
    (plan,), keys = sheets.marks([page], DeckPiece), sheets.deck_keys(page)
    assert len(keys) == len(ship.mounts)
    for mount in ship.mounts:
        key, plate = keys[mount.key], plan.layout.plate_of(mount.mount.id).box
        x = (key.x + key.width / 2 - plan.x) / plan.scale + plan.corner[0]
        y = (key.y + key.height / 2 - plan.y) / plan.scale + plan.corner[1]
        assert plate.contains(x, y)
        assert words([page]).count(mount.key) == 2
    pixels = painted(replace(page, marks=[m for m in page.marks if not isinstance(m, Text)]))
    assert (pixels.max(axis=2) == pixels.min(axis=2)).all()


@pytest.mark.parametrize("name", LONGEST.values(), ids=LONGEST)
@pytest.mark.parametrize(("ruleset", "paper"), list(zip(RULESETS, [*PAPERS] * 9, strict=False)))
def test_the_fullest_loadout_with_the_longest_names(ruleset, paper, name, tmp_path):
    ship = fullest(ruleset, name)
    foe = Combatant(ship.design, ship.losses)
    fleet = laid_out(FleetRecord(name, (ship,), name), paper)
    fight = laid_out(EncounterRecord(name, ship.rules, engagement(foe, foe)), paper)
    assert_nothing_overlaps(fleet + fight)
    assert sheets.squeezed(words(fleet)).count(sheets.squeezed(name)) > len(ship.mounts) + 3
    finish(write_pdf(fleet + fight[:1], name, tmp_path / "full.pdf"))
    assert min(sheets.pdf_type_sizes(tmp_path / "full.pdf")) == 8


def test_painted_words_keep_to_the_room_that_was_measured_for_them():
    page = laid_out(fullest("sail", LONGEST["words"]))[0]
    texts = sheets.marks([page], Text)
    inked = painted(replace(page, marks=texts)).min(axis=2) < 200
    assert inked.sum() > 10_000
    for mark in texts:
        left, right = int(2 * mark.x) - 1, int(2 * (mark.x + mark.width)) + 2
        inked[int(2 * mark.y) : int(2 * mark.bottom) + 2, left:right] = False
    assert not inked.any()


def test_a_hull_too_long_for_the_page_is_drawn_in_lengths():
    rules = with_rule(stock_rulebook()["sail"], HULLS, "frigate", hull_points=96)
    mounts = [Mount("small-ballista", side, n) for side in ("port", "starboard") for n in range(32)]
    pages = laid_out(record(design().with_mounts(mounts), rules=rules))
    assert_nothing_overlaps(pages)
    assert len(sheets.marks(pages, DeckPiece)) > 1
    assert sum(len(sheets.deck_keys(page)) for page in pages) == 64
    assert all("Engines" in words([page]) for page in pages[1:-1])


def test_tracks_and_notes_longer_than_a_page_run_on():
    slow = with_rule(stock_rulebook()["sail"], WEAPONS, "small-ballista", crew=40, load=20)
    engine = {"weapon": "small-ballista", "crew": 1, "shots": 999}
    notes = "".join(f"Line {n} of her\tstory 𠮷.\n" for n in range(999))[:MAX_NOTES]
    wordy = record(design(port=[engine] * 2, spare_crew=1000), rules=slow, notes=notes)
    vast = with_rule(stock_rulebook()["sky"], HULLS, "huge", hit_points=5000)
    for ship in (wordy, record(stock("Thunderhead"), {"hull": 4321}, vast)):
        pages = laid_out(ship)
        assert_nothing_overlaps(pages)
        counts = box_counts(pages)
        for track in ship.tracks:
            assert counts[track.key] == (track.size, ship.losses.get(track.key, 0))
        assert f"{len(pages)} of {len(pages)}" in words(pages[-1:])
    assert sum(text.startswith("Line") for text in words(laid_out(wordy))) == notes.count("Line")


def test_an_illegal_design_prints_whole_and_says_so():
    pages = laid_out(record(design("yawl", port=["heavy-catapult"] * MAX_MOUNTS)))
    assert_nothing_overlaps(pages)
    assert any(text.startswith("Illegal: ") for text in words(pages[:1]))
    assert sheets.squeezed(words(pages)).count("Noplaceaboard") == MAX_MOUNTS


def test_a_fleet_is_a_roster_and_its_sheets():
    sunk = record(stock("Gadfly"), {"hull": 4}, status="sunk", afloat=False)
    ships = (record(stock("Resolute"), {"hull": 2}, status="damaged"), sunk)
    roster, first, second = laid_out(FleetRecord("Channel Fleet", ships))
    assert {"Resolute", "Damaged", "13/15", "Gadfly", "Sunk", "0/4"} <= set(words([roster]))
    assert "1 ship · 61,900 gp · 1 lost" in words([roster])
    assert {"Resolute", "Channel Fleet", "No. 1"} <= set(words([first]))
    assert {"Gadfly", "No. 2"} <= set(words([second]))
    with pytest.raises(Refusal, match="no ships"):
        laid_out(FleetRecord("Ghosts", ()))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("every_option", [False, True])
def test_an_encounter_is_a_reference_a_set_up_counters_and_both_sides_sheets(ruleset, every_option):
    rules, (a, b, *_) = stock_rulebook()[ruleset], stock_designs(ruleset)
    flags = [f.key for f in rules.scenario_fields if f.kind is Kind.FLAG and f.key != "anchored"]
    fight = engagement([a, Combatant(a, {"hull": 1})], b, **dict.fromkeys(flags, every_option))
    reference, setup, counters, *ships = laid_out(EncounterRecord("Off the point", rules, fight))
    assert_nothing_overlaps([reference, setup, counters])
    assert [words([page])[0] for page in ships] == [f"{a.name} (A1)", f"{a.name} (A2)", b.name]
    assert ["Side A" in words([page]) for page in ships] == [True, True, False]
    assert [box_counts([page])["hull"][1] for page in ships] == [0, 1, 0]
    printed = sheets.squeezed(words([reference]))
    for passage in rules.handbook.reference(rules.combat.scenario_values(fight.scenario)):
        assert sheets.squeezed(passage.title + passage.text) in printed


@pytest.mark.parametrize(("name", "printed"), [("Hornet", True), ("Resolute", False)])
def test_the_marines_table_is_only_on_the_sheet_of_a_ship_with_marines(name, printed):
    assert any("Marines: a d20" in text for text in words(laid_out(record(stock(name))))) == printed
