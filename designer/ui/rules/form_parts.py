"""Finding the fields of a table that belong together in a small grid, such as range bands."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from designer.model.fields import Field

#: Rows of fields. One field alone is a grid of one.
Block = list[list[Field]]


def heads(field: Field) -> tuple[str, str]:
    """The row and the column that a label such as "Short range, to hex" names."""
    row, _, column = field.label.partition(", ")
    return row, column


def blocks(fields: Sequence[Field]) -> Iterator[Block]:
    """The fields in order: together where neighbouring rows have the same columns, else singly."""
    rows = [list(row) for _, row in groupby(fields, lambda field: heads(field)[0])]
    for columns, run in groupby(rows, lambda row: [heads(field)[1] for field in row]):
        block = list(run)
        if all(columns) and len(block) > 1 and len(block) * len(columns) > 2:
            yield block
        else:
            yield from ([[field]] for row in block for field in row)
