"""The dialog that exports the campaign as a folder of notes for Obsidian."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QMessageBox

from designer.campaign.notes.export import export_notes, in_words
from designer.drawing.deck_files import unnamed_deck_svg
from designer.exchange.obsidian.folder import Exported
from designer.model.errors import Refusal
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import FormDialog, message_box
from designer.ui.kit.file_dialogs import ask_folder, usual_folder
from designer.ui.kit.layout import row
from designer.ui.kit.settings import window_settings
from designer.ui.kit.text import label
from designer.ui.kit.waiting import Waiting
from designer.ui.workspace import View

_TITLE = "Export notes for Obsidian"
_ABOUT = (
    "A note for each ship and fleet, with its properties, deck plan, people, treasury and log. "
    "Export to the same folder again to bring them up to date: a note that you have edited is "
    "never overwritten."
)


def ask_to_export_notes(view: View) -> None:
    campaign, settings = view.campaign, window_settings()
    key = f"notes-folder/{campaign.path.stem}"
    folder = QLineEdit(str(settings.value(key, "") or usual_folder() / campaign.path.stem))
    folder.setAccessibleName("Folder")
    folder.selectAll()
    secrets = QCheckBox("With the &game master's notes")

    def export() -> None:
        root, gm_notes = Path(folder.text().strip()).expanduser(), secrets.isChecked()
        if not root.is_absolute():
            raise Refusal("Give the folder's whole path, or choose Browse.")

        def tell(tally: Exported) -> None:
            done, *warnings = in_words(tally, root, gm_notes=gm_notes)
            settings.setValue(key, str(root))
            view.workspace.said.emit(done)
            if warnings:
                said = "\n\n".join((done, *warnings))
                message_box(view.window(), said, QMessageBox.Icon.Information).open()

        campaign.check_file()
        Waiting(
            view,
            _TITLE,
            export_notes(campaign.path, root, unnamed_deck_svg, gm_notes=gm_notes),
            tell,
        )

    def browse() -> None:
        ask_folder(dialog, "Choose a folder for the notes", lambda path: folder.setText(str(path)))

    where = row(label("Folder"), (folder, 1), button("Browse…", browse))
    dialog = FormDialog(view, _TITLE, "Export", export, label(_ABOUT, wrap=True), where, secrets)
    dialog.setMinimumWidth(560)
    dialog.open()
