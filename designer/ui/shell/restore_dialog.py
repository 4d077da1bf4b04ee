"""Choosing a backup, seeing what it holds, and waiting while it is restored."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from designer.model.errors import Refusal
from designer.model.words import counted
from designer.sim.progress import Progress
from designer.store.backup_folder import Backup, Occasion, backup_folder, backups_of
from designer.store.restoring import check_backup
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import Dialog
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import column
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label, restate

_OCCASIONS = {
    Occasion.CLOSING: "On closing",
    Occasion.INTERVAL: "While it was open",
    Occasion.REQUEST: "At your request",
    Occasion.UPGRADE: "Before an upgrade",
    Occasion.RESTORE: "Before a restore",
}
_COLUMNS: list[Column[Backup]] = [
    Column("No.", lambda each: str(each.number), numeric=True),
    Column(
        "Made",
        lambda each: f"{each.made:%a %d %b %Y, %H:%M:%S}",
        wide=True,
        order=lambda each: each.made,
    ),
    Column("Occasion", lambda each: _OCCASIONS[each.occasion], wide=True),
]
_NONE_YET = "There are no backups yet. To make one, choose File > Back up now."


class RestoreDialog(Dialog):
    """Lists a campaign's backups, to restore one.

    `start` is given the chosen backup, and a job on which to restore it.
    """

    def __init__(self, parent: QWidget, path: Path, start: Callable[[Backup, Job], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Restore a backup of {path.stem}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._start = start
        self.checking, self.restoring = Job(self), Job(self)
        self.table = Table("Backups", _COLUMNS, _NONE_YET)
        self.verdict = label(wrap=True)
        self.restore_button = button("Restore", self._restore, primary=True)
        self.restore_button.setDefault(True)
        self._cancel = button("Cancel", self.reject)
        self._bar = JobBar(self.restoring)
        self._lay_out(path)
        self.table.picked.connect(self._check)
        self.checking.finished.connect(self._show_contents)
        self.checking.failed.connect(lambda reason: restate(self.verdict, f"✖ {reason}", "bad"))
        self.restoring.running_changed.connect(self._show_busy)
        self.restoring.finished.connect(self.accept)
        backups = backups_of(path)
        self.table.show_rows(backups, lambda each: each is backups[0])
        self.resize(600, 170 + self.table.height_for(min(max(4, len(backups)), 12)))
        self._check()

    def reject(self) -> None:
        if not self.restoring.running:
            super().reject()

    def _lay_out(self, path: Path) -> None:
        warning = label(
            "The campaign goes back to how it was when the backup was made, and Undo starts "
            "afresh. The file as it is now is kept with the backups.",
            wrap=True,
        )
        folder = label(f"The backups are in {backup_folder(path)}", "faint", wrap=True)
        folder.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = QDialogButtonBox()
        buttons.addButton(self.restore_button, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(self._cancel, QDialogButtonBox.ButtonRole.RejectRole)
        self.setLayout(
            column(warning, (self.table, 1), folder, self.verdict, self._bar, buttons, margin=12)
        )

    def _check(self) -> None:
        self.restore_button.setEnabled(False)
        self.checking.cancel()
        backup = self.table.current()
        restate(self.verdict, "Checking…" if backup else "", "faint")
        if backup:
            self.checking.start_in_thread(_checking(backup))

    def _show_contents(self, counts: dict[str, int]) -> None:
        held = ", ".join(counted(number, thing) for thing, number in counts.items())
        restate(self.verdict, f"✔ This backup is sound. It holds {held}.", "good")
        self.restore_button.setEnabled(True)

    def _restore(self) -> None:
        if backup := self.table.current():
            try:
                self._start(backup, self.restoring)
            except Refusal as refusal:
                self._bar.show_reason(str(refusal))

    def _show_busy(self, busy: bool) -> None:
        """Show whether a restore is under way.

        The step is short, and once begun it ends with one file or the other in place.
        """
        self._bar.cancel_button.hide()
        for control in (self.table, self.restore_button, self._cancel):
            control.setEnabled(not busy)


def _checking(backup: Backup) -> Iterator[Progress[dict[str, int]]]:
    yield Progress(1, check_backup(backup.path))
