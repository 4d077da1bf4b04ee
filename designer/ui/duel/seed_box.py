"""The box for a seed, which may be left empty and is too long a number for a `NumberBox`."""

from PySide6.QtGui import QKeyEvent

from designer.model.engagement import MAX_SEED
from designer.model.errors import Refusal
from designer.model.numbers import read_number
from designer.ui.kit.dialogs import show_refusal
from designer.ui.kit.forms.notation import own_notation
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.keyboard.text_box import TextBox


class SeedBox(TextBox):
    def __init__(self) -> None:
        super().__init__()
        self._seed: int | None = None
        self.setAccessibleName("Seed")
        self.setPlaceholderText("fresh")
        self.editingFinished.connect(self._read)

    def seed(self) -> int | None:
        self._read()
        return self._seed

    def show_seed(self, seed: int | None) -> None:
        self._seed = seed
        self.setText("" if seed is None else str(seed))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keep Enter from a dialog if the seed is refused, or it would go on with the old one."""
        if event.key() not in ENTER or self._read():
            super().keyPressEvent(event)

    def _read(self) -> bool:
        """Take the seed that is typed, or else put the last one back and say why."""
        text = self.text().strip()
        try:
            self._seed = (
                int(read_number(text, 0, MAX_SEED, 0, ("seed",), own_notation())) if text else None
            )
        except Refusal as refusal:
            self.show_seed(self._seed)
            show_refusal(self.window(), f"Seed: {refusal} It stays as it was.")
            return False
        return True
