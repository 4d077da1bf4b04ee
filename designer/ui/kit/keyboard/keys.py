"""Keys that mean the same in every widget."""

from PySide6.QtCore import Qt

#: The main keyboard's, and the number pad's.
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
#: The way that each points, with y running down the screen.
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
