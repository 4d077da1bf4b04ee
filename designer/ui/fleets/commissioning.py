"""The dialog that builds a named ship from a design and adds her to a fleet, free or bought."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from designer.campaign import library
from designer.campaign.fleet import fleets
from designer.campaign.fleet.whereabouts import Manned, as_built
from designer.campaign.history import Focus
from designer.campaign.ship import SHIPS
from designer.campaign.yard import trade
from designer.campaign.yard.quotes import Quote
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.words import names_in_words
from designer.rules.summary import is_legal
from designer.ui.fleets.terms import TermsRow, show_treasury_after
from designer.ui.kit.dialogs import FormDialog, name_box
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.layout import column, panel
from designer.ui.kit.text import label
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.workspace import Workspace


def ask_to_commission(
    parent: QWidget,
    workspace: Workspace,
    design_id: int | None = None,
    fleet_name: str = "",
    *,
    buying: bool = False,
) -> None:
    _Commissioning(parent, workspace, design_id, fleet_name, buying).open()


class _Commissioning(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        design_id: int | None,
        fleet_name: str,
        buying: bool,
    ) -> None:
        designs = library.designs(workspace.campaign)
        if not designs:
            raise Refusal("There is no design to build. Make one in the Shipyard first.")
        form, bill, deck = QFormLayout(), column(), DeckPicture(margin=10, captions=False)
        deck.setFixedHeight(160)
        title = "Buy a ship" if buying else "Add a ship to a fleet"
        super().__init__(parent, title, "", self._build, deck, form, bill, None)
        self._deck = deck
        self._workspace, self._designs = workspace, designs
        self._fleets = {fleet.name: fleet.id for fleet in fleets.fleets(workspace.campaign)}
        self._built_to = self._design_box(design_id, fleet_name)
        self._name, self._fleet = name_box("Ship's name"), self._fleet_box(fleet_name)
        self._pay = QCheckBox("&Pay for her from the fleet's treasury")
        self._pay.setChecked(buying)
        self._people = label(role="faint", wrap=True)
        self._terms, self._treasury = TermsRow(self._quote()), label(wrap=True)
        self._bill = panel(column(self._terms, self._treasury))
        form.addRow("&Design", self._built_to)
        form.addRow("&Name", self._name)
        form.addRow("&Fleet", self._fleet)
        form.addRow("", label("Type another name to start a new fleet.", "faint"))
        form.addRow("", self._pay)
        bill.addWidget(self._people)
        bill.addWidget(self._bill)
        self.setMinimumWidth(580)
        self._built_to.currentIndexChanged.connect(self._follow_design)
        for signal in (self._pay.toggled, self._terms.changed, self._fleet.currentTextChanged):
            signal.connect(self._show_bill)
        self._follow_design()
        (self._name if design_id else self._built_to).setFocus()

    def _design_box(self, design_id: int | None, fleet_name: str) -> ChoiceBox:
        box = ChoiceBox("Design")
        for each, design in self._in_order_of_use(fleet_name):
            rules = self._workspace.rules(design)
            mark = "" if is_legal(rules, design) else ", illegal"
            hull = rules.catalogue.hulls[design.hull].name
            box.addItem(f"{design.name} ({rules.about.name}, {hull}{mark})", each)
        box.choose(design_id or box.itemData(0))
        return box

    def _in_order_of_use(self, fleet_name: str) -> list[tuple[int, Design]]:
        """The designs by ruleset: first any that the fleet has ships of, then the campaign's."""
        workspace, fleet_id = self._workspace, self._fleets.get(fleet_name)
        used = fleets.fleet_totals(workspace.campaign, fleet_id).hands if fleet_id else ()
        order = sorted(workspace.campaign.rulebook.values(), key=lambda rules: rules not in used)
        return sorted(self._designs.items(), key=lambda each: order.index(workspace.rules(each[1])))

    def _fleet_box(self, fleet_name: str) -> ChoiceBox:
        box = ChoiceBox("Fleet")
        box.setEditable(True)
        box.addItems(list(self._fleets) or ["First Fleet"])
        box.setCurrentText(fleet_name or box.currentText())
        return box

    def _manned(self) -> Manned:
        with self._workspace.campaign.reading() as session:
            return as_built(session, self._designs[self._built_to.currentData()])

    def _quote(self) -> Quote:
        design = self._manned().design
        return trade.purchase_quote(self._workspace.rules(design), design)

    def _follow_design(self) -> None:
        if not self._name.isModified():
            self._name.setText(self._designs[self._built_to.currentData()].name)
            self._name.selectAll()
        design, remark = self._manned()
        self._deck.show_ship(self._workspace.rules(design), design)
        names = names_in_words(person.name for person in design.company)
        self._people.setText(f"{f'She sails with {names}.' * bool(names)} {remark}".strip())
        self._people.setVisible(bool(names or remark))
        self._terms.show_quote(self._quote())

    def _show_bill(self) -> None:
        typed = self._fleet.currentText().strip().casefold()
        fleet_id = next((n for name, n in self._fleets.items() if name.casefold() == typed), None)
        show_treasury_after(self._treasury, self._workspace.campaign, fleet_id, [self._terms.quote])
        self._bill.setVisible(self._pay.isChecked())
        self.ok.setText("Buy her" if self._pay.isChecked() else "Add her")

    def _build(self) -> None:
        campaign, fleet = self._workspace.campaign, self._fleet.currentText()
        name, design = self._name.text(), self._designs[self._built_to.currentData()]
        if self._pay.isChecked():
            ship_id = trade.buy(campaign, fleet, name, design, self._terms.agreed())
        else:
            (ship_id,) = fleets.add_ships(campaign, fleet, [(name, design)])
        self._workspace.reveal.emit(Focus(SHIPS, ship_id))
