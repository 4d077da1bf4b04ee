"""Sending pages to a printer."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from PySide6.QtPrintSupport import QPrinter

from designer.drawing.sheets.pages import Page, Paper
from designer.drawing.sheets.painting import page_size, paint_pages
from designer.drawing.sheets.pdf import write_pdf
from designer.model.errors import Refusal
from designer.model.words import counted, slug
from designer.sim.progress import Progress


def printer_for(title: str, paper: Paper) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    # The print dialog makes a file name of it.
    printer.setDocName(slug(title))
    printer.setPageSize(page_size(paper))
    # The pages have margins of their own; the printer's as well would shrink the type.
    printer.setFullPage(True)
    return printer


def prints_to_pdf(printer: QPrinter) -> bool:
    """Whether it has a PDF's path. Windows's "Print to file" has only the name of a port."""
    return printer.outputFormat() == QPrinter.OutputFormat.PdfFormat and bool(
        printer.outputFileName()
    )


def has_dialog(printer: QPrinter) -> bool:
    """Whether Qt has a print dialog. With no printer, it has none on Windows or macOS."""
    return sys.platform == "linux" or printer.outputFormat() == QPrinter.OutputFormat.NativeFormat


def print_pages(
    printer: QPrinter, pages: Sequence[Page], title: str, current: int
) -> Iterator[Progress[object]]:
    """Print the pages that the dialog asked for. The result is the file, if it asked for one."""
    wanted = _wanted(printer, pages, current)
    if prints_to_pdf(printer):
        # Qt's own printing to a file would write in place, and leave the PDF's faults in it.
        yield from write_pdf(wanted, title, Path(printer.outputFileName()))
        return
    with closing(paint_pages(printer, wanted)) as painting:
        try:
            # Not `yield from`: when cancelled, that would end the job before it is aborted.
            for progress in painting:  # noqa: UP028
                yield progress
        except GeneratorExit:
            printer.abort()
            raise
    yield Progress(1)


def _wanted(printer: QPrinter, pages: Sequence[Page], current: int) -> list[Page]:
    wanted = list(pages)
    if printer.printRange() == QPrinter.PrintRange.CurrentPage:
        wanted = [pages[current]]
    elif printer.printRange() == QPrinter.PrintRange.PageRange:
        ranges = printer.pageRanges()
        wanted = [page for number, page in enumerate(pages, 1) if ranges.contains(number)]
    if not wanted:
        raise Refusal(f"That range is past the end of the {counted(len(pages), 'page')}.")
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        wanted.reverse()
    return wanted * (1 if printer.supportsMultipleCopies() else printer.copyCount())
