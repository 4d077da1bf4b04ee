"""Paper, and pouring blocks onto as many pages as they need."""

from collections.abc import Sequence
from dataclasses import dataclass

from designer.drawing.ink import PAPER
from designer.drawing.sheets.lettering import FAINT, HEADING, line, paragraph
from designer.drawing.sheets.marks import Block, Mark, Style, rule, stacked, together

INCH = 72
MARGIN = 30
GAP = 7
_TITLES = (Style(20, bold=True, serif=True), Style(13, bold=True, serif=True))
_SUBTITLE = Style(9)


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float

    @property
    def measure(self) -> float:
        """The width between the margins."""
        return self.width - 2 * MARGIN


PAPERS = {"a4": Paper("A4", 595, 842), "letter": Paper("Letter", 612, 792)}


@dataclass(frozen=True)
class Page:
    paper: Paper
    marks: tuple[Mark, ...]


def masthead(title: str, subtitle: str, corner: str, width: float) -> Block:
    """The heading of a page. `corner` says what the page is, or whose."""
    label = paragraph(corner, width * 0.3, FAINT, align=1).moved(width * 0.7, 2)
    room = min(mark.x for mark in label.marks) - 12
    large, small = _TITLES
    name = paragraph(title, room, large if line(title, large).width <= room else small)
    words = together([stacked([name, paragraph(subtitle, room, _SUBTITLE)]), label])
    rules = stacked([rule(width, 1.6, PAPER.text), rule(width, 0.4, PAPER.text)], 1.2)
    return stacked([words, rules], 3)


class Flow:
    """The pages of one sheet. Those after the first repeat its title."""

    def __init__(self, paper: Paper, title: str, footnote: str) -> None:
        self._paper, self._title = paper, title
        self._footnote = paragraph(footnote, paper.measure - 50, FAINT)
        self._floor = paper.height - MARGIN - self._footnote.height - GAP
        self._pages: list[list[Mark]] = [[]]
        self._y = self._top = float(MARGIN)

    @property
    def room(self) -> float:
        return self._floor - self._y

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def add(self, block: Block, gap: float = GAP, *, may_break: bool = False) -> None:
        """Put a block on the page.

        Unless it may break, a block is split only if no page could hold it.
        """
        if not block.height:
            return
        if self._y > self._top:
            self._y += gap
        whole = not may_break and block.height <= self._floor - self._top - 50
        while block.height > self.room:
            if not whole:
                block = self._place_what_fits(block)
            whole = False
            self._turn()
        self._place(block)

    def add_rows(self, head: Block, rows: Sequence[Block]) -> None:
        """Put a table's rows on the page.

        The head is repeated on each page that the rows run over.
        """
        for number, row in enumerate(rows):
            if number and row.height <= self.room:
                self._place(row)
                continue
            if number:
                self._turn()
            self.add(stacked([head, row]))

    def pages(self) -> list[Page]:
        paper, pages = self._paper, []
        for number, marks in enumerate(self._pages, 1):
            count = f"{number} of {self.page_count}" if self.page_count > 1 else "Hardpoint"
            foot = together([self._footnote, paragraph(count, paper.measure, FAINT, align=1)])
            pages.append(Page(paper, (*marks, *foot.moved(MARGIN, self._floor + GAP).marks)))
        return pages

    def _place(self, block: Block) -> None:
        self._pages[-1] += block.moved(MARGIN, self._y).marks
        self._y += block.height

    def _place_what_fits(self, block: Block) -> Block:
        """Place as much as the page has room for, and give back the rest."""
        room = self.room
        rest = tuple(mark for mark in block.marks if mark.bottom > room)
        cut = min((mark.y for mark in rest), default=block.height)
        self._place(Block(tuple(mark for mark in block.marks if mark.bottom <= room)))
        return Block(rest, block.height).moved(down=-cut)

    def _turn(self) -> None:
        self._pages.append([])
        self._y = MARGIN
        width = self._paper.measure
        title = paragraph(f"{self._title}, continued", width, HEADING)
        self._place(stacked([title, rule(width, 1.6, PAPER.text)], 3))
        self._y = self._top = self._y + GAP
