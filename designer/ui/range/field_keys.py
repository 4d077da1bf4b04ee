"""Working the field by keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from designer.firing_range.scene import AIM, ENGINE
from designer.ui.kit.keyboard.keys import ARROWS
from designer.ui.range.range_state import RangeState

DRAGGING = "Drag the engine, the aim point, a figure, or a formation's flag."
KEYS = (
    "A: the aim point\nE: the engine\nF: the next figure\nR: the next formation\n"
    "Arrows: move it\nT: aim at the figure\nEnter: fire\n+ and −: zoom"
)

_Key = Qt.Key


def obey_key(state: RangeState, event: QKeyEvent) -> bool:
    """Act on a key, and say whether it meant anything. Shift moves finer, and turns backward."""
    scene, figures = state.scene, state.selected_figures
    shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
    control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    match key := event.key():
        case _ if key in ARROWS and state.selected:
            (dx, dy), step = ARROWS[key], 5 if control else 0.25 if shift else 1
            state.arrange(scene.moved(state.selected, (dx * step, dy * step)))
        case _Key.Key_A:
            state.select(range(len(scene.figures)) if control else [AIM])
        case _Key.Key_E:
            state.select([ENGINE])
        case _Key.Key_F:
            _select_next(state, [[index] for index in range(len(scene.figures))], shift)
        case _Key.Key_R:
            _select_next(state, list(scene.formations().values()), shift)
        case _Key.Key_T if figures:
            state.arrange(scene.aimed_at(scene.place_of(min(figures))))
        case _Key.Key_Delete | _Key.Key_Backspace:
            state.remove_selected()
        case _Key.Key_Return | _Key.Key_Enter if not state.refusal:
            state.fire()
        case _Key.Key_Escape:
            state.clear_shot()
        case _:
            return False
    return True


def _select_next(state: RangeState, groups: list[list[int]], backward: bool) -> None:
    groups = groups[::-1] if backward else groups
    now = next((n for n, group in enumerate(groups) if state.selected == set(group)), -1)
    if groups:
        state.select(groups[(now + 1) % len(groups)])
