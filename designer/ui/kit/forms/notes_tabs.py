"""Notes for everyone and the game master's own, each under a tab that says which it is."""

from PySide6.QtWidgets import QTabWidget

from designer.ui.kit.forms.editors import NotesBox
from designer.ui.kit.text import tip

GM_NOTES = "Game master's notes"
KEPT_SECRET = "Left out of every sheet, export and copy, unless you ask for them."


def gm_notes_box(subject: str) -> NotesBox:
    box = NotesBox(f"{GM_NOTES} on the {subject}")
    box.setPlaceholderText(f"{GM_NOTES} on the {subject}. {KEPT_SECRET}")
    return box


class NotesTabs(QTabWidget):
    def __init__(self, subject: str) -> None:
        super().__init__()
        self.shared, self.secret = NotesBox(f"Notes on the {subject}"), gm_notes_box(subject)
        self.setDocumentMode(True)
        self.tabBar().setAccessibleName(f"Which notes on the {subject}")
        for box, hint in ((self.shared, "Printed and exported."), (self.secret, KEPT_SECRET)):
            self.setTabToolTip(self.addTab(box, ""), tip(hint))
        self._secret_hint = self.secret.placeholderText()
        self.show_notes("", "")

    def show_notes(self, shared: str, secret: str, of_design: str = "") -> None:
        """Fill both boxes. A dot marks a tab that has something under it.

        `of_design` are the secret notes that a ship has from her design, shown but not edited.
        """
        inherited = f"From her design: {of_design}" if of_design else ""
        self.secret.setPlaceholderText(inherited or self._secret_hint)
        self.secret.setToolTip(tip(inherited) if inherited else "")
        for place, (box, title, notes) in enumerate(
            ((self.shared, "Notes", shared), (self.secret, "GM's notes", secret))
        ):
            box.show_notes(notes)
            self.setTabText(place, title + " •" * bool(notes or (inherited and box is self.secret)))
