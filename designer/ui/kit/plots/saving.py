"""Saving what is on show as a picture or a spreadsheet."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from designer.drawing.png import png_bytes
from designer.exchange.files import write_file
from designer.exchange.spreadsheet import csv_bytes
from designer.model.words import slug
from designer.ui.kit.buttons import IconButton
from designer.ui.kit.commands import add_item, lazy_menu
from designer.ui.kit.file_dialogs import ask_file_to_save
from designer.ui.kit.forms.notation import own_notation
from designer.ui.kit.objects import descendants
from designer.ui.kit.theme import ink

PICTURE_SCALE = 2


def save_picture(widget: QWidget, title: str) -> None:
    image = QImage(widget.size() * PICTURE_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(PICTURE_SCALE)
    image.fill(QColor(ink().page))
    controls = [each for each in descendants(widget, QToolButton) if each.isVisible()]
    for control in controls:
        control.hide()
    widget.render(image, renderFlags=QWidget.RenderFlag.DrawChildren)
    for control in controls:
        control.show()
    name, content = f"{slug(title)}.png", png_bytes(image, title)
    ask_file_to_save(
        widget, "Save picture", "PNG (*.png)", name, lambda to: write_file(to, content)
    )


def save_csv(parent: QWidget, title: str, rows: Sequence[Sequence[object]]) -> None:
    name, content = f"{slug(title)}.csv", csv_bytes(rows, own_notation())
    ask_file_to_save(parent, "Save as CSV", "CSV (*.csv)", name, lambda to: write_file(to, content))


def saving_button(
    subject: QWidget, title: str, rows: Callable[[], Sequence[Sequence[object]]]
) -> QToolButton:
    def fill(menu: QMenu) -> None:
        add_item(menu, "Save picture…", lambda: save_picture(subject, title))
        add_item(menu, "Save as CSV…", lambda: save_csv(subject, title, rows()))

    made = IconButton("save", "Save as a picture or a spreadsheet")
    made.setAccessibleName(f"Save {title}")
    made.setAutoRaise(True)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setMenu(lazy_menu(made, "", fill))
    return made
