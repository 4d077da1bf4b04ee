"""Sky's rules in prose, for an encounter's reference page."""

from designer.model.printed import Passage
from designer.model.values import Values
from designer.rules.printed_chances import by_chance, limit_in_words, lot
from designer.rules.sky.declaration import ALTITUDES, BANDS, SKY, USUAL_BANDS
from designer.rules.sky.mechanics import CRITICAL_FACE, FIRE_DICE, WORST_FIRE

_HOLDING = "The ships hold their range and altitude. Nobody blocks, strafes, dog-tails or rams."
_MOVING = (
    "Change range and altitude together, each in her hull's time; work is lost if she stops, and "
    "the range changes to every enemy. Or make one other move. A contest is d20 + agility each, "
    "ties again. Block a moving ship: if she wins, the mover gives up or takes double attacks "
    "from her. Strafe: win, while changing range or altitude, to attack first. Dog-tail: at close "
    "range, spend her rounds and win; it holds until the range opens or the same move shakes her "
    "off. Ram: at the nearest band and one altitude, roll to hit; each takes the other's present "
    "hull points less her own resistance × prow, halved on a d20 under her agility. A "
    "critical falls on the rammed ship."
)
_ARCS = (
    "She brings her fore and aft weapons and one broadside to bear on her quarry. That broadside "
    "fires first; the other bears on any other enemy, and never on a ship that the first fired "
    "at. A dog-tailer sits astern or ahead, and only that end's weapons bear on her."
)
_NO_ARCS = "Every weapon bears. At a dog-tailer she makes two thirds of her attacks, rounded down."


def passages(general: Values, scenario: Values) -> list[Passage]:
    anchored = scenario.get("anchored")
    stages = ", ".join(f"d{die}" for die in FIRE_DICE[1:WORST_FIRE])
    worst = f"d{FIRE_DICE[WORST_FIRE]}"
    no_ram = " and she cannot ram with more hull points than some enemy's resistance × prow"
    found = [
        Passage("Setting up", _setting_up(scenario)),
        Passage(
            "The round",
            "Tell off fire teams; those hands do not work the ship. Roll d20 + initiative, and "
            "ties again. Declare moves in secret; settle blocks and strafes. By initiative: "
            "strafers attack, all move, the rest attack. Damage counts at once. Last, fires burn.",
        ),
        Passage("Movement", _HOLDING if anchored else _MOVING),
        Passage("Arcs", _ARCS if scenario.get("facings", True) else _NO_ARCS),
        Passage(
            "Attacks",
            "A weapon attacks once a round, in its band or any nearer. Its d20 roll must reach "
            f"the armour class; any {CRITICAL_FACE} is a critical hit. Take resistance off the "
            "damage. At a lower ship it needs cover below, or falling shot beyond close range.",
        ),
        Passage(
            "Parts",
            "No steering: no climb, dive, block or dog-tail, and every contest is lost. No "
            "propulsion: no change of range, no ram. No ammo store: one more shot each. Pick a "
            "weapon by lot; a diffuse part is never hit. Halved resistance rounds down. A volatile "
            f"part explodes 1 hit in {general['explodes_one_in']} and is destroyed: she takes its "
            "blast, or for ammo twice the weapon's roll and a critical, past resistance.",
        ),
        Passage(
            "Crew",
            "The share hit is rounded up, and counts marines. Roll each one's hit points (hp); "
            "he falls if the weapon's roll reaches them. The captain's wounds add up. If he "
            "falls, take his level out of her agility; initiative is then half the crew's level, "
            "rounded down. With half the hands she needs or fewer at work, agility and "
            f"attacks are at −{general['short_penalty']}; with a tenth, "
            f"−{general['skeleton_penalty']}; with none she does nothing. A weapon that the "
            "captain fires takes no penalty. Her sheet's figures already allow for her losses "
            "and any optional rule.",
        ),
        Passage(
            "Fire",
            f"It burns for {stages}, then {worst} and a critical, past resistance. It grows a "
            "step with each critical but its own, and each round unfought; each team instead "
            f"lowers it one die, after it burns. At its worst, a critical adds {worst} and "
            "another critical.",
        ),
        Passage(
            "The end",
            "She is out once her hull points or her crew are gone. At a round's end she is out if "
            f"no weapon of hers can fire{'' if anchored else no_ram}, unless no enemy is left: "
            "then her side wins. If both sides go out together, neither wins. "
            + limit_in_words(scenario, "round"),
        ),
    ]
    options = [
        f"{field.label}: {field.help}"
        for field in SKY.scenario_fields
        if field.group and field.default is False and scenario.get(field.key)
    ]
    if options:
        found.append(Passage("Optional rules", " ".join(options)))
    return found


def _setting_up(scenario: Values) -> str:
    bands = BANDS if scenario.get("five_bands") else USUAL_BANDS
    text = f"The range bands are {', '.join(bands)}; the altitudes are {', '.join(ALTITUDES)}."
    if by_chance(scenario, "range"):
        text += f" For the range, roll {lot(bands)}."
    if by_chance(scenario, "altitude_a", "altitude_b"):
        text += f" For a side's altitude left to chance, roll {lot(ALTITUDES)}."
    return text
