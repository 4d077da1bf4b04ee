"""Dice that a test controls, for running a battle's steps as plain Python."""

import random


class Script:
    """Rolls the given faces in turn. A face may be (sides, face), to check the die asked for.

    A lot among n counts as an n-sided die. Captains have their way, except in the kinds of
    decision named in `answers`.
    """

    def __init__(self, *faces, **answers):
        self.faces, self._answers = list(faces), answers

    def roll(self, sides):
        assert self.faces, f"a d{sides} was rolled after the script ran out"
        face = self.faces.pop(0)
        if isinstance(face, tuple):
            assert face[0] == sides, f"a d{sides} was rolled where a d{face[0]} was expected"
            face = face[1]
        assert 1 <= face <= sides
        return face

    def face(self, sides):
        return self.roll(sides)

    def throw(self, throw):
        pass

    def lot(self, count, why, ship):
        return self.roll(count) - 1

    def decide(self, decision):
        return self._answers.get(decision.what, decision.proposal)


class Seeded(Script):
    def __init__(self, seed=0, **answers):
        super().__init__(**answers)
        self._random = random.Random(seed)

    def roll(self, sides):
        return self._random.randint(1, sides)
