"""The order of a table's cells, going by what they say."""

import re

from designer.model.collation import sort_key

#: As the window writes one: "−1,250.5 gp" and "£300" each have one.
_FIGURE = re.compile(r"([-−]?)[^\w\s]?(\d[\d,]*(?:\.\d+)?)")
_LEADING_MARKS = re.compile(r"^\W+")


def cell_key(text: str, *, numeric: bool) -> tuple[object, ...]:
    """A key to sort a cell by.

    Figures go by their value, before any cell that has none. A mark such as ✖ is passed over.
    """
    if numeric and (found := _FIGURE.search(text)):
        value = float(found[2].replace(",", ""))
        return 0, -value if found[1] else value, sort_key(text)
    return 1, 0, sort_key(_LEADING_MARKS.sub("", text))
