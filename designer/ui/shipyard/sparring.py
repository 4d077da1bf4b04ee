"""Whom the design spars with, and in what scenario. Each ruleset keeps its own."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.campaign import library
from designer.campaign.encounters import Pick, find_combatant
from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.values import NO_VALUES, Values
from designer.rules.interface import Ruleset
from designer.rules.summary import is_legal, totals
from designer.ui.kit.commands import button
from designer.ui.kit.layout import row
from designer.ui.kit.scenario_form import ask_scenario
from designer.ui.kit.ship_picker import ShipPicker
from designer.ui.kit.text import label
from designer.ui.shipyard.draft import Draft
from designer.ui.workspace import Workspace


class Sparring(QWidget):
    #: The user has chosen another partner or scenario.
    changed = Signal()

    def __init__(self, workspace: Workspace, draft: Draft) -> None:
        super().__init__()
        self._workspace, self._draft = workspace, draft
        self.partner: Combatant | None = None
        self._chosen: dict[str, Pick] = {}
        #: By the draft's identity. A design keeps her match, so that edits can be compared.
        self._matches: dict[object, Pick] = {}
        self._scenarios: dict[str, Values] = {}
        #: Reckoning every cost again for each design shown would stall a large library.
        self._costs: dict[int, tuple[Design, Ruleset, float]] = {}
        self.picker = ShipPicker(workspace.campaign, "Sparring partner")
        scenario = button("Scenario…", self._ask_scenario)
        self.setLayout(row(label("Against", "heading"), (self.picker, 1), scenario))
        self.picker.picked.connect(self._choose_partner)

    @property
    def pick(self) -> Pick | None:
        draft = self._draft
        return self._chosen.get(draft.design.ruleset) or self._matches.get(draft.identity)

    @property
    def scenario(self) -> Values:
        return self._scenarios.get(self._draft.design.ruleset, NO_VALUES)

    def follow_draft(self) -> None:
        self.picker.ruleset = self._draft.design.ruleset
        self.partner = self._chosen_partner() or self._kept_match() or self._new_match()
        self.picker.show_choice(self.partner.name if self.partner else "Nobody")

    def _choose_partner(self, picks: tuple[Pick, ...]) -> None:
        self._chosen[self._draft.design.ruleset] = picks[0]
        self.changed.emit()

    def _ask_scenario(self) -> None:
        def use(scenario: Values) -> None:
            self._scenarios[self._draft.design.ruleset] = scenario
            self.changed.emit()

        ask_scenario(self, self._draft.rules, self.scenario, use)

    def _chosen_partner(self) -> Combatant | None:
        ruleset = self._draft.design.ruleset
        try:
            if pick := self._chosen.get(ruleset):
                return find_combatant(self._workspace.campaign, pick)
        except Refusal as refusal:
            self._workspace.said.emit(f"The sparring partner has changed. {refusal}")
            del self._chosen[ruleset]
        return None

    def _kept_match(self) -> Combatant | None:
        draft = self._draft
        with suppress(Refusal):
            if pick := self._matches.get(draft.identity):
                match = find_combatant(self._workspace.campaign, pick)
                if match.design.ruleset == draft.design.ruleset and is_legal(
                    draft.rules, match.design
                ):
                    return match
        self._matches.pop(draft.identity, None)
        return None

    def _cost(self, design_id: int, design: Design) -> float:
        rules, known = self._draft.rules, self._costs.get(design_id)
        if not known or known[:2] != (design, rules):
            known = self._costs[design_id] = (design, rules, totals(rules, design)["cost"])
        return known[2]

    def _new_match(self) -> Combatant | None:
        """The armed, legal design that is nearest in cost; herself only if there is no other."""
        rules, own = self._draft.rules, self._draft.design
        designs, cost = library.designs(self._workspace.campaign), totals(rules, own)["cost"]

        def unfitness(each: int) -> tuple[bool, float]:
            return designs[each] == own, abs(self._cost(each, designs[each]) - cost)

        armed = [each for each, d in designs.items() if d.ruleset == own.ruleset and d.mounts]
        for each in sorted(armed, key=unfitness):
            if is_legal(rules, designs[each]):
                self._matches[self._draft.identity] = Pick(
                    library.DESIGNS, each, designs[each].name
                )
                return Combatant(designs[each])
        return None
