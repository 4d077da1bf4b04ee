"""Who fights, in what scenario, how often; and the named encounters that keep all that."""

import contextlib
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from designer.campaign import encounters
from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick, Setup
from designer.model.engagement import DEFAULT_RUNS, MAX_RUNS
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.model.words import counted
from designer.ui.duel.seed_box import SeedBox
from designer.ui.duel.ship_search import ShipSearch
from designer.ui.duel.side_box import SideBox
from designer.ui.kit.commands import add_commands, add_item, menu_button
from designer.ui.kit.dialogs import ask_name
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.layout import column, panel, row, scrolling
from designer.ui.kit.text import label, no_mnemonic
from designer.ui.kit.view_history import ViewHistory, ViewStep
from designer.ui.ship_widgets.scenario_form import ScenarioForm

_MOST_CAUTIONS = 3
_DIALOG_WIDTH = 680


class SetupPanel(QWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign, *, batch: bool = True) -> None:
        """Set up a batch of fights or, without `batch`, a single battle in a wider dialog."""
        super().__init__()
        self._campaign = campaign
        self._ruleset = campaign.ruleset
        self._saved: dict[int, tuple[str, Setup]] = {}
        self.encounter = ChoiceBox("Saved encounter")
        self.caution = label(role="caution", wrap=True)
        self.caution.hide()
        self.sides = (SideBox(campaign, "Side A"), SideBox(campaign, "Side B"))
        self.scenario = ScenarioForm(1 if batch else 2)
        self.runs = NumberBox("Number of fights", 1, MAX_RUNS)
        self.runs.setSingleStep(10_000)
        self.runs.setValue(DEFAULT_RUNS)
        self.seed = SeedBox()
        #: For the owner to add its own ways of using the setup, which end the menu.
        self.uses: list[QAction] = []
        self.menu_button = menu_button("Encounter", self._fill_menu)
        heading = label("Scenario", "heading")
        heading.setContentsMargins(0, 6, 0, 0)
        top = row((self.encounter, 1), self.menu_button)
        abreast = ((column(side, None), 1) for side in self.sides)
        sides = column(*self.sides) if batch else row(*abreast, spacing=16)
        self.area = scrolling(panel(column(sides, heading, self.scenario, None)))
        whole = column(top, self.caution, (self.area, 1))
        if batch:
            whole.addLayout(row(label("Fights"), (self.runs, 1), label("Seed"), (self.seed, 1)))
        else:
            top.addLayout(row(label("Seed"), self.seed))
            self.setMinimumWidth(_DIALOG_WIDTH)
        self.setLayout(whole)
        self.changed.connect(self._show_cautions)
        for number, side in enumerate(self.sides):
            side.search_wanted.connect(partial(self._search, number))
            side.changed.connect(self._sides_changed)
        self.scenario.changed.connect(partial(self._record, "change the scenario"))
        self.runs.valueChanged.connect(lambda: self._record("set the number of fights"))
        self.seed.editingFinished.connect(partial(self._record, "set the seed"))
        self.encounter.activated.connect(self._open_chosen)
        self._history = ViewHistory(self)
        #: The setup and the saved encounter as the last step left them.
        self._last: tuple[Setup, int | None] = self.setup, None

    @property
    def setup(self) -> Setup:
        return Setup(self._picks, self.scenario.scenario, self.runs.whole(), self.seed.seed())

    def show_setup(self, setup: Setup) -> None:
        """Show a setup, as the saved encounter that it is, if it is one."""
        saved = (each for each, (_, other) in self._saved.items() if setup.same_as(other))
        self._show(setup, next(saved, None))
        self._record("set up the fight")

    def start_with(self, setup: Setup) -> None:
        """Show a setup that the user did not make, so it is no undo step."""
        self._go_back_to(setup, None)

    def open_encounter(self, encounter_id: int) -> None:
        """Show a saved encounter. For an undo of the campaign's, so it is no step of its own."""
        if encounter_id in self._saved:
            self._go_back_to(self._saved[encounter_id][1], encounter_id)

    def refresh(self) -> None:
        chosen, self._saved = self.encounter.currentData(), encounters.encounters(self._campaign)
        self.encounter.clear()
        self.encounter.setPlaceholderText(
            "Saved encounters" if self._saved else "No saved encounters"
        )
        for encounter_id, (name, _) in self._saved.items():
            self.encounter.addItem(name, encounter_id)
        self.encounter.choose(chosen)
        self._follow_ships()
        self._last = replace(self._last[0], sides=self._picks), self.encounter.currentData()
        self._show_cautions()

    @property
    def _picks(self) -> tuple[tuple[Pick, ...], tuple[Pick, ...]]:
        return self.sides[0].picks, self.sides[1].picks

    def _search(self, side: int) -> None:
        def add(to: int, picks: tuple[Pick, ...]) -> str:
            self.sides[to].add(picks)
            a, b = (counted(len(box.picks), "ship") for box in self.sides)
            return f"Side A has {a}, and side B {b}."

        ShipSearch(self, self._campaign, self._ruleset, side, add).open()

    def _show_cautions(self) -> None:
        cautions, chosen = [], self.encounter.currentData()
        if chosen in self._saved:
            if not self.setup.same_as(self._saved[chosen][1]):
                cautions.append("Changed since it was saved. Encounter > Update keeps it so.")
            with contextlib.suppress(Refusal):
                cautions += encounters.changes_of_fleet(self._campaign, chosen)
        more = len(cautions) - _MOST_CAUTIONS
        cautions[_MOST_CAUTIONS:] = [f"And {more} more."] if more > 0 else []
        self.caution.setText("\n".join(f"⚠ {each}" for each in cautions))
        self.caution.setVisible(bool(cautions))

    def _open_chosen(self) -> None:
        name, setup = self._saved[self.encounter.currentData()]
        self._show(setup, self.encounter.currentData())
        self._record(f"open {name}")

    def _show(self, setup: Setup, encounter_id: int | None) -> None:
        self.encounter.choose(encounter_id)
        for box, picks in zip(self.sides, setup.sides, strict=True):
            box.show_picks(picks)
        with QSignalBlocker(self.runs):
            self.runs.setValue(setup.runs)
        self.seed.show_seed(setup.seed)
        self._follow_ships(setup.scenario)

    def _go_back_to(self, setup: Setup, encounter_id: int | None) -> None:
        self._show(setup, encounter_id)
        self._last = self.setup, encounter_id
        self.changed.emit()

    def _record(self, what: str) -> None:
        # Reading the setup may finish a half-typed number, which is then a step before this one.
        now = self.setup, self.encounter.currentData()
        before, self._last = self._last, now
        if now[0] != before[0]:
            back = self._go_back_to
            self._history.add(ViewStep(what, partial(back, *before), partial(back, *now)))
        self.changed.emit()

    def _sides_changed(self, what: str) -> None:
        self._follow_ships()
        self._record(what)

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
        self._ruleset = next(iter(rulesets), self._campaign.ruleset)
        self.scenario.show_scenario(self._campaign.rulebook[self._ruleset], scenario)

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
            self._last = self.setup, self.encounter.currentData()
            self._show_cautions()

        names = " against ".join(box.picks[0].name for box in self.sides if box.picks)
        ask_name(self, "Save the encounter", "Save", names, save)
