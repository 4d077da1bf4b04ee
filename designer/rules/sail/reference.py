"""Sail's rules in prose, for an encounter's reference page."""

from designer.model.printed import Passage
from designer.model.values import Values
from designer.rules.printed_chances import (
    QUITTING_IN_WORDS,
    by_chance,
    even_roll,
    limit_in_words,
    lot,
)
from designer.rules.sail.battle.setting_out import INTERVAL
from designer.rules.sail.declaration import (
    CHANCE_RANGE_AT_ANCHOR,
    CHANCE_RANGE_UNDER_WAY,
    COMPASS,
)
from designer.rules.sail.mechanics import HORIZON, SHRAPNEL_HEXES, sharpest_turn

#: From one hex edge to the next.
DEGREES_AN_EDGE = 360 // len(COMPASS)


def passages(general: Values, scenario: Values) -> list[Passage]:
    anchored = bool(scenario.get("anchored"))
    escape = (
        f"She escapes beyond {HORIZON} hexes or, if fleeing, after {general['escape_rounds']} "
        f"rounds without being fired on. In a fleet action she must also be fleeing, unarmed or "
        f"adrift. {QUITTING_IN_WORDS}"
    )
    return [
        Passage("Setting up", _at_anchor(scenario) if anchored else _under_way(scenario)),
        Passage(
            "The round",
            "Move; load or fire; suffer; end. All ships take each step together, so effects "
            "are applied only after every shot is rolled. Engines and marines begin loaded.",
        ),
        Passage("Movement", "Nobody moves." if anchored else _movement(general)),
        Passage(
            "Arcs",
            f"An engine fires to its own side, at a target at least {DEGREES_AN_EDGE // 2}° off "
            "both bow and stern. A hit falls on her nearer side; a coin picks the side for a shot "
            "along her keel. Engines fore and aft, on a hull that has hardpoints there, have the "
            "arcs that the broadsides leave, and a hit from such an arc falls on that end.",
        ),
        Passage(
            "Loading",
            "Tick one reload circle each round; the engine may fire in the round after the last. "
            "Her sheet gives the rounds for the hands that it has left. Below its least crew, "
            "wrecked or out of shot, it does nothing. Hands do not change engines.",
        ),
        Passage(
            "Fire at a ship",
            "Declare ship or crew first. Roll the number shown or more on d20; 20 never misses, "
            "and 1 never hits. Then roll 2d6 on the damage table, where each letter is one "
            "effect. Empty hardpoints count in a random pick. A mast falls with its last point.",
        ),
        Passage(
            "Fire at crew",
            f"On a hit, a blow of {general['hand_points']} or more fells a hand. Hit or miss, "
            f"solid stone skips through {general['skip_hexes']} more hexes, and masonry or a bolt "
            f"shatters over {SHRAPNEL_HEXES}. Each holds a hand 1 time in "
            f"{general['hexes_a_hand']}; roll to hit him likewise. The fallen are spare hands, "
            "then drawn by lot from all aboard. With no spare hand, a C takes a marine if such a "
            "lot falls on one. Marines at the rail load and shoot together, at any enemy's "
            "crew; their missiles go no farther.",
        ),
        Passage(
            "The end",
            "She sinks at 0 hull. She surrenders at or below her mark, or when she began armed and "
            "has no usable engine left. She is beaten if fire at her crew leaves nobody aboard. "
            "If both sides fall together, neither wins. "
            f"{'' if anchored else escape}{limit_in_words(scenario, 'round')}",
        ),
    ]


def _at_anchor(scenario: Values) -> str:
    text = "Every enemy lies at the set range, and each ship shows her set side."
    if by_chance(scenario, "range"):
        text += f" The range is {even_roll(*CHANCE_RANGE_AT_ANCHOR)}."
    return text


def _under_way(scenario: Values) -> str:
    parts = [
        "A ship fills one hex and points at an edge. The sides start at the set range, in "
        f"parallel lines with {INTERVAL} hexes from ship to ship. Places in line are drawn by lot."
    ]
    if by_chance(scenario, "range"):
        parts.append(f"The range is {even_roll(*CHANCE_RANGE_UNDER_WAY)}.")
    if by_chance(scenario, "wind", "bearing", "heading_a", "heading_b"):
        parts.append(f"For each direction left to chance, roll {lot(list(COMPASS))}.")
    if by_chance(scenario, "bearing"):
        parts.append(
            "Then shift B either way round A, keeping the range, by a number of hexes drawn by lot "
            "from 0 to one less than the range."
        )
    if by_chance(scenario, "orders_a", "orders_b"):
        parts.append(
            f"For each ship's orders, roll {lot(['fight to win', 'a set range', 'flee'])}; draw a "
            "set range by lot, from 1 to the longest reach in the fight."
        )
    return " ".join(parts)


def _movement(general: Values) -> str:
    usual, nimble = (DEGREES_AN_EDGE * sharpest_turn(each) for each in (False, True))
    return (
        f"Turn up to {usual}° ({nimble}° if under {general['nimble_under_ft']} ft long), then sail "
        "from 1 hex up to her speed for that wind; head to wind, she stays put. After damage, "
        "scale her sound speed by the share of masts standing, rounding up, and take 1 off if "
        "even one sailor is lost; she always makes 1. Dismasted or with no sailor, she keeps her "
        "heading and is blown 1 hex. If two ships make for one hex, both turn but neither moves."
    )
