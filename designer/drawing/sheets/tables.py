"""Tables of words: the rules' own, a roster, and a ship's figures."""

from collections.abc import Sequence
from itertools import accumulate

from designer.drawing.sheets.lettering import BODY, BOLD, FAINT, heading, paragraph, width_of
from designer.drawing.sheets.marks import Block, padded, rule, shaded, stacked, together
from designer.model.printed import Grid

PADDING = 3
GUTTER = 12
#: A table whose columns all need less than this is one of short codes, and they are centred.
_NARROW = 60
_MOST_COLUMNS = 4


def shared_out(wants: Sequence[float], width: float) -> list[float]:
    """Column widths. If room is short, narrow columns keep theirs and wide ones share the rest."""
    if sum(wants) <= width:
        return [want * width / sum(wants) for want in wants]
    for done, want in enumerate(sorted(wants)):
        most = width / (len(wants) - done)
        if want > most:
            break
        width -= want
    return [min(want, most) for want in wants]


def cells_in_line(cells: Sequence[Block], widths: Sequence[float]) -> Block:
    lefts = accumulate(widths, initial=PADDING)
    return together(cell.moved(x) for cell, x in zip(cells, lefts, strict=False))


def grid_rows(grid: Grid, width: float, padding: float) -> tuple[Block, list[Block]]:
    """The head and the rows, every other one shaded."""
    wants = _wants(grid)
    widths, align = shared_out(wants, width), 0.5 if max(wants) < _NARROW else 0

    def row(texts: Sequence[str], is_head: bool = False) -> Block:
        cells = [
            paragraph(text, room - 2 * PADDING, BOLD if is_head or not n else BODY, align=align)
            for n, (text, room) in enumerate(zip(texts, widths, strict=True))
        ]
        return padded(cells_in_line(cells, widths), padding)

    head = stacked([heading(grid.title, width), row(grid.heads, is_head=True)])
    return head, [
        row(texts) if n % 2 else shaded(row(texts), width) for n, texts in enumerate(grid.rows)
    ]


def rule_tables(grids: Sequence[Grid], width: float, padding: float) -> list[Block]:
    """Lay out the rules' tables one under another, or abreast if that takes less of the page."""
    below = [_rule_table(grid, width, padding) for grid in grids]
    if len(grids) < 2:
        return below
    wants = [sum(_wants(grid)) for grid in grids]
    room = width - GUTTER * (len(grids) - 1)
    widths = shared_out(wants, room)
    lefts = accumulate((each + GUTTER for each in widths), initial=0.0)
    abreast = together(
        _rule_table(grid, each, padding).moved(x)
        for grid, each, x in zip(grids, widths, lefts, strict=False)
    )
    return [abreast] if abreast.height < stacked(below).height else below


def figure_width(figures: Sequence[tuple[str, str]]) -> float:
    """The width of a column in which no figure takes two lines."""
    return max(width_of(label, FAINT) + 8 + width_of(text, BOLD) for label, text in figures)


def figure_columns(figures: Sequence[tuple[str, str]], width: float, padding: float) -> Block:
    """Lay out figures, names on the left and values on the right, in as many columns as fit."""
    for length in range(-(-len(figures) // _MOST_COLUMNS), len(figures) + 1):
        columns = [figures[first : first + length] for first in range(0, len(figures), length)]
        wants = [figure_width(column) + 0.01 for column in columns]
        spare = width - GUTTER * (len(columns) - 1) - sum(wants)
        if spare >= 0:
            break
    rooms = [want + spare / len(columns) for want in wants]
    lefts = accumulate((room + GUTTER for room in rooms), initial=0.0)

    def row(label: str, text: str, room: float) -> Block:
        name = paragraph(label, max(room / 2, room - 8 - width_of(text, BOLD)), FAINT)
        value = paragraph(text, room - name.width - 8, BOLD, align=1).moved(name.width + 8)
        return stacked([padded(together([name, value]), padding), rule(room, 0.25)])

    return together(
        stacked(row(*each, room) for each in column).moved(left)
        for column, room, left in zip(columns, rooms, lefts, strict=False)
    )


def _rule_table(grid: Grid, width: float, padding: float) -> Block:
    head, rows = grid_rows(grid, width, padding)
    return stacked([stacked([head, *rows, rule(width)]), paragraph(grid.note, width, FAINT)], 2)


def _wants(grid: Grid) -> list[float]:
    return [
        2 * PADDING + max(width_of(head, BOLD), *(width_of(c, BODY if n else BOLD) for c in cells))
        for n, (head, *cells) in enumerate(zip(grid.heads, *grid.rows, strict=True))
    ]
