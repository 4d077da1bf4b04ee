"""Whom the design spars with, and in what scenario. Each ruleset keeps its own."""

from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.campaign import library, partners
from designer.campaign.encounters import Pick, find_combatant
from designer.campaign.history import Focus
from designer.exchange.stock_designs import stock_designs
from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.values import NO_VALUES, Values
from designer.rules.interface import Ruleset
from designer.rules.summary import is_legal, totals
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import refusals_shown
from designer.ui.kit.layout import row
from designer.ui.kit.text import label
from designer.ui.ship_widgets.scenario_form import ask_scenario
from designer.ui.ship_widgets.ship_picker import ShipPicker
from designer.ui.shipyard.draft import Draft
from designer.ui.workspace import Workspace


class Sparring(QWidget):
    """Keeps each design's sparring partner.

    One that the user chooses serves her whole ruleset. Until then each design has a match.
    """

    #: The user has chosen another partner or scenario.
    changed = Signal()

    def __init__(self, workspace: Workspace, draft: Draft) -> None:
        super().__init__()
        self._workspace, self._draft = workspace, draft
        self.partner: Combatant | None = None
        self.pick: Pick | None = None
        #: By subject, as the campaign has them; and those that it does not have yet.
        self._picks = partners.remembered(workspace.campaign)
        self._unstored: dict[str, Pick] = {}
        #: The partner last on show in each ruleset, whom a design added since opening takes on.
        self._last: dict[str, Pick] = {}
        self._newest_at_opening = partners.newest_design(workspace.campaign)
        self._scenarios: dict[str, Values] = {}
        #: Reckoning every cost again for each design shown would stall a large library.
        self._costs: dict[int, tuple[Design, Ruleset, float]] = {}
        self._subject = ""
        self.picker = ShipPicker(workspace.campaign, "Sparring partner")
        scenario = button("Scenario…", self._ask_scenario)
        self.picker.setMinimumWidth(16 * self.fontMetrics().horizontalAdvance("0"))
        self.setLayout(row(label("Against", "heading"), (self.picker, 1), scenario))
        self.picker.picked.connect(self._choose_partner)
        workspace.changed.connect(self._store_matches)

    @property
    def scenario(self) -> Values:
        return self._scenarios.get(self._draft.design.ruleset, NO_VALUES)

    def follow_draft(self) -> None:
        ruleset, identity = self._draft.design.ruleset, self._draft.identity
        focus = Focus(library.DESIGNS, identity) if isinstance(identity, int) else identity
        assert isinstance(focus, Focus)
        subject = f"{focus.table} {focus.id}"
        chosen, match = self._picks.get(ruleset), self._picks.get(subject)
        before = self.pick if subject == self._subject else chosen or match
        self.pick, self.partner = chosen, self._find(chosen)
        if not self.partner:
            self.pick, self.partner = self._match(match)
            if self.pick and self.pick != match:
                self._picks[subject] = self._unstored[subject] = self.pick
                if self._is_new():
                    self._store_matches()
        self._subject, self.picker.ruleset = subject, ruleset
        name = self.partner.name if self.partner else "Nobody"
        self.picker.show_choice(name)
        if self.pick:
            self._last[ruleset] = self.pick
        if before and before != self.pick:
            self._workspace.said.emit(f"The sparring partner is now {name}, not {before.name}.")

    def _is_new(self) -> bool:
        identity = self._draft.identity
        return isinstance(identity, int) and identity > self._newest_at_opening

    def _choose_partner(self, picks: tuple[Pick, ...]) -> None:
        chosen = {self._draft.design.ruleset: picks[0]}
        self._picks |= chosen
        self.pick = picks[0]
        self.changed.emit()
        with refusals_shown(self):
            partners.remember(self._workspace.campaign, chosen)

    def _store_matches(self) -> None:
        """Store the partners that were matched.

        Only after some other change, so that to browse the library writes nothing.
        """
        waiting, self._unstored = self._unstored, {}
        if waiting:
            try:
                partners.remember(self._workspace.campaign, waiting)
            except Refusal:
                self._unstored = waiting

    def _ask_scenario(self) -> None:
        def use(scenario: Values) -> None:
            self._scenarios[self._draft.design.ruleset] = scenario
            self.changed.emit()

        ask_scenario(self, self._draft.rules, self.scenario, use)

    def _find(self, pick: Pick | None) -> Combatant | None:
        with suppress(Refusal):
            found = find_combatant(self._workspace.campaign, pick) if pick else None
            if found and found.design.ruleset == self._draft.design.ruleset:
                return found
        return None

    def _match(self, kept: Pick | None) -> tuple[Pick | None, Combatant | None]:
        for pick in self._candidates(kept):
            if (found := self._find(pick)) and is_legal(self._draft.rules, found.design):
                return pick, found
        return None, None

    def _cost(self, design_id: int, design: Design) -> float:
        rules, known = self._draft.rules, self._costs.get(design_id)
        if not known or known[:2] != (design, rules):
            known = self._costs[design_id] = (design, rules, totals(rules, design).cost)
        return known[2]

    def _candidates(self, kept: Pick | None) -> Iterator[Pick | None]:
        """The partners to try, in order.

        In the end the armed design that is nearest in cost and means to fight; herself only if
        there is no other.

        Those added after her come last, or else to add one would change a match not yet stored.
        """
        rules, own, own_id = self._draft.rules, self._draft.design, self._draft.identity
        yield kept
        if self._is_new():
            yield self._last.get(own.ruleset)
        designs, cost = library.designs(self._workspace.campaign), totals(rules, own).cost
        stock = {design.name for design in stock_designs(own.ruleset)}

        def unfitness(each: int) -> tuple[bool, bool, bool, float]:
            design = designs[each]
            later = isinstance(own_id, int) and each > own_id and design.name not in stock
            flees = design.settings.get("orders") == "flee"
            return design == own, later, flees, abs(self._cost(each, design) - cost)

        armed = [each for each, d in designs.items() if d.ruleset == own.ruleset and d.mounts]
        for each in sorted(armed, key=unfitness):
            yield Pick(library.DESIGNS, each, designs[each].name)
