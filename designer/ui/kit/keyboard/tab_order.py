"""Makes Tab follow the page. Left alone, Qt goes by the order in which controls were made."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QRadioButton, QScrollArea, QTabBar, QWidget

from designer.ui.kit.keyboard.focus_ring import FocusRing

_SELF_MARKING = (QCheckBox, QRadioButton, QTabBar)


def step_focus(window: QWidget, forward: bool) -> bool:
    """Move the focus on or back, and say whether it could: it must be on a stop of Tab's."""
    stops, current = list(_stops(window)), window.focusWidget()
    if current not in stops:
        return False
    target = stops[(stops.index(current) + (1 if forward else -1)) % len(stops)]
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    if not isinstance(target, _SELF_MARKING):
        FocusRing(target)
    around = target.parentWidget()
    while around:
        if isinstance(around, QScrollArea):
            around.ensureWidgetVisible(target)
        around = around.parentWidget()
    return True


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if not widget.isEnabled():
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    children = (child for child in widget.children() if isinstance(child, QWidget))
    for child in _as_read([each for each in children if each.isVisible() and not each.isWindow()]):
        yield from _stops(child)


def _as_read(widgets: list[QWidget]) -> list[QWidget]:
    """The widgets in reading order: row by row where they lie in rows, else column by column."""
    for downward in (True, False):
        if len(bands := _bands(widgets, downward)) > 1:
            return [widget for band in bands for widget in _as_read(band)]
    return widgets


def _bands(widgets: list[QWidget], downward: bool) -> list[list[QWidget]]:
    """The widgets, cut apart along each straight line that crosses none of them."""

    def span(widget: QWidget) -> tuple[int, int]:
        box = widget.geometry()
        return (box.top(), box.bottom()) if downward else (box.left(), box.right())

    bands: list[list[QWidget]] = []
    for widget in sorted(widgets, key=span):
        if not bands or span(widget)[0] > max(span(other)[1] for other in bands[-1]):
            bands.append([])
        bands[-1].append(widget)
    return bands
