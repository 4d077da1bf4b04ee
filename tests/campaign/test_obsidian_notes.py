"""The folder of notes, as obsidiantools reads it, and as it is exported again."""

import itertools
import re
import shutil
import warnings
from dataclasses import replace

import pytest

from designer.campaign.books import calendar, ledger, log
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.notes.export import export_notes, in_words
from designer.exchange.obsidian.markup import live_notes, note_name, text
from designer.model.design import CAPTAIN, Person
from designer.model.errors import Refusal
from designer.model.own_calendar import Month, OwnCalendar
from designer.rules.registry import RULESETS
from designer.sim.progress import finish
from tests.support.books import best_armed, enlist, hurt
from tests.support.ships import AWKWARD_NAMES, design

NAMES = (*AWKWARD_NAMES, "[[Nowhere]] #gunboat | ^1", "CON", "../up", "x.png", "Reds", "REDS", "…")


@pytest.fixture
def root(tmp_path):
    return tmp_path / "vault"


@pytest.fixture
def export(campaign, root):
    def draw(ship):
        return f"<svg>{sum(ship.losses.values())}</svg>".encode()

    return lambda **asked: finish(export_notes(campaign.path, root, draw, **asked))


def files(root):
    found = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in found}


def vault(root):
    # It leaves files open, and its own libraries warn of each other.
    with warnings.catch_warnings(action="ignore"):
        from obsidiantools.api import Vault

        return Vault(root).connect(attachments=True)


def edit(path):
    path.write_text(path.read_text("utf-8") + "\nShe leaks.\n", "utf-8")


def test_no_link_is_broken_whatever_things_are_called(campaign, root, export):
    for name, ruleset in zip(NAMES, itertools.cycle(RULESETS)):
        # Few weapons, since obsidiantools is slow to read a table.
        built = best_armed(ruleset).with_company([Person(name)])
        ship = enlist(campaign, built.with_mounts(built.mounts[:1]), name, name)
        ledger.enter(campaign, ship.fleet_id, 100, "gp", name)
    fleets.remove_ships(campaign, [enlist(campaign, design(), "[[Gone]]").id])
    tally, read = export(), vault(root)
    assert tally.notes == len(read.md_file_index) == 1 + len(fleets.fleets(campaign)) + len(NAMES)
    assert (read.nonexistent_notes, read.nonexistent_media_files) == ([], [])
    assert (read.isolated_notes, read.isolated_media_files) == ([], [])
    assert not any(read.tags_index.values())
    ships = [each for each in read.front_matter_index.values() if each["type"] == "ship"]
    assert {each["name"].replace("\u2060", "") for each in ships} == set(NAMES)
    assert all(each["fleet"][2:-2] in read.md_file_index for each in ships)
    assert not any(re.search(r'[#^|\[\]<>:"\\?*]', name) for name in files(root))
    assert len({name.casefold() for name in read.md_file_index}) == tally.notes


def test_a_note_has_her_figures_people_and_log_and_typed_links_stay_live(campaign, root, export):
    ship = enlist(campaign, design().with_company([Person("Mirelle", post=CAPTAIN)]), "Swift")
    hurt(campaign, ship, {"hull": 3})
    calendar.set_own_calendar(campaign, OwnCalendar((Month("Thaw", 30),), "AR"))
    ledger.enter(campaign, ship.fleet_id, 12_550, "gp", "Cargo")
    fleets.set_ship_notes(campaign, ship.id, "#cursed by [[Ana_Kel|her]], *twice*")
    log.write_note(campaign, log.Scope(ship_id=ship.id), "Left [[Port Royal]].\nIn #fog.")
    export()
    read, written = vault(root), files(root)
    properties = read.get_front_matter("Swift")
    assert [properties[key] for key in ("fleet", "status", "hull_points_left", "people")] == [
        *("[[Reds]]", "damaged", 12, ["Mirelle"])
    ]
    assert read.get_front_matter("Reds")["treasury_gp"] == 125.5
    assert read.get_front_matter("test")["game_date"] == "2 Thaw 0 AR"
    assert set(read.get_wikilinks("Swift")) == {"Reds", "Ana_Kel", "Port Royal"}
    assert read.get_tags("Swift") == ["cursed", "fog"]
    assert read.get_embedded_files("Swift") == ["Swift deck.svg"]
    assert "| Mirelle | Captain |" in written["Ships/Swift.md"]
    assert "**Day 1 (2 Thaw 0 AR)**: A skirmish: Hull 15 → 12." in written["Ships/Swift.md"]
    assert "| Day 1 (2 Thaw 0 AR) | Cargo | 125.50 gp | 125.50 gp |" in written["Fleets/Reds.md"]


def test_only_links_and_tags_are_live():
    assert live_notes("# No.#2 #3 #a/b ![[m.png]] <i>") == r"\# No.\#2 \#3 #a/b ![[m.png]] \<i\>"
    address = "https://example.org/a_b?c=1&d=2#e"
    assert live_notes(f"See {address}. <b>") == rf"See <{address}>. \<b\>"
    assert text("50%% ==off== ^x") == r"50%\% =\=off=\= \^x"
    assert [note_name(n) for n in ("St. Anne", "nul", ".x?", "A & B")] == [
        *("St. Anne", "The nul", "x", "A and B")
    ]
    assert len(note_name("𠀀" * 120).encode()) <= 120


def test_an_edited_note_is_never_overwritten_and_the_rest_are_brought_up(campaign, root, export):
    swift, gull = (enlist(campaign, design(), name) for name in ("Swift", "Gull"))
    export()
    edit(root / "Ships/Swift.md")
    shutil.copy(root / "Ships/Gull.md", root / "Ships/Gull as built.md")
    synced = root / "Ships/Gull.md"
    synced.write_bytes(synced.read_bytes().replace(b"\n", b"\r\n"))
    before = files(root)
    assert (export().kept, files(root)) == ([root / "Ships/Swift.md"], before)
    for ship in (swift, gull):
        hurt(campaign, ship, {"hull": 3})
    export()
    after = files(root)
    for name in ("Ships/Swift.md", "Ships/Gull as built.md"):
        assert after[name] == before[name]
    for name in ("Ships/Swift (latest).md", "Ships/Gull.md"):
        assert "hull_points_left: 12" in after[name]
    assert after["Deck plans/Gull deck.svg"].startswith("<svg>3")


def test_her_own_note_of_the_same_name_is_left_alone(campaign, root, export):
    enlist(campaign, design(), "Swift")
    (root / "Ships").mkdir(parents=True)
    (root / "Ships/swift.md").write_text("Mine")
    export()
    export()
    assert sorted(path.name for path in (root / "Ships").iterdir()) == [
        "Swift (ship 1).md",
        "swift.md",
    ]
    assert files(root)["Ships/swift.md"] == "Mine"


def test_links_to_a_renamed_or_removed_ship_still_lead_somewhere(campaign, root, export):
    swift, gull, twin = (enlist(campaign, design(), name) for name in ("Swift", "Gull", "Gull"))
    export()
    edit(root / "Fleets/Reds.md")
    fleets.rename_ship(campaign, swift.id, "Swallow")
    fleets.remove_ships(campaign, [gull.id])
    export()
    written = files(root)
    assert written["Ships/Swift.md"].endswith("See [[Swallow]].\n")
    assert written["Ships/Gull.md"].endswith("No longer in the campaign.\n")
    assert "hull_points" in written[f"Ships/Gull (ship {twin.id}).md"]
    assert "Deck plans/Swift deck.svg" not in written
    read = vault(root)
    assert (read.nonexistent_notes, read.nonexistent_media_files) == ([], [])


def test_a_later_export_takes_the_secrets_out_or_says_where_they_stay(campaign, root, export):
    ships = [enlist(campaign, replace(design(), gm_notes="Mimic"), name) for name in "ABC"]
    export(gm_notes=True)
    edit(root / "Ships/A.md")
    fleets.remove_ships(campaign, [ships[1].id])
    tally = export()
    assert [name for name, words in files(root).items() if "Mimic" in words] == ["Ships/A.md"]
    assert re.search("still hold .*: A.md", in_words(tally, root, gm_notes=False)[-1])


def test_a_cancelled_export_is_finished_by_the_next(campaign, root, export, tmp_path):
    for name in "ABC":
        enlist(campaign, design(), name)
    work = export_notes(campaign.path, root, lambda ship: b"<svg/>")
    assert [each.result for each in itertools.islice(work, 3)] == [None] * 3
    work.close()
    assert sorted(files(root)) == ["Deck plans/A deck.svg", "Ships/A.md"]
    assert (export().kept, len(files(root))) == ([], 8)


def test_a_file_or_another_campaigns_folder_is_refused(campaign, root, export, tmp_path):
    export()
    before, other = files(root), shutil.copy(campaign.path, tmp_path / "other.hardpoint")
    with Campaign.open(other) as opened:
        enlist(opened, design())
    for folder, reason in ((root, "another campaign, test"), (root / "test.md", "is a file")):
        with pytest.raises(Refusal, match=reason):
            finish(export_notes(other, folder, bytes))
    assert files(root) == before


def test_sister_ships_are_drawn_once_unless_their_damage_differs(campaign, root):
    sisters = best_armed("sail")
    *_, last = (enlist(campaign, sisters, name) for name in "ABC")
    hurt(campaign, last, {"hull": 2})
    drawn = []

    def draw(ship):
        drawn.append(ship)
        return f"<svg>{sum(ship.losses.values())}</svg>".encode()

    finish(export_notes(campaign.path, root, draw))
    assert len(drawn) == 2
    pictures = [files(root)[f"Deck plans/{name} deck.svg"][:6] for name in "ABC"]
    assert pictures == ["<svg>0", "<svg>0", "<svg>2"]
