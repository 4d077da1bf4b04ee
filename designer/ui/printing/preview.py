"""The print preview, from which record sheets are printed or saved as a PDF."""

import sys
from pathlib import Path
from typing import cast

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QDialog, QDialogButtonBox

from designer.drawing.sheets.pages import PAPERS
from designer.drawing.sheets.pdf import write_pdf
from designer.drawing.sheets.printout import Printout
from designer.model.words import slug
from designer.sim.plan_grid import PlanGrid, plan_against_plan
from designer.sim.progress import finish
from designer.ui.kit.commands import button, button_for, command
from designer.ui.kit.dialogs import Dialog, confirm, refusals_shown
from designer.ui.kit.file_dialogs import ask_file_to_save
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import column, row
from designer.ui.kit.text import label
from designer.ui.preferences import Preferences
from designer.ui.printing.page_view import PageView
from designer.ui.printing.printer import has_dialog, print_pages, printer_for, prints_to_pdf
from designer.ui.workspace import View


class PrintPreview(Dialog):
    def __init__(self, view: View, printout: Printout) -> None:
        super().__init__(view)
        self._workspace, self._printout, self._preferences = view.workspace, printout, Preferences()
        self.setWindowTitle(f"Print {printout.title}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.sheets = PageView()
        self.layout_job, self.output_job = Job(self), Job(self)
        self.advice_job = Job(self)
        self._layout_bar, self._advice_bar = JobBar(self.layout_job), JobBar(self.advice_job)
        self._advice_bar.cancel_button.setText("Leave out the advice")
        self._make_controls()
        self._arrange()
        self.resize(900, max(480, view.window().height() - 40))
        self.sheets.setFocus()
        self.sheets.turned.connect(self._update_controls)
        self.layout_job.finished.connect(self.sheets.show_pages)
        self._layout_bar.cancel_button.clicked.connect(self.reject)
        self.output_job.running_changed.connect(self._update_controls)
        self.output_job.finished.connect(self._report)
        self.finished.connect(self.layout_job.cancel)
        self.finished.connect(self.output_job.cancel)
        self.finished.connect(self.advice_job.cancel)
        self.advice_job.running_changed.connect(self._update_controls)
        self.advice_job.finished.connect(self._add_advice)
        self._lay_out()
        if encounter := printout.to_advise_on:
            self.advice_job.start(plan_against_plan, encounter.rules, encounter.engagement)

    def _add_advice(self, plans: PlanGrid) -> None:
        self._printout = self._printout.with_advice(plans)
        self._lay_out()

    def _make_controls(self) -> None:
        self._paper = ChoiceBox("Paper", tuple((key, each.name) for key, each in PAPERS.items()))
        in_inches = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self._paper.choose(self._preferences.text("paper", "letter" if in_inches else "a4"))
        self._paper.setCurrentIndex(max(0, self._paper.currentIndex()))
        self._paper.activated.connect(self._change_paper)
        self._zoom = ChoiceBox("Zoom", (("width", "Page width"), ("page", "Whole page")))
        self._zoom.setMinimumContentsLength(9)
        self._zoom.activated.connect(lambda index: self.sheets.show_whole_page(bool(index)))
        self._back = button("Previous", lambda: self.sheets.turn(-1))
        self._on = button("Next", lambda: self.sheets.turn(1))
        self._place = label()
        keys = QKeySequence.StandardKey
        self._save = command(self, "Save as PDF…", self._ask_to_save, keys.Save)
        self._print = command(self, "Print…", self._ask_to_print, keys.Print)

    def _arrange(self) -> None:
        print_button = button_for(self._print, primary=True)
        top = row(label("Paper"), self._paper, self._zoom, None, self._place, self._back, self._on)
        bottom, roles = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        bottom.addButton(button_for(self._save), roles.ActionRole)
        bottom.addButton(print_button, roles.AcceptRole)
        bottom.addButton(button("Close", self.reject), roles.RejectRole)
        bars = column(self._layout_bar, self._advice_bar, JobBar(self.output_job), spacing=0)
        self.setLayout(column(top, (self.sheets, 1), bars, bottom, margin=10))

    def _change_paper(self) -> None:
        self._preferences.keep("paper", self._paper.currentData())
        self._lay_out()

    def _lay_out(self) -> None:
        self.sheets.show_pages(())
        self.layout_job.start_in_thread(self._printout.lay_out(PAPERS[self._paper.currentData()]))

    def _update_controls(self) -> None:
        count, current, busy = len(self.sheets.pages), self.sheets.current, self.output_job.running
        self._place.setText(f"Page {current + 1:,} of {count:,}" if count else "")
        self._back.setEnabled(current > 0)
        self._on.setEnabled(current < count - 1)
        self._paper.setEnabled(not busy)
        for action in (self._save, self._print):
            action.setEnabled(bool(count) and not busy and not self.advice_job.running)

    def _ask_to_save(self) -> None:
        def write(path: Path) -> None:
            self.output_job.start_in_thread(write_pdf(self.sheets.pages, title, path))

        title = self._printout.title
        ask_file_to_save(self, "Save as PDF", "PDF (*.pdf)", f"{slug(title)}.pdf", write)

    def _ask_to_print(self) -> None:
        def send() -> None:
            printing = print_pages(printer, pages, title, self.sheets.current)
            if sys.platform == "darwin" and prints_to_pdf(printer):
                # For "Open in Preview", Qt opens the file as soon as this returns.
                with refusals_shown(self):
                    self._report(cast(Path, finish(printing)))
            else:
                self.output_job.start_in_thread(printing)

        pages, title = self.sheets.pages, self._printout.title
        printer = printer_for(title, pages[0].paper)
        if not has_dialog(printer):
            question = "This computer has no printer. Save the pages as a PDF instead?"
            confirm(self, question, "Save as PDF…", self._ask_to_save)
            return
        dialog = QPrintDialog(printer, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintCurrentPage)
        dialog.setMinMax(1, len(pages))
        dialog.finished.connect(lambda answer: send() if answer else None)
        # Its own open() would want a receiver and the name of a slot.
        QDialog.open(dialog)

    def _report(self, path: Path | None) -> None:
        self._workspace.said.emit(f"Saved {path}" if path else "Sent to the printer.")
        self.accept()
