"""Who fights, in what scenario, how often; and the named encounters that keep all that."""

import contextlib
from dataclasses import replace

from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QAction, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from designer.campaign import encounters
from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick, Setup
from designer.model.engagement import DEFAULT_RUNS, MAX_RUNS
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.rules.registry import DEFAULT_RULESET
from designer.ui.duel.side_box import SideBox
from designer.ui.kit.commands import add_commands, add_item, menu_button
from designer.ui.kit.dialogs import ask_name
from designer.ui.kit.editors import ChoiceBox, NumberBox
from designer.ui.kit.layout import column, panel, row, scrolling
from designer.ui.kit.scenario_form import ScenarioForm
from designer.ui.kit.text import label, no_mnemonic


class SetupPanel(QWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._saved: dict[int, tuple[str, Setup]] = {}
        self.encounter = ChoiceBox("Saved encounter")
        self.sides = (SideBox(campaign, "Side A"), SideBox(campaign, "Side B"))
        self.scenario = ScenarioForm()
        self.runs = NumberBox("Number of fights", 1, MAX_RUNS)
        self.runs.setSingleStep(10_000)
        self.runs.setValue(DEFAULT_RUNS)
        self.seed = QLineEdit()
        self.seed.setAccessibleName("Seed")
        self.seed.setPlaceholderText("fresh")
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,18}"), self))
        #: For the owner to add its own ways of using the setup, which end the menu.
        self.uses: list[QAction] = []
        self.menu_button = menu_button("Encounter", self._fill_menu)
        self.setLayout(
            column(
                row((self.encounter, 1), self.menu_button),
                (
                    scrolling(
                        panel(
                            column(*self.sides, label("Scenario", "heading"), self.scenario, None)
                        )
                    ),
                    1,
                ),
                row(label("Fights"), (self.runs, 1), label("Seed"), (self.seed, 1)),
            )
        )
        for side in self.sides:
            side.changed.connect(self._sides_changed)
        self.scenario.changed.connect(self.changed)
        self.encounter.activated.connect(lambda: self.open_encounter(self.encounter.currentData()))

    @property
    def setup(self) -> Setup:
        seed = int(self.seed.text()) if self.seed.text() else None
        return Setup(
            (self.sides[0].picks, self.sides[1].picks),
            self.scenario.scenario,
            self.runs.whole(),
            seed,
        )

    def show_setup(self, setup: Setup) -> None:
        self.encounter.setCurrentIndex(-1)
        for box, picks in zip(self.sides, setup.sides, strict=True):
            box.show_picks(picks)
        self.runs.setValue(setup.runs)
        self.seed.setText("" if setup.seed is None else str(setup.seed))
        self._follow_ships(setup.scenario)
        self.changed.emit()

    def open_encounter(self, encounter_id: int) -> None:
        if encounter_id in self._saved:
            self.show_setup(self._saved[encounter_id][1])
            self.encounter.choose(encounter_id)

    def refresh(self) -> None:
        chosen, self._saved = self.encounter.currentData(), encounters.encounters(self._campaign)
        self.encounter.clear()
        self.encounter.setPlaceholderText("Saved encounters" if self._saved else "None saved")
        for encounter_id, (name, _) in self._saved.items():
            self.encounter.addItem(name, encounter_id)
        self.encounter.choose(chosen)
        self._follow_ships()

    def _sides_changed(self) -> None:
        self._follow_ships()
        self.changed.emit()

    def _follow_ships(self, scenario: Values | None = None) -> None:
        """Show the ships' present names, and the scenario of the first one's ruleset."""
        rulesets = []

        def current(pick: Pick) -> Pick:
            with contextlib.suppress(Refusal):
                ship = encounters.find_combatant(self._campaign, pick)
                rulesets.append(ship.design.ruleset)
                return replace(pick, name=ship.name)
            return pick

        for box in self.sides:
            box.show_picks(tuple(current(pick) for pick in box.picks))
        self.scenario.show_scenario(
            self._campaign.rulebook[next(iter(rulesets), DEFAULT_RULESET)], scenario
        )

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, "Save as…", self._ask_to_save)
        if chosen := self.encounter.currentData():
            name = self.encounter.currentText()
            add_item(
                menu,
                no_mnemonic(f"Update {name}"),
                lambda: encounters.save_encounter(self._campaign, name, self.setup, chosen),
            )
            add_item(
                menu,
                no_mnemonic(f"Delete {name}"),
                lambda: encounters.delete_encounter(self._campaign, chosen),
            )
        add_commands(menu, None, *self.uses)

    def _ask_to_save(self) -> None:
        def save(name: str) -> None:
            self.encounter.choose(encounters.save_encounter(self._campaign, name, self.setup))

        names = " against ".join(box.picks[0].name for box in self.sides if box.picks)
        ask_name(self, "Save the encounter", "Save", names, save)
