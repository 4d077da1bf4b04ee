"""Reading record sheets, as they are laid out and as a PDF."""

import math

from pypdf import PdfReader

from designer.drawing.sheets.marks import Boxes, DeckPiece, Drawing, Panel, Text
from designer.drawing.sheets.pages import MARGIN, PAPERS
from designer.drawing.sheets.printout import printout_of
from designer.exchange.record import ShipRecord
from designer.rules.registry import stock_rulebook
from designer.sim.progress import finish


def record(design, losses=None, rules=None, **more):
    return ShipRecord(rules or stock_rulebook()[design.ruleset], design, losses or {}, **more)


def laid_out(subject, paper="letter"):
    subject = (subject,) if isinstance(subject, ShipRecord) else subject
    return finish(printout_of(subject).lay_out(PAPERS[paper]))


def marks(pages, kind):
    return [mark for page in pages for mark in page.marks if isinstance(mark, kind)]


def words(pages):
    return [mark.text for mark in marks(pages, Text)]


def squeezed(texts):
    """Without the spaces, which come and go where lines are broken."""
    return "".join("".join(texts).split())


def is_key(mark):
    return isinstance(mark, Text) and mark.style.colour == "#ffffff"


def deck_keys(page):
    """The keys that stand on a deck plan, by their text."""
    plans = marks([page], DeckPiece)
    return {m.text: m for m in page.marks if is_key(m) and any(touch(m, plan) for plan in plans)}


def touch(a, b, slack=0.02):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return across > slack and min(a.bottom, b.bottom) - max(a.y, b.y) > slack


def assert_nothing_overlaps(pages):
    """Only a key may lie on the deck plan, and words only on shading, a badge or a drawing."""
    for page in pages:
        solid = [m for m in page.marks if not isinstance(m, Panel) or m.height < 2]
        solid.sort(key=lambda mark: mark.y)
        for number, mark in enumerate(solid):
            assert mark.x > MARGIN - 0.02 and mark.y > MARGIN - 0.02, mark
            assert mark.x + mark.width < page.paper.width - MARGIN + 0.1, mark
            assert mark.bottom < page.paper.height - MARGIN + 0.1, mark
            for other in solid[number + 1 :]:
                if other.y >= mark.bottom:
                    break
                on_deck = isinstance(mark, DeckPiece) and is_key(other)
                on_deck |= {type(mark), type(other)} == {Drawing, Text}
                assert on_deck or not touch(mark, other), (mark, other)


def box_counts(pages):
    """(boxes, those struck out) for each track, in the order in which they are printed."""
    counts = {}
    for mark in marks(pages, Boxes):
        size, lost = counts.get(mark.track, (0, 0))
        counts[mark.track] = (size + len(mark.offsets), lost + mark.lost)
    return counts


def pdf_texts(path):
    return [page.extract_text() for page in PdfReader(path, strict=True).pages]


def pdf_type_sizes(path):
    """The size in points of every piece of text, as the file itself has it."""
    sizes = set()

    def note(text, page_matrix, text_matrix, font, size):
        if text.strip():
            scale = math.hypot(*page_matrix[2:4]) * math.hypot(*text_matrix[2:4])
            sizes.add(round(size * scale, 2))

    for page in PdfReader(path, strict=True).pages:
        page.extract_text(visitor_text=note)
    return sizes
