"""Sets of ships, held as a bit for each."""


def has(ships: int, index: int) -> bool:
    return ships >> index & 1 == 1


def is_single(ships: int) -> bool:
    """Whether a set that is not empty has just one member."""
    return ships & (ships - 1) == 0


def first_of(ships: int) -> int:
    """The lowest number in a set that is not empty."""
    index = 0
    while not has(ships, index):
        index += 1
    return index


def members(ships: int) -> list[int]:
    return [index for index in range(int(ships).bit_length()) if has(ships, index)]
