"""The Range view: lay a shot on the field, see its exact odds, and fire it."""

from PySide6.QtWidgets import QToolTip

from designer.campaign.history import Change
from designer.ui.kit.buttons import IconButton
from designer.ui.kit.commands import command
from designer.ui.kit.layout import column, panel, row, scrolling, splitter
from designer.ui.kit.text import label, tip
from designer.ui.range.field_keys import DRAGGING, KEYS
from designer.ui.range.field_view import CloseUp, FieldView
from designer.ui.range.range_state import RangeState
from designer.ui.range.setup_panel import SetupPanel
from designer.ui.range.shot_panel import ShotPanel
from designer.ui.range.study_tabs import StudyTabs
from designer.ui.workspace import View, Workspace

_PURPOSE = (
    "Aim one siege engine at figures on a field, see the exact odds for each, and roll the shot."
)


class RangeView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.state = RangeState(self.campaign.rulebook, self)
        self.setup = SetupPanel(self.state)
        self.field = FieldView(self.state, "The whole field")
        self.close_up = CloseUp(self.state, "The field around the aim point")
        self.shot = ShotPanel(self.state)
        self.study = StudyTabs(self.state)
        self._caption = label(role="heading")
        # Or else its words would move the fields whenever a shot is fired.
        self._caption.setMinimumWidth(1)
        command(self, "Fire", self.state.fire, "Ctrl+Return")
        fields = row(
            (column(label("The whole field", "heading"), (self.field, 1), spacing=2), 2),
            (column(self._caption, (self.close_up, 1), spacing=2), 3),
        )
        keys = IconButton("keyboard", "Keys")
        keys.setAutoRaise(True)
        keys.setToolTip(tip(KEYS))
        keys.clicked.connect(
            lambda: QToolTip.showText(keys.mapToGlobal(keys.rect().center()), tip(KEYS), keys)
        )
        hint = row((label(DRAGGING, "faint", wrap=True), 1), keys)
        ground = panel(column((fields, 1), hint, spacing=2))
        upper = splitter("range-shot", (ground, 760), (self.shot, 230))
        right = splitter("range-study", (upper, 440), (self.study, 205), vertical=True)
        page = panel(column(label(_PURPOSE, wrap=True), (right, 1)))
        self.setLayout(column(splitter("range", (scrolling(self.setup), 270), (page, 990))))
        self.state.changed.connect(self._name_close_up)
        self._name_close_up()

    def refresh(self, change: Change) -> None:
        self.state.use_rulebook(self.campaign.rulebook)

    def _name_close_up(self) -> None:
        picture = self.state.picture
        meaning = (
            "wounds. Esc shows the odds"
            if picture.shot
            else f"% chance to be {picture.rules.harm_word}"
        )
        self._caption.setText(f"Close up: {meaning}")
