"""Dice that a test controls, for running a battle's steps as plain Python."""

import random


class Script:
    """Rolls the given faces in turn. A face may be (sides, face), to check the die asked for."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        assert self.faces, f"a d{sides} was rolled after the script ran out"
        face = self.faces.pop(0)
        if isinstance(face, tuple):
            assert face[0] == sides, f"a d{sides} was rolled where a d{face[0]} was expected"
            face = face[1]
        assert 1 <= face <= sides
        return face


class Seeded:
    def __init__(self, seed=0):
        self._random = random.Random(seed)

    def roll(self, sides):
        return self._random.randint(1, sides)
