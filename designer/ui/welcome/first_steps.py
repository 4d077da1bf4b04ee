"""A strip over the Shipyard that leads from a hull to a duel, and ticks each step off."""

from collections.abc import Callable, Collection

from PySide6.QtGui import QAction

from designer.model.design import Design
from designer.rules.interface import Ruleset
from designer.rules.summary import is_legal
from designer.ui.kit.commands import button
from designer.ui.kit.layout import Card, row
from designer.ui.kit.text import label, restate

STEPS = ("Pick a hull", "Drag weapons onto her deck", "Fight a duel")


class FirstSteps(Card):
    def __init__(self, ask_hull: Callable[[str], object], duel: QAction) -> None:
        super().__init__()
        self._ask_hull, self._ruleset = ask_hull, ""
        #: The designs that are not the user's first, since they were there before.
        self._older: Collection[int] = ()
        self.captions = [label() for _ in STEPS]
        self._hull = button("Pick a hull…", lambda: ask_hull(self._ruleset), primary=True)
        self._duel = button("Duel her now", duel.trigger, primary=True)
        close = button("Hide these steps", self.hide)
        self.setLayout(row(*self.captions, self._hull, self._duel, None, close, spacing=18))
        self.layout().setContentsMargins(10, 3, 4, 3)
        duel.triggered.connect(self._finish)
        self._done = 0
        self.hide()

    def begin(self, ruleset: str, older: Collection[int]) -> None:
        self._ruleset, self._older = ruleset, set(older)
        self._show_done(0)
        self.show()
        self._ask_hull(ruleset)

    def follow(self, design_id: int, rules: Ruleset, design: Design) -> None:
        if self.isHidden():
            return
        armed = bool(design.mounts) and is_legal(rules, design)
        self._show_done(0 if design_id in self._older else 1 + armed)

    def _show_done(self, done: int) -> None:
        self._done = done
        for number, (caption, step) in enumerate(zip(self.captions, STEPS, strict=True)):
            if number < done:
                restate(caption, f"✔ {step}", "good")
            else:
                restate(caption, f"{number + 1}. {step}", "accent" if number == done else "faint")
        self._hull.setVisible(done == 0)
        self._duel.setVisible(done == 2)

    def _finish(self) -> None:
        if self._done == 2:
            self.hide()
