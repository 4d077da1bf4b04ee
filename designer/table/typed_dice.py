"""Real dice as people type them, and outcomes that are called without the dice."""

import re

from designer.model.errors import Refusal
from designer.model.words import counted, quoted
from designer.rules.battle.dice import NO_NEED, Throw


def dice_name(throw: Throw) -> str:
    return f"{throw.dice if throw.dice > 1 else ''}d{throw.sides}"


def faces_typed(throw: Throw, typed: str) -> list[int]:
    """Each die's face: "3 5", or "35" where that can mean nothing else. A sum may be its total."""
    words = re.findall(r"[^\s,;+]+", typed)
    if not words or not all(word.isdecimal() and len(word) <= throw.dice + 4 for word in words):
        raise Refusal(f"{quoted(typed)} is not a roll. Type the number on each die.")
    if len(words) == 1 and throw.dice > 1:
        if throw.need == NO_NEED:
            return _adding_up_to(throw, int(words[0]))
        if throw.sides < 10 and len(words[0]) == throw.dice:
            words = list(words[0])
    if len(words) != throw.dice:
        advice = ", or how many succeeded and then H" * (throw.need != NO_NEED and throw.dice > 1)
        raise Refusal(
            f"That is {counted(len(words), 'die', 'dice')}, and the throw is {dice_name(throw)}. "
            f"Type each die{advice}."
        )
    faces = [int(word) for word in words]
    for face in faces:
        if not 1 <= face <= throw.sides:
            raise Refusal(f"A d{throw.sides} cannot show {face}.")
    return faces


def faces_called(throw: Throw, successes: int) -> list[int]:
    """The faces nearest to the roll needed that give this many successes."""
    if throw.need == NO_NEED:
        raise Refusal(f"This throw is no hit or miss. Type what the {dice_name(throw)} shows.")
    if not 0 <= successes <= throw.dice:
        raise Refusal(f"{dice_name(throw)} cannot succeed {counted(successes, 'time')}.")
    failures = throw.dice - successes
    if successes and throw.need > throw.sides:
        raise Refusal(f"A d{throw.sides} cannot show the {throw.need} that is needed.")
    if failures and throw.need <= 1:
        raise Refusal("No face of this die fails.")
    return [throw.need] * successes + [min(throw.sides, throw.need - 1)] * failures


def throw_in_words(throw: Throw, faces: list[int], *, called: bool = False) -> str:
    """A throw in words, as it follows the ship's name: "rolls 14 to hit, needing 9: success"."""
    shown = " ".join(map(str, faces))
    if throw.need == NO_NEED:
        return f"rolls {sum(faces)} on {dice_name(throw)} {throw.why}"
    successes = sum(face >= throw.need for face in faces)
    result = counted(successes, "success", "successes")
    if throw.dice == 1:
        result = "success" if successes else "failure"
    if called:
        return f"calls {result} {throw.why}, which counts as {shown}"
    return f"rolls {shown} {throw.why}, needing {throw.need}: {result}"


def _adding_up_to(throw: Throw, total: int) -> list[int]:
    least, most = throw.dice, throw.dice * throw.sides
    if not least <= total <= most:
        raise Refusal(f"{dice_name(throw)} cannot total {total}: it gives {least} to {most}.")
    each, more = divmod(total, throw.dice)
    return [each + 1] * more + [each] * (throw.dice - more)
