"""A deck at an inch a square, over as many pages as she needs, to trim and tape together."""

import math
from functools import partial
from itertools import product

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from designer.drawing.deck_map import SQUARE_FT, DeckMap
from designer.drawing.ink import PAPER
from designer.drawing.sheets.lettering import BOLD, FAINT, line, paragraph
from designer.drawing.sheets.marks import Block, Drawing, stacked
from designer.drawing.sheets.pages import INCH, MARGIN, Page, Paper
from designer.exchange.record import ShipRecord

_ADVICE = f"An inch is {SQUARE_FT} ft. Print at actual size, and trim to the outermost lines."


def deck_pages(ship: ShipRecord, paper: Paper) -> list[Page]:
    """Her deck to scale, on pages to be laid side by side.

    She lies across the pages or up them, whichever takes fewer. Open water is left out.
    """
    deck, name = DeckMap(ship), paragraph(ship.name, paper.measure, BOLD)
    room = paper.height - 2 * MARGIN - name.height - FAINT.line - 4
    wide, tall = int(paper.measure // INCH), int(room // INCH)
    across, up = _pieces(deck, wide, tall), _pieces(deck, tall, wide)
    bow_up, pages = len(up) < len(across), []
    for (length, row), piece in (up if bow_up else across).items():
        size = (piece.size().transposed() if bow_up else piece.size()) * INCH
        where = f"Length {length} from the stern, row {row} from port. Bow {'→↑'[bow_up]}"
        drawing = Drawing(0, 0, size.width(), size.height(), partial(_paint, deck, piece, bow_up))
        words = stacked([name, line(f"{where} · {_ADVICE}", FAINT)])
        page = stacked([words, Block((drawing,), drawing.height)], 4)
        pages.append(Page(paper, page.moved(MARGIN, MARGIN).marks))
    return pages


def _pieces(deck: DeckMap, along: int, abeam: int) -> dict[tuple[int, int], QRect]:
    """The squares on each page, by its length and row. They cover her hull, not all the map."""
    outline = deck.outline
    hull = outline.boundingRect().adjusted(0.01, 0.01, -0.01, -0.01).toAlignedRect()
    lengths, rows = math.ceil(hull.width() / along), math.ceil(hull.height() / abeam)
    left = hull.left() - min(1, (lengths * along - hull.width()) // 2)
    top = hull.top() - (rows * abeam - hull.height()) // 2
    whole, pieces = QRect(0, 0, deck.columns, deck.rows), {}
    for length, row in product(range(lengths), range(rows)):
        piece = QRect(left + length * along, top + row * abeam, along, abeam) & whole
        if outline.intersects(QPolygonF(QRectF(piece))):
            pieces[length + 1, row + 1] = piece
    return pieces


def _paint(deck: DeckMap, piece: QRect, bow_up: bool, painter: QPainter) -> None:
    if bow_up:
        painter.translate(0, piece.width() * INCH)
        painter.rotate(-90)
    painter.translate(-piece.left() * INCH, -piece.top() * INCH)
    deck.paint(painter, INCH, PAPER)
