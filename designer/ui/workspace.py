"""What every view is given: the open campaign, and ways to ask things of the window."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from designer.campaign.campaign import Campaign
from designer.campaign.history import Change
from designer.model.design import Design
from designer.rules.interface import Ruleset


@dataclass(frozen=True)
class FirstShip:
    """Asks the Shipyard to lead the user from a hull to a duel."""

    ruleset: str


class Workspace(QObject):
    #: With a `Change`, after each action, undo or write by another program.
    changed = Signal(object)
    #: Asks for whichever view can show this: a `Focus` on a row, or a duel's `Setup`.
    reveal = Signal(object)
    #: A few words for the status bar.
    said = Signal(str)
    #: Whether a view that would open empty starts a fight of its own choosing instead.
    suggests_fights = True

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self.campaign = campaign
        #: The id of the design that the Shipyard has on show, if it has been opened.
        self.present_design: int | None = None
        campaign.subscribe(self.changed.emit)

    def rules(self, design: Design) -> Ruleset:
        return self.campaign.rulebook[design.ruleset]


class View(QWidget):
    """One of the window's pages. While it is hidden it saves up changes, and costs nothing."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.campaign = workspace.campaign
        self._missed: frozenset[str] = frozenset()
        workspace.changed.connect(self._changed)

    def refresh(self, change: Change) -> None:
        """Show the campaign as it now is."""

    def reveal(self, subject: object) -> None:
        """Bring forward something that `shell.pages` says this view shows."""

    def fill_menu(self, menu: QMenu) -> None:
        """Add the view's commands, if `shell.pages` gives it a menu."""

    def refresh_when_shown(self, *tables: str) -> None:
        self._missed |= frozenset(tables)

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        missed, self._missed = self._missed, frozenset()
        if missed:
            self.refresh(Change(missed))

    def _changed(self, change: Change) -> None:
        self.refresh_when_shown(*change.tables)
        if self.isVisible():
            self.catch_up()
