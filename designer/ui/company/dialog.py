"""Changing the people of a fleet's ship: their figures, their posts, and the ship they serve in."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from designer.campaign import personnel
from designer.campaign.encounters import Pick
from designer.campaign.fleet import fleets
from designer.campaign.money import money
from designer.campaign.personnel import Transfer
from designer.campaign.ship import Ship
from designer.model.design import Design
from designer.rules import company
from designer.rules.summary import namesakes_in_words
from designer.ui.company.panel import CompanyPanel
from designer.ui.kit.commands import finish_typing
from designer.ui.kit.dialogs import FormDialog, refusals_shown
from designer.ui.kit.forms.number_box import require_numbers
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.text import label
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.ship_widgets.ship_picker import ShipPicker
from designer.ui.workspace import Workspace


class CompanyDialog(FormDialog):
    """Edits a ship's company. Apply stores all the changes, as one undo step."""

    def __init__(self, parent: QWidget, workspace: Workspace, ship: Ship) -> None:
        deck, pending = DeckPicture(captions=False), label(wrap=True)
        people, title = CompanyPanel(deck), f"The company of {ship.name}"
        super().__init__(parent, title, "Apply", self._apply, (deck, 3), (people, 2), pending)
        self.deck, self.panel, self.pending = deck, people, pending
        self._campaign, self._ship, self._rules = (
            workspace.campaign,
            ship,
            workspace.rules(ship.design),
        )
        self._transfers: list[Transfer] = []
        self._moves_in_words: list[str] = []
        self.mover = ShipPicker(workspace.campaign, "Move to", designs=False)
        self.mover.ruleset = ship.design.ruleset
        people.buttons.addWidget(self.mover)
        people.shown.connect(lambda: self.mover.setEnabled(bool(people.person)))
        people.proposed.connect(self._show)
        self.mover.picked.connect(self._move)
        self._show(ship.design)
        self.resize(1060, 580)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Make Enter after a name or a figure go on to the next box, and not close the dialog."""
        entered = event.key() in ENTER
        if entered and self.panel.isAncestorOf(self.focusWidget()):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def has_typed_work(self) -> bool:
        return self._design != self._ship.design

    def _show(self, design: Design) -> None:
        self._design = design
        self.deck.show_ship(self._rules, design, self._ship.losses)
        self.panel.show_company(self._rules, design)
        said = [*namesakes_in_words(design), *self._moves_in_words]
        if fee := personnel.engagement_fee(self._rules, self._ship.design, design, self._transfers):
            said.append(f"Her fleet pays {money(fee, self._rules.about.currency)} for newcomers.")
        self.pending.setText(" ".join(said))

    def _move(self, picks: tuple[Pick, ...]) -> None:
        person, other = self.panel.person, fleets.find_ship(self._campaign, picks[0].id)
        if person and other:
            with refusals_shown(self):
                personnel.check_transfer(self._ship, other)
                self._transfers.append(Transfer(person, other.id))
                self._moves_in_words.append(f"{person.name} moves to {other.name}.")
                self._show(company.dismissed(self._design, person))

    def _apply(self) -> None:
        finish_typing(self)
        require_numbers(self)
        personnel.change_company(self._campaign, self._ship, self._design, self._transfers)
