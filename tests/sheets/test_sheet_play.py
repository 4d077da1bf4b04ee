"""A printout gives a ship as she now is, and every number that its rules ask for."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from designer.exchange.markdown import ship_markdown
from designer.exchange.record import EncounterRecord
from designer.exchange.stock_designs import stock_designs
from designer.model.condition import Combatant
from designer.model.fields import CHANCE
from designer.model.values import Values
from designer.rules.common import CHANCE_ROUNDS
from designer.rules.printed_chances import even_roll, lot
from designer.rules.registry import RULESETS, stock_rulebook
from designer.rules.sail import declaration as sail
from designer.rules.steel import declaration as steel
from tests.sky.bench import Bench
from tests.support.sheets import box_counts, laid_out, record, squeezed, words
from tests.support.ships import design, engagement, stock


def encounter(a, b, notes=None, **scenario):
    fight = engagement(a, b, **scenario)
    rules = stock_rulebook()[fight.ships[0].design.ruleset]
    return EncounterRecord("Fight", rules, fight, notes or {})


def printed(subject):
    return squeezed(words(laid_out(subject)))


def figures(ship, losses=None):
    return dict(record(ship, losses).figures)


@pytest.mark.parametrize(("lost", "rounds"), [(0, 3), (2, 5), (6, 13), (7, 0)])
def test_a_catapults_reload_follows_the_hands_that_it_has_left(lost, rounds):
    ship = design(port=["heavy-catapult"])
    damaged = record(ship, {f"{ship.mounts[0].id}.hands": lost})
    assert box_counts(laid_out(damaged)).get("", (0, 0)) == (rounds, 0)
    text = ship_markdown(damaged)
    assert f"{8 - lost}/8 hands, least 2" in text
    assert (f"loads in {rounds} rounds" if rounds else "cannot load") in text


def test_a_sail_sheet_has_the_other_aim_and_every_loading_time():
    at_crew = {"weapon": "small-ballista", "aim": "crew"}
    ship = record(design(port=["heavy-catapult", at_crew], starboard=["heavy-catapult"]))
    loading = "8→3, 6–7→5, 5→6, 4→7, 3→9, 2→13"
    assert ship.tables[0].rows == (
        ("P1 S1", "crew 3d12, skips 4d4", "–", "14+", "17+", loading),
        ("P2", "ship", "11+, gauge 1", "13+, gauge 0", "16+, gauge -1", "2→1, 1→3"),
    )
    assert loading in ship_markdown(ship)


def test_a_damaged_sailing_ships_figures():
    sambuk = design("sambuk")
    assert figures(sambuk)["Length, turn"] == "32 ft, 120°"
    winds = ("Wind 60° off stern", "Wind dead astern", "Wind 60° off bow")
    assert [figures(sambuk)[wind] for wind in winds] == ["speed 5", "speed 4", "speed 3"]
    assert figures(sambuk, {"mast-1": 2})["Speed"] == "adrift"
    now = figures(design(marines=6), {"hull": 9, "mast-1": 4, "sailors": 1, "marines": 2})
    assert now[winds[0]] == "speed 1 (sound: 3)"
    assert (now["Hull"], now["Surrenders at hull"]) == ("6 (sound: 15)", "5")
    assert (now["Crew"], now["Marines"]) == ("22 of 25 left", "4 · Long bow")


@pytest.mark.parametrize("option", ["facings", "captain_armour", "captain_to_hit", "captain_class"])
@pytest.mark.parametrize("losses", [{}, {"crew": 4}, {"crew": 4, "captain": 1}, {"resistance": 4}])
def test_a_sky_sheet_has_the_figures_that_a_battle_starts_with(option, losses):
    guns = [{"weapon": "small-cannon", "by_captain": True}, "small-cannon"]
    ship = Combatant(design("medium", ruleset="sky", captain_level=3, fore=guns), losses)
    sheet = encounter(ship, ship, **{option: True}).ships[0]
    in_battle = Bench(ship, **{option: True}).a
    now = {label: text.replace("−", "-").split()[0] for label, text in sheet.figures}
    labels = ("Armour class", "Agility", "Initiative", "Resistance")
    assert [int(now[label]) for label in labels] == [
        in_battle.armour_class,
        in_battle.agility,
        in_battle.initiative_bonus,
        in_battle.resistance,
    ]
    crews = 1 + in_battle.captains_aim - in_battle.penalty
    captains = crews + in_battle.penalty * in_battle.has_captain
    needs = [mount.needs["Close"][1].replace("−", "-") for mount in sheet.mounts]
    assert needs == [f"d20{captains:+}, 1d20", f"d20{crews:+}, 1d20"]


def test_a_sky_sheet_has_what_moves_fires_and_criticals_ask_for():
    ship = design("huge", ruleset="sky", crew_level=0, steering_volatile=True, fore=["trebuchet"])
    wanted = {"Dog-tail": "4 rounds", "Fire team": "16 hands", "Crew level": "0, hp 1d4"}
    wanted |= {
        "Short-handed": "−4 at 16 left, −8 at 3 left",
        "A part's blast": "5d20",
        "Material": "Wood",
    }
    assert wanted.items() <= figures(ship).items()
    crippled = record(ship, {"steering": 1, "propulsion": 1, "ammo_store": 1, "crew": 20})
    now = dict(crippled.figures)
    assert now["Range change"] == "no propulsion"
    assert now["Climb or dive"] == now["Dog-tail"] == "no steering"
    assert now["Short-handed"] == "−4 now, −8 at 3 left"
    assert crippled.mounts[0].details[:3] == ("impact", "shot falls", "one shot left")


def test_a_damaged_steel_ships_figures():
    ship = stock("King George V")
    quadruple, twin = (f"{mount.id}.wrecked" for mount in ship.at("fore"))
    now = figures(ship, {quadruple: 4, "engines": 1, "steering": 1, "parties": 4})
    assert now["Front/side 14″"] == "3 dice, AP 9, damage 3, 96 cm"
    assert (now["Speed"], now["Turn"]) == ("10 cm (sound: 14 cm)", "30°")
    assert now["Damage control"] == "6+"
    now = figures(ship, {quadruple: 4, twin: 2, "fire_control": 3, "engines": 3, "parties": 8})
    assert (now["Front/side 14″"], now["Rear/side 14″"][:6]) == ("wrecked", "3 dice")
    assert (now["Speed"][:7], now["Turn"], now["Damage control"]) == ("stopped", "cannot", "none")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_ship_that_has_lost_everything_still_prints(ruleset):
    for ship in stock_designs(ruleset)[:3]:
        losses = {track.key: track.size for track in record(ship).tracks}
        assert "(sound:" in printed(encounter(Combatant(ship, losses), ship))


@pytest.mark.parametrize(("name", "unit"), [("Resolute", ""), ("Hood", " cm")])
def test_each_sheet_has_the_orders_in_force_and_her_notes(name, unit):
    ship = replace(stock(name), notes="Of her class.")
    fight = encounter(ship, ship, {1: "Carries the pay chest."}, orders_b="range", range_b=9)
    assert [dict(each.figures)["Orders"] for each in fight.ships] == [
        "Fight to win",
        f"Range 9{unit}",
    ]
    assert fight.ships[1].all_notes == "Of her class.\nCarries the pay chest."
    assert squeezed("Carries the pay chest.") in printed(fight)
    assert squeezed(fight.rules.combat.briefing(fight.engagement)[0]) in printed(fight)


SPANS = [
    *(CHANCE_ROUNDS, (1, 24), (1, 6)),
    *(
        getattr(r, f"CHANCE_RANGE_{how}")
        for r in (sail, steel)
        for how in ("AT_ANCHOR", "UNDER_WAY")
    ),
]


@pytest.mark.parametrize(("least", "most"), SPANS)
def test_a_printed_roll_gives_each_number_once(least, most):
    roll, _, limit = even_roll(least, most).partition(", again if over ")
    found = re.fullmatch(r"(?:(\d+) × d(\d+) \+ )?d(\d+)( [+−] \d+)?", roll)
    times, first, second, added = (int(squeezed(n).replace("−", "-")) for n in found.groups("0"))
    faces = product(range(1, max(1, first) + 1), range(1, second + 1))
    totals = Counter(times * a + b + added for a, b in faces)
    kept = {total: ways for total, ways in totals.items() if not limit or total <= int(limit)}
    assert kept == dict.fromkeys(range(least, most + 1), 1)


@pytest.mark.parametrize(
    ("name", "scenario", "rule"),
    [
        ("Resolute", {"range": CHANCE}, "4 × d6 + d4 + 3, again if over 28"),
        ("Resolute", {"range": CHANCE, "anchored": True}, "d20 + 1, again if over 14"),
        ("Resolute", {}, "d6: 1 east, 2 south-east"),
        ("Resolute", {"orders_a": CHANCE}, "5–6 flee"),
        ("Midge", {"range": CHANCE}, "d6: 1–2 close, 3–4 medium, 5–6 long"),
        ("Midge", {"range": CHANCE, "five_bands": True}, "d10: 1–2 boarding"),
        ("Midge", {"altitude_b": CHANCE}, lot(["low", "middle", "high"])),
        ("Midge", {"rounds": CHANCE}, even_roll(*CHANCE_ROUNDS)),
        ("Ajax", {"range": CHANCE}, even_roll(50, 130)),
        ("Ajax", {}, "15° × (4 × d6 + d4 − 4)"),
    ],
)
def test_the_reference_says_how_to_roll_what_is_left_to_chance(name, scenario, rule):
    assert squeezed(rule) in printed(encounter(stock(name), stock(name), **scenario))


@pytest.mark.parametrize("name", ["sail", "steel"])
@pytest.mark.parametrize("anchored", [False, True])
def test_the_reference_says_who_wins_after_an_escape_if_there_can_be_one(name, anchored):
    rules = stock_rulebook()[name]
    scenario = rules.combat.scenario_values(Values(anchored=anchored))
    end = rules.handbook.reference(scenario)[-1].text
    assert ("beaten if it has lost more ships" in end) != anchored
