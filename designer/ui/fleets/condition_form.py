"""One ship's tracks to tick off, in the record sheet's order, beside her deck as it would be."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from designer.campaign.fleet.after_action import Outcome, changes, outcome
from designer.campaign.ship import Ship, Standing
from designer.model.condition import Track
from designer.model.engagement import Fate
from designer.rules.interface import Ruleset
from designer.rules.naming import manned_mount_name
from designer.ui.company.casualties import CasualtyQuestions
from designer.ui.fleets.tick_boxes import TickBoxes
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.layout import card, column, panel, row, scrolling
from designer.ui.kit.text import label
from designer.ui.ship_widgets.deck_picture import DeckPicture

_TOP = Qt.AlignmentFlag.AlignTop


class ConditionForm(QWidget):
    changed = Signal()

    def __init__(self, rules: Ruleset, start: Outcome) -> None:
        super().__init__()
        self._rules, self._ship = rules, start.before
        #: The points lost, by track key.
        self.lost: dict[str, NumberBox] = {}
        words = {Standing.AFLOAT: "in service", Standing.SUNK: rules.combat.fate_words[Fate.SUNK]}
        standings = tuple((each.value, words.get(each, each).capitalize()) for each in Standing)
        self.standing = ChoiceBox("Her fate", standings)
        self.standing.choose(start.after.standing.value)
        self.standing.currentIndexChanged.connect(self._preview)
        self.deck, self.preview = DeckPicture(captions=False), label(wrap=True)
        self.preview.setAlignment(_TOP)
        self.casualties = CasualtyQuestions(rules, start)
        self.casualties.changed.connect(self._preview)
        said = scrolling(panel(column(self.casualties, (self.preview, 1))))
        side = column(
            row(label("She is"), (self.standing, 1)),
            (self.deck, 1),
            (card((said, 1), title="What will change"), 1),
        )
        boxes = scrolling(panel(column(self._track_grid(start.after), None)))
        boxes.setMinimumWidth(boxes.widget().minimumSizeHint().width() + 20)
        self.setLayout(row(card(boxes), (side, 1), spacing=10))
        self._preview()

    def outcome(self) -> Outcome:
        """The condition in the form, as last understood.

        Call `require_numbers` before storing it.
        """
        for box in self.lost.values():
            box.interpretText()
        losses = {key: round(box.value()) for key, box in self.lost.items()}
        standing = Standing(self.standing.currentData())
        return self.casualties.answered(outcome(self._rules, self._ship, losses, standing))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Make Enter go on to the next row, so that it does not apply a half-filled form."""
        if event.key() in ENTER:
            box = self.focusWidget()
            if not (isinstance(box, NumberBox) and box.fault):
                self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def _track_grid(self, shown: Ship) -> QGridLayout:
        design, grid, mount_id = shown.design, QGridLayout(), ""
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(2, 1)
        grid.addWidget(label("The ship", "heading"), 0, 0)
        grid.addWidget(label("Lost", "faint"), 0, 1)
        for track in self._rules.upkeep.tracks(design):
            mount = design.mount(track.mount_id)
            owner = manned_mount_name(self._rules.catalogue, design, mount) if mount else ""
            if track.mount_id != mount_id:
                mount_id = track.mount_id
                heading = label(owner, "heading", wrap=True)
                heading.setContentsMargins(0, 8, 0, 0)
                grid.addWidget(heading, grid.rowCount(), 0, 1, 3)
            self._add_track(grid, track, owner, track.size - track.left(shown.losses))
        return grid

    def _add_track(self, grid: QGridLayout, track: Track, owner: str, lost: int) -> None:
        name, line = ": ".join(filter(None, (owner, track.label))), grid.rowCount()
        box = self.lost[track.key] = NumberBox(name, 0, track.size)
        box.setSuffix(f" of {track.size}")
        box.setMinimumWidth(box.sizeHint().width() + 4)
        box.setValue(track.size - track.left(self._ship.losses))
        boxes = TickBoxes(track.size, box)
        box.setValue(lost)
        box.valueChanged.connect(self._preview)
        caption = label(track.label)
        caption.setContentsMargins(0, 4, 0, 0)
        for place, widget in enumerate((caption, box, boxes)):
            grid.addWidget(widget, line, place, _TOP)

    def _preview(self) -> None:
        result = self.outcome()
        self.casualties.ask_about(result)
        self.deck.show_ship(self._rules, result.after.design, result.after.losses)
        said = "\n".join(changes(self._rules, result))
        self.preview.setText(
            said or "Nothing yet. Cross out the boxes that are crossed on her sheet."
        )
        self.changed.emit()
