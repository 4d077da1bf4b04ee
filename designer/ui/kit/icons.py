"""The window's one set of icons, which is Lucide's, and the icon that goes with each verb."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from zipfile import ZipFile

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

#: By a button's opening words, so that a verb looks the same wherever it stands.
VERB_ICONS = {
    "Add": "plus",
    "Advance": "calendar-arrow-up",
    "After action": "clipboard-pen",
    "All battles": "layout-grid",
    "Apply": "check",
    "Arm": "crosshair",
    "Back": "chevron-left",
    "Best loadout": "sparkles",
    "Browse": "folder-open",
    "Buy": "coins",
    "Carry out": "hammer",
    "Compare": "git-compare-arrows",
    "Copy": "copy",
    "Create": "plus",
    "Delete": "trash-2",
    "Design": "drafting-compass",
    "Discard": "trash-2",
    "Dismiss": "minus",
    "Duel": "swords",
    "Edit": "pencil",
    "Encounter": "bookmark",
    "Expense": "circle-minus",
    "Export": "upload",
    "Fair fight": "scale",
    "Fight": "swords",
    "Finish later": "clock",
    "Fire": "flame",
    "Forward": "chevron-right",
    "Hire": "user-plus",
    "Import": "download",
    "Income": "circle-plus",
    "Make ready": "wrench",
    "New": "plus",
    "Next": "chevron-right",
    "Open a campaign": "folder-open",
    "Open in Duel": "swords",
    "Overrule": "gavel",
    "Pause": "pause",
    "Play": "play",
    "Players' window": "monitor",
    "Previous": "chevron-left",
    "Print": "printer",
    "Refit": "hammer",
    "Remove": "trash-2",
    "Rename": "pencil",
    "Repair": "wrench",
    "Replay": "play",
    "Reset": "rotate-ccw",
    "Restore": "rotate-ccw",
    "Resupply": "package",
    "Rulings": "gavel",
    "Save": "save",
    "Scenario": "wind",
    "Search": "search",
    "Sell": "coins",
    "Set date": "calendar-cog",
    "Ship": "sailboat",
    "Spreadsheet": "sheet",
    "Start a": "book-plus",
    "Start again": "rotate-ccw",
    "Take out": "minus",
    "Until the yard": "hourglass",
    "Write": "pencil",
    "Yard": "hammer",
    "Your own calendar": "calendar-days",
}


def icon_for(text: str) -> str:
    """The name of the icon for a button that says this, or "" if it has none."""
    words = text.replace("&", "").rstrip("…").split()
    openings = (" ".join(words[:count]) for count in (3, 2, 1))
    return next((VERB_ICONS[each] for each in openings if each in VERB_ICONS), "")


def paint_icon(painter: QPainter, name: str, box: QRectF, colour: str | QColor) -> None:
    density = painter.device().devicePixelRatioF()
    picture = icon_picture(name, QColor(colour).name(), round(box.width()), density)
    painter.drawPixmap(box.topLeft().toPoint(), picture)


@lru_cache(maxsize=256)
def icon_picture(name: str, colour: str, size: int, density: float) -> QPixmap:
    picture = QPixmap(round(size * density), round(size * density))
    picture.fill(QColor(0, 0, 0, 0))
    drawing = _library().read(f"{name}.svg").replace(b"currentColor", colour.encode())
    with QPainter(picture) as painter:
        QSvgRenderer(drawing).render(painter)
    picture.setDevicePixelRatio(density)
    return picture


@cache
def _library() -> ZipFile:
    return ZipFile(BytesIO(files("lucide").joinpath("lucide.zip").read_bytes()))
