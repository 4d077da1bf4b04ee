"""Choosing ships from the library and the fleets."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QMenu,
    QMessageBox,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
)

from designer.campaign import library
from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick, pick_of, sortie
from designer.campaign.fleet import fleets
from designer.campaign.fleet.roster import Roster
from designer.campaign.ship import Ship, Status, status_word
from designer.ui.kit.buttons import Button
from designer.ui.kit.commands import add_item, lazy_menu
from designer.ui.kit.dialogs import message_box
from designer.ui.kit.flat_style import Option
from designer.ui.kit.text import no_mnemonic, tip

_SHIPS_A_MENU = 100
_ARROW_AND_MARGINS = 28


class ShipPicker(Button):
    """A button whose menu lists the designs, and each fleet's ships only when it is opened."""

    #: With a tuple of `Pick`.
    picked = Signal(object)

    def __init__(
        self, campaign: Campaign, name: str, *, whole_fleets: bool = False, designs: bool = True
    ) -> None:
        super().__init__(name)
        #: Set to offer the ships of one ruleset only.
        self.ruleset: str | None = None
        self._campaign, self._name, self._whole_fleets = campaign, name, whole_fleets
        self._offers_designs = designs
        self._choice = ""
        self.setAccessibleName(name)
        self.setMenu(lazy_menu(self, "", self._fill))

    def show_choice(self, text: str) -> None:
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._choice = text
        self._fit_choice()
        self.setToolTip(tip(text))
        self.setAccessibleName(f"{self._name}: {text}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._choice:
            self._fit_choice()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Once it shows a choice, paint it as the other choice boxes are painted."""
        if not self._choice:
            super().paintEvent(event)
            return
        option: Option = QStyleOptionComboBox()
        option.initFrom(self)
        option.currentText = self.text().replace("&&", "&")
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def _fit_choice(self) -> None:
        room = self.width() - _ARROW_AND_MARGINS
        short = self.fontMetrics().elidedText(self._choice, Qt.TextElideMode.ElideMiddle, room)
        self.setText(no_mnemonic(short))

    def _offer(self, *picks: Pick) -> Callable[[], None]:
        return lambda: self.picked.emit(picks)

    def _fill(self, menu: QMenu) -> None:
        designs = library.designs(self._campaign) if self._offers_designs else {}
        for key, rules in self._campaign.rulebook.items():
            own = {each: design for each, design in designs.items() if design.ruleset == key}
            if not own or self.ruleset not in (None, key):
                continue
            target = menu if self.ruleset else menu.addMenu(f"{rules.about.name} designs")
            for design_id, design in own.items():
                text = f"{design.name}\t{rules.catalogue.hulls[design.hull].name}"
                pick = Pick(library.DESIGNS, design_id, design.name)
                add_item(target, no_mnemonic(text), self._offer(pick))
        menu.addSeparator()
        for fleet in fleets.fleets(self._campaign):
            menu.addMenu(lazy_menu(menu, no_mnemonic(fleet.name), partial(self._fill_fleet, fleet)))
        if menu.isEmpty():
            menu.addAction("Design a ship in the Shipyard first").setEnabled(False)

    def _fill_fleet(self, fleet: fleets.Fleet, menu: QMenu) -> None:
        roster = Roster(self._campaign, fleet.id)
        if self._whole_fleets and roster:
            add_item(
                menu, "The whole fleet", lambda: self._send(fleets.ships(self._campaign, fleet.id))
            )
            menu.addSeparator()
        if len(roster) <= _SHIPS_A_MENU:
            self._fill_ships(roster, 0, menu)
            return
        for start in range(0, len(roster), _SHIPS_A_MENU):
            title = f"Ships {start + 1:,} to {min(len(roster), start + _SHIPS_A_MENU):,}"
            menu.addMenu(lazy_menu(menu, title, partial(self._fill_ships, roster, start)))

    def _fill_ships(self, roster: Roster, start: int, menu: QMenu) -> None:
        ships = roster[start : start + _SHIPS_A_MENU]
        ships = [ship for ship in ships if self.ruleset in (None, ship.design.ruleset)]
        for ship in ships:
            word = status_word(self._campaign.rulebook[ship.design.ruleset], ship)
            status = "" if ship.status is Status.READY else f", {word}"
            text = f"{ship.name}\t{ship.class_name} class{status}"
            add_item(menu, no_mnemonic(text), partial(self._send, [ship]))
        if not ships:
            menu.addAction("No ships to choose from").setEnabled(False)

    def _send(self, ships: list[Ship]) -> None:
        going, behind = sortie(ships)
        self.picked.emit(tuple(map(pick_of, going)))
        if behind:
            message_box(self.window(), behind, QMessageBox.Icon.Information).open()
