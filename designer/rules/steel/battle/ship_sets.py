"""Sets of ships, held as a bit for each.

Loops take a set's members one by one, since asking of every ship whether she is in it is a branch
that a processor cannot foresee.
"""

import numpy as np

#: A de Bruijn sequence: shifted left by each of 0 to 63, it has a different top six bits.
_SEQUENCE = np.uint64(0x03F79D71B4CB0A89)
_TOPS = [(int(_SEQUENCE) << shift) % 2**64 >> 58 for shift in range(64)]
_SHIFT_BY_TOP = np.argsort(_TOPS).astype(np.uint8)


def has(ships: int, index: int) -> bool:
    return ships >> index & 1 == 1


def is_single(ships: int) -> bool:
    """Whether a set that is not empty has just one member."""
    return ships & (ships - 1) == 0


def first_of(ships: int) -> int:
    """The lowest number in a set that is not empty."""
    top = np.multiply(np.uint64(ships & -ships), _SEQUENCE) >> np.uint64(58)
    return int(np.int64(_SHIFT_BY_TOP[top]))


def first_and_rest(ships: int) -> tuple[int, int]:
    return first_of(ships), ships & (ships - 1)


def members(ships: int) -> list[int]:
    return [index for index in range(int(ships).bit_length()) if has(ships, index)]
