"""The welcome: a choice of ruleset, and three ways to begin."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from designer.campaign.encounters import ENCOUNTERS, encounters, find_combatant
from designer.campaign.history import Focus
from designer.campaign.table.battles import Invitation
from designer.drawing.strokes import pen, write
from designer.exchange.stock_designs import stock_designs
from designer.model.errors import Refusal
from designer.rules.interface import Ruleset
from designer.rules.registry import stock_rulebook
from designer.rules.summary import totals
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import Dialog
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.text import label, shortened
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets.thumbnails import paint_on_sea
from designer.ui.welcome.first_steps import STEPS
from designer.ui.workspace import FirstShip, Workspace

_CAMPAIGN = (
    "A file of its own, which offers this ruleset's ships first. It starts with two sample "
    "fleets and an encounter."
)


class Welcome(Dialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, start_campaign: Callable[[str], object]
    ) -> None:
        """`start_campaign` is given the id of a ruleset."""
        super().__init__(parent)
        self.setWindowTitle("Welcome to Hardpoint")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self._ruleset = workspace.campaign.ruleset
        self._design = button("", partial(self._leave_to, self._begin_design), primary=True)
        self._campaign = button("", partial(self._leave_to, lambda: start_campaign(self._ruleset)))
        self.tiles = {key: _Tile(stock_rulebook()[key]) for key in workspace.campaign.rulebook}
        for key, tile in self.tiles.items():
            tile.toggled.connect(partial(self._turn_to, key))
        steps = "\n".join(f"{number}. {step}" for number, step in enumerate(STEPS, 1))
        ways = [
            _way("Three steps to your own duel", steps, self._design),
            _way("A campaign in one ruleset", _CAMPAIGN, self._campaign),
            *self._encounter_way(),
        ]
        tiles = row(*self.tiles.values(), spacing=10)
        beginnings = row(*((way, 1) for way in ways), spacing=10)
        again = label("Help > Welcome brings this back.", "faint")
        self.setLayout(
            column(
                label("Design a ship, and see her odds", "title"),
                (column(label("Choose a ruleset", "faint"), (tiles, 1), spacing=2), 1),
                column(label("Then choose how to begin", "faint"), beginnings, spacing=4),
                row(again, None, button("Just look around", self.reject)),
                margin=16,
                spacing=12,
            )
        )
        self.resize(840, 490)
        self.tiles[self._ruleset].setChecked(True)
        self._design.setDefault(True)

    def _encounter_way(self) -> list[QWidget]:
        """The campaign's oldest encounter, which in a first campaign is the sample."""
        saved = encounters(self._workspace.campaign)
        if not saved:
            return []
        name, setup = saved[min(saved)]

        def fight() -> None:
            self._workspace.reveal.emit(setup)
            # So that Duel shows the encounter's name too.
            self._workspace.reveal.emit(Focus(ENCOUNTERS, min(saved)))

        def play() -> None:
            self._workspace.reveal.emit(Invitation(setup))

        text = (
            f"“{shortened(name)}” is saved in this campaign. See its odds, or play it turn by turn."
        )
        uses = (
            button("Fight it", partial(self._leave_to, fight)),
            button("Play it", partial(self._leave_to, play)),
        )
        # It does not follow the choice of ruleset, and so names its own.
        title = "A battle that is ready"
        with suppress(Refusal, IndexError):
            campaign = self._workspace.campaign
            rules = campaign.rulebook[find_combatant(campaign, setup.sides[0][0]).design.ruleset]
            title = f"A {rules.about.name} battle that is ready"
        return [_way(title, text, *uses)]

    def _turn_to(self, ruleset: str, chosen: bool) -> None:
        if chosen:
            self._ruleset, name = ruleset, stock_rulebook()[ruleset].about.name
            self._design.setText(f"Design a {name} ship")
            self._campaign.setText(f"Start a {name} campaign…")

    def _begin_design(self) -> None:
        self._workspace.reveal.emit(FirstShip(self._ruleset))

    def _leave_to(self, then: Callable[[], object]) -> None:
        self.accept()
        then()


def _way(title: str, text: str, *buttons: QWidget) -> QWidget:
    return card(label(text, wrap=True), None, row(*buttons), title=title)


class _Tile(QAbstractButton):
    """A ruleset, shown by its finest stock ship. One of the tiles is chosen."""

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self._rules = rules
        self._ship = max(stock_designs(rules.about.id), key=lambda each: totals(rules, each).cost)
        self.setText(rules.about.name)
        self.setAccessibleDescription(rules.about.summary)
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumSize(200, 150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, line = QRectF(self.rect()).adjusted(2, 2, -2, -2), self.fontMetrics().height()
        chosen = self.isChecked()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(ink().accent, 3) if chosen else pen(ink().rule, 1))
            painter.setBrush(QColor(ink().page))
            painter.drawRoundedRect(frame, 8, 8)
            sea = frame.adjusted(8, 8, -8, -3.5 * line - 10)
            paint_on_sea(painter, self._rules, self._ship, sea)
            name = QRectF(sea.left(), sea.bottom() + 4, sea.width(), 1.5 * line)
            colour, size = ink().accent if chosen else ink().text, self.fontInfo().pixelSize()
            write(painter, name, "✔ " * chosen + self.text(), colour, 1.3 * size, bold=True)
            painter.setPen(QColor(ink().faint))
            painter.drawText(
                QRectF(name.left(), name.bottom(), name.width(), 2 * line),
                Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap,
                self._rules.about.summary,
            )
