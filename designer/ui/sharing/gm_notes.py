"""The menu item by which the game master asks for her own notes in what she prints or exports."""

from PySide6.QtGui import QAction

from designer.ui.workspace import View


class GmNotesTick(QAction):
    """A tick that lasts for one print or export, so that it cannot be left on by mistake."""

    def __init__(self, view: View) -> None:
        super().__init__("&With GM's notes in the next print or export", view)
        self._workspace = view.workspace
        self.setCheckable(True)
        self.triggered.connect(self._announce)

    def take(self) -> bool:
        """Whether the notes were asked for. The tick is then cleared."""
        asked = self.isChecked()
        self.setChecked(False)
        return asked

    def _announce(self, asked: bool) -> None:
        fate = "will have" if asked else "leaves out"
        self._workspace.said.emit(f"The next print or export {fate} the game master's notes.")
