"""Steel's rules in prose, for an encounter's reference page."""

from designer.model.catalogue import Catalogue
from designer.model.printed import Passage
from designer.model.values import Values
from designer.model.words import signed
from designer.rules.printed_chances import QUITTING_IN_WORDS, by_chance, even_roll, limit_in_words
from designer.rules.steel import mechanics
from designer.rules.steel.battle.setting_out import INTERVAL
from designer.rules.steel.bearings import ARCS, HEADINGS
from designer.rules.steel.declaration import CHANCE_RANGE_AT_ANCHOR, CHANCE_RANGE_UNDER_WAY, CREWS
from designer.rules.steel.mechanics import DEGREES_A_STEP, EXTREME, MEDIUM, SHORT
from designer.rules.steel.sheet_figures import turn_degrees


def passages(catalogue: Catalogue, scenario: Values) -> list[Passage]:
    anchored = scenario.get("anchored")
    crews = catalogue.tables[CREWS].values()
    repairs = ", ".join(f"{crew.name.lower()} {crew.values['repair_need']}+" for crew in crews)
    rates = ", ".join(f"{crew.name.lower()} {crew.values['rate_percent']}%" for crew in crews)
    escape = (
        f"A fleeing ship escapes once every enemy is more than {mechanics.HORIZON} cm away. "
        f"{QUITTING_IN_WORDS}"
    )
    return [
        Passage("Setting up", _setting_up(scenario)),
        Passage(
            "The turn",
            "Draw lots for the first side; the sides then activate a ship each in turn. She "
            "moves, may make smoke, fires, and controls damage. Damage counts at once.",
        ),
        Passage("Movement", _movement(scenario)),
        Passage(
            "Arcs",
            f"The front and rear arcs each span {360 // len(ARCS)}°, centred on her keel; the "
            "rest is broadside. Fore guns fire to the front and both sides, aft guns to the rear "
            "and both sides, centre guns to both sides, and the others to their own side.",
        ),
        Passage(
            "Dice",
            "Like guns in one position are a profile, which fires once a turn. All that she fires "
            "at one target is a salvo. When a gun is lost, work the dice out again: guns × dice a "
            f"gun × her crew's rate ({rates}), rounded up. Roll half, rounded up, until a salvo "
            "of hers has hit that target, again if she loses the range, and always once her fire "
            "control is gone.",
        ),
        Passage(
            "To hit",
            "Round the range up. Each d6 at or above the target score hits. The score is "
            f"{_modifier(EXTREME)} at extreme range, {_modifier(smoke=True)} if either ship is in "
            f"smoke, {_modifier(SHORT)} at short range, {_modifier(stopped=True)} if the target "
            f"is stopped; never under {mechanics.EASIEST_ROLL} or over {mechanics.HARDEST_ROLL}.",
        ),
        Passage(
            "Armour",
            "Multiply hits by damage (D), and roll that many d6. Each that reaches AP less armour "
            "saves a point, and so does any 6. Any other costs a hull point. Use the armour "
            "that the gun's row names for the range.",
        ),
        Passage(
            "Damage control",
            f"Roll a d6 for each fire, and one if she is dead in the water: {repairs}; 1 more "
            "(at most 6) with half her parties or fewer; no roll with none. A fire that is not "
            f"put out burns a hull point; at most {mechanics.MAX_FIRES} burn at once. With no "
            "engine box left she is stopped for good.",
        ),
        Passage(
            "The end",
            "Losing her last hull point or gun beats her. "
            f"{'' if anchored else escape}{limit_in_words(scenario, 'turn')}",
        ),
    ]


def _modifier(band: int = MEDIUM, smoke: bool = False, stopped: bool = False) -> str:
    score = (mechanics.EASIEST_ROLL + mechanics.HARDEST_ROLL) // 2
    return signed(mechanics.roll_needed(score, band, smoke, stopped) - score)


def _setting_up(scenario: Values) -> str:
    anchored = scenario.get("anchored")
    text = (
        "Every enemy lies at the set range, on the broadside shown."
        if anchored
        else f"The sides start at the set range, in parallel lines with ships {INTERVAL} cm apart."
    )
    if by_chance(scenario, "range"):
        span = CHANCE_RANGE_AT_ANCHOR if anchored else CHANCE_RANGE_UNDER_WAY
        text += f" The range in cm is {even_roll(*span)}."
    if by_chance(scenario, "heading_a", "heading_b"):
        text += (
            " For a heading left to chance, point the side at the enemy, then turn it to "
            f"starboard by {DEGREES_A_STEP}° × ({even_roll(1, HEADINGS)})."
        )
    if scenario.get("range_found"):
        text += " Every ship starts with the range of every enemy."
    return text


def _movement(scenario: Values) -> str:
    if scenario.get("anchored"):
        return (
            "All ships hold the range and make no smoke. That alone does not make them dead in "
            "the water."
        )
    smoke = (
        "She may then spend a smoke screen, which lasts until she next activates."
        if scenario.get("smoke", True)
        else "No smoke is allowed."
    )
    return (
        f"Turn up to {turn_degrees(mechanics.STEERING_BOXES)}°, less {DEGREES_A_STEP}° for each "
        "steering box lost, then steam straight, from half to all of her speed. That is her sound "
        f"speed × engine boxes left ÷ {mechanics.ENGINE_BOXES}, rounded up. Dead in the water, "
        f"she neither turns nor moves. Ships do not collide or block fire. {smoke}"
    )
