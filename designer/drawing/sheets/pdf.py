"""Pages as a PDF file."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPdfWriter

from designer import __version__
from designer.drawing.sheets.marks import Text
from designer.drawing.sheets.pages import Page
from designer.drawing.sheets.painting import page_size, paint_pages
from designer.drawing.sheets.pdf_fixes import fixed_pdf
from designer.exchange.files import write_file
from designer.sim.progress import Progress


def write_pdf(pages: Sequence[Page], title: str, path: Path) -> Iterator[Progress[Path]]:
    """Write a printout as a PDF file.

    The file is not touched until every page is made, so the work may be dropped at any step.
    """
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(f"Hardpoint {__version__}")
    writer.setResolution(720)
    writer.setPageSize(page_size(pages[0].paper))
    writer.setPageMargins(QMarginsF())
    yield from paint_pages(writer, pages)
    yield Progress(0.999, text="Writing the file…")
    texts = {mark.text for page in pages for mark in page.marks if isinstance(mark, Text)}
    write_file(path, fixed_pdf(bytes(buffer.data().data()), set("".join(texts))))
    yield Progress(1, path)
