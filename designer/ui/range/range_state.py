"""The range's rules, scene and last shot. The view's parts all show it, and change it."""

import random
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from designer.drawing.field import FieldPicture
from designer.firing_range.interface import ShotRules
from designer.firing_range.registry import shot_rules
from designer.firing_range.scene import AIM, Scene
from designer.model.dice import Roller
from designer.model.errors import Refusal
from designer.rules.registry import Rulebook

FLIGHT_MILLISECONDS = 800


class _TableDice:
    def __init__(self) -> None:
        self._random = random.Random()

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class RangeState(QObject):
    #: The rules, scene, selection or shot has changed.
    changed = Signal()
    #: Only the shot in the air has moved.
    flew = Signal()

    picture: FieldPicture

    def __init__(self, rulebook: Rulebook, parent: QObject) -> None:
        super().__init__(parent)
        self.dice: Roller = _TableDice()
        self.offered = shot_rules(rulebook)
        #: Why the shot cannot be fired, if it cannot.
        self.refusal = ""
        self._scenes: dict[str, Scene] = {}
        self._flight = QVariantAnimation(self)
        self._flight.setDuration(FLIGHT_MILLISECONDS)
        self._flight.setStartValue(0.0)
        self._flight.setEndValue(1.0)
        self._flight.valueChanged.connect(self._fly)
        self.use(next(iter(self.offered)))

    @property
    def rules(self) -> ShotRules:
        return self.picture.rules

    @property
    def scene(self) -> Scene:
        return self.picture.scene

    @property
    def selected(self) -> frozenset[int]:
        return self.picture.selected

    @property
    def selected_figures(self) -> frozenset[int]:
        return frozenset(piece for piece in self.selected if piece >= 0)

    def use(self, name: str) -> None:
        """Change to another set of rules. Each set of rules keeps its own field."""
        rules = self.offered[name]
        self._show(rules, self._scenes.get(name) or rules.opening_scene(), [AIM])

    def use_rulebook(self, rulebook: Rulebook) -> None:
        before, self.offered = self.offered, shot_rules(rulebook)
        if all(
            before[name].sail.catalogue == new.sail.catalogue for name, new in self.offered.items()
        ):
            return
        self._scenes = {name: self.offered[name].adopt(old) for name, old in self._scenes.items()}
        self.use(self.rules.name)

    def arrange(self, scene: Scene, selected: Iterable[int] | None = None) -> None:
        self._show(self.rules, scene, self.selected if selected is None else selected)

    def select(self, pieces: Iterable[int]) -> None:
        self.picture = replace(self.picture, selected=frozenset(pieces))
        self.changed.emit()

    def remove_selected(self) -> None:
        if self.selected_figures:
            self.arrange(self.scene.without(self.selected), [AIM])

    def fire(self) -> None:
        self._flight.stop()
        self.picture = replace(self.picture, shot=self.rules.fire(self.scene, self.dice), flight=0)
        self._flight.start()
        self.changed.emit()

    def clear_shot(self) -> None:
        self.arrange(self.scene)

    def _show(self, rules: ShotRules, scene: Scene, selected: Iterable[int]) -> None:
        self._flight.stop()
        self._scenes[rules.name] = scene
        try:
            forecast, self.refusal = rules.forecast(scene), ""
        except Refusal as refusal:
            forecast, self.refusal = None, str(refusal)
        self.picture = FieldPicture(rules, scene, forecast, frozenset(selected))
        self.changed.emit()

    def _fly(self, share: float) -> None:
        self.picture = replace(self.picture, flight=share)
        self.flew.emit()
