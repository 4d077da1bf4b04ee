"""A fair fight: opponents that give a ship, or several, the chance that the game master wants."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QFormLayout, QMenu, QWidget

from designer.campaign import library
from designer.campaign.encounters import Pick, Setup, pick_of, save_encounter
from designer.campaign.fleet import fleets
from designer.campaign.table.battles import Invitation
from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import MAX_SHIPS_A_SIDE, Engagement
from designer.model.errors import Refusal
from designer.model.values import NO_VALUES, Values
from designer.model.words import MAX_NAME, clean_name, counted, unused_name
from designer.rules.naming import loadout_in_words
from designer.sim.batch import fresh_seed
from designer.sim.checks import rules_for
from designer.sim.progress import Progress
from designer.sim.search.fair import NEAR, FairQuery, Opponent, find_fair
from designer.ui.kit.commands import add_item, button, menu_button
from designer.ui.kit.dialogs import FormDialog, ask_name
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label, shortened
from designer.ui.search.search_dialog import SearchDialog
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.ship_widgets.ship_pictures import ShipPictures
from designer.ui.workspace import Workspace

_MOST_DESCRIBED = 4
#: The column that is left out where no ship surrenders.
_SURRENDERS = 6


def ask_fair_fight(
    parent: QWidget,
    workspace: Workspace,
    ships: Sequence[Combatant],
    picks: tuple[Pick, ...],
    scenario: Values = NO_VALUES,
) -> None:
    """`picks` are where the campaign keeps those ships. A refit's draft has none."""
    trial = Engagement((tuple(ships), tuple(ships[:1])), scenario)
    FairDialog(parent, workspace, trial, picks).open()


class FairDialog(SearchDialog):
    table: Table[Opponent]

    def __init__(
        self, parent: QWidget, workspace: Workspace, trial: Engagement, picks: tuple[Pick, ...]
    ) -> None:
        """Set up a search for opponents for side A of the trial."""
        rules = rules_for(workspace.campaign.rulebook, trial)
        self._ships = trial.sides[0]
        who = self._ships[0].name if len(self._ships) == 1 else counted(len(self._ships), "ship")
        super().__init__(parent, f"A fair fight for {who}", rules, trial.scenario)
        self._workspace, self._campaign = workspace, workspace.campaign
        #: The library's ids of the designs that are in it, and the picks of the fleet searched.
        self._design_ids: dict[Design, int] = {}
        self._fleet_picks: list[Pick] = []
        self._own_picks = picks
        self.source = ChoiceBox("Where the enemy comes from")
        self.source.addItem("Any design", None)
        for fleet in fleets.fleets(self._campaign):
            self.source.addItem(fleet.name, fleet.id)
        self._aim = 0.0
        self.wanted, self.count = (
            NumberBox("Wanted chance to win", 1, 99),
            NumberBox("Opponents at once", 1, MAX_SHIPS_A_SIDE),
        )
        self.wanted.setSuffix("%")
        self.wanted.setSingleStep(5)
        self.wanted.setValue(70)
        self.count.setValue(len(self._ships))
        wishes = QFormLayout()
        wishes.addRow("Chance to &win", self.wanted)
        wishes.addRow("&Opponents at once", self.count)
        wishes.addRow("&Enemy from", self.source)
        self.table = Table[Opponent](
            "Opponents", self._columns(), "Set the chance that you want, then Search."
        )
        self._loadout = label(wrap=True)
        self._deck = DeckPicture("The opponent that you choose shows here.", captions=False)
        self._squadron = ShipPictures("The opponents")
        self._duel = button("Open in Duel", self._open_in_duel)
        self.uses = menu_button("Use it", self._fill_uses)
        about = label(
            f"Finds opponents that give {shortened(who)} the chance that you want. They come from "
            "the library, from made-up designs, or from one of your fleets.",
            "faint",
            wrap=True,
        )
        own = ShipPictures(who)
        own.show_ships(rules, [ship.design for ship in self._ships])
        self.lay_out(
            [own, about, wishes, None],
            [(self.table, 1), self._loadout, (self._deck, 1), (self._squadron, 1)],
            self._search,
            self.uses,
            self._duel,
        )
        self.job.finished.connect(self._show_found)
        self.job.progressed.connect(self._show_progress)
        self.table.picked.connect(self._show_chosen)
        self.table.opened.connect(self._duel.click)
        self._show_chosen()

    def _columns(self) -> list[Column[Opponent]]:
        def source(offer: Opponent) -> str:
            if offer.places:
                return "fleet"
            return "library" if offer.design in self._design_ids else "generated"

        unit, whose = self.rules.about.round_word, "She" if len(self._ships) == 1 else "Each"
        return [
            Column("Opponent", _names, wide=True),
            Column("From", source),
            Column("Win", lambda offer: str(offer.results.chance(0)), numeric=True),
            Column("Lose", lambda offer: f"{offer.results.chance(1).value:.0%}", numeric=True),
            Column(f"Mean {unit}s", lambda offer: f"{offer.results.mean_rounds:.1f}", numeric=True),
            Column(f"{whose} is lost", lambda offer: f"{offer.sunk:.1%}", numeric=True),
            Column(f"{whose} surrenders", lambda offer: f"{offer.strikes:.1%}", numeric=True),
        ]

    def _search(self) -> None:
        designs, self._aim = library.designs(self._campaign), self.wanted.whole() / 100
        enemies = []
        if (fleet_id := self.source.currentData()) is not None:
            own, ships = self._own_picks, fleets.ships(self._campaign, fleet_id)
            enemies = [ship for ship in ships if ship.afloat and pick_of(ship) not in own]
            if not enemies:
                raise Refusal(f"{self.source.currentText()} has no other ship that can fight.")
        query = FairQuery(
            self._ships,
            self._aim,
            self.count.whole(),
            list(designs.values()),
            self.scenario,
            fresh_seed(),
            [ship.combatant for ship in enemies],
        )
        self._design_ids = {design: each for each, design in designs.items()}
        self._fleet_picks = [pick_of(ship) for ship in enemies]
        self.job.start(find_fair, self.rules, query)
        self._show_found([])

    def _show_progress(self, progress: Progress[list[Opponent]]) -> None:
        if progress.result:
            self._show_found(progress.result)

    def _show_found(self, offers: list[Opponent]) -> None:
        self.show_findings(offers)
        self.table.setColumnHidden(_SURRENDERS, not any(each.strikes for each in offers))
        done = offers and not self.job.running
        far = done and abs(offers[0].results.chance(0).value - self._aim) > NEAR
        self.remark.setText(
            "Nothing comes near. Try more opponents at once, or fewer." if far else ""
        )
        self._show_chosen()

    def _show_chosen(self) -> None:
        offer = self.table.current()
        for control in (self.uses, self._duel):
            control.setEnabled(offer is not None)
        designs = list(dict.fromkeys(ship.design for ship in offer.subject)) if offer else []
        self._loadout.setText("\n".join(self._loadouts(designs)))
        self._squadron.show_ships(self.rules, designs)
        self._squadron.setVisible(len(designs) > 1)
        self._deck.setVisible(len(designs) <= 1)
        if offer:
            self._deck.show_ship(self.rules, offer.design, offer.subject[0].losses)
        else:
            self._deck.show_nothing()

    def _loadouts(self, designs: Sequence[Design]) -> list[str]:
        if len(designs) == 1:
            return [loadout_in_words(self.rules, designs[0])]
        lines = [f"{each.name}. {loadout_in_words(self.rules, each)}" for each in designs]
        more = len(lines) - _MOST_DESCRIBED
        return [*lines[:_MOST_DESCRIBED], *[f"And {more} more."] * (more > 0)]

    def _fill_uses(self, menu: QMenu) -> None:
        if not (offer := self.table.current()):
            return
        add_item(menu, "Play at the &table…", lambda: self._play(offer))
        add_item(menu, "Save as an &encounter…", lambda: self._ask_to_save(offer))
        if not offer.places:
            add_item(menu, "Add to a &fleet…", lambda: self._ask_for_fleet(offer))
            keep = add_item(menu, "Save to the &library", lambda: self._in_library(offer))
            keep.setEnabled(offer.design not in self._design_ids)

    def _open_in_duel(self) -> None:
        if offer := self.table.current():
            self._leave_for(self._setup(offer))

    def _play(self, offer: Opponent) -> None:
        self._leave_for(Invitation(replace(self._setup(offer), seed=None)))

    def _leave_for(self, subject: object) -> None:
        self.accept()
        self._workspace.reveal.emit(subject)

    def _ask_to_save(self, offer: Opponent) -> None:
        def save(typed: str) -> None:
            name = clean_name(typed)
            save_encounter(self._campaign, name, self._setup(offer))
            self.remark.setText(f"Saved as the encounter {name}, which Duel lists.")

        offered = f"{self._ships[0].name} against {_names(offer)}"[:MAX_NAME]
        ask_name(self, "Save the encounter", "Save", offered, save)

    def _ask_for_fleet(self, offer: Opponent) -> None:
        def add() -> None:
            fleet, names = box.currentText(), list[str]()
            for _ in offer.subject:
                names.append(unused_name(offer.design.name, names))
            fleets.add_ships(self._campaign, fleet, [(name, offer.design) for name in names])
            self.remark.setText(f"Added {counted(len(names), 'ship')} to {fleet.strip()}.")

        box = ChoiceBox("Fleet")
        box.setEditable(True)
        box.addItems([fleet.name for fleet in fleets.fleets(self._campaign)])
        box.setCurrentText("Enemies")
        hint = label(
            f"The fleet that gets {_names(offer)}, free. A new name starts one.", wrap=True
        )
        FormDialog(self, "Add to a fleet", "Add", add, hint, box).open()

    def _setup(self, offer: Opponent) -> Setup:
        """The fight against this opponent, with the runs and seed of the figure on show.

        A made-up design joins the library.
        """
        if not (own := self._own_picks):
            raise Refusal(
                f"This is only a draft of the refit of {self._ships[0].name}. Carry it out first."
            )
        enemies = tuple(self._fleet_picks[place] for place in offer.places)
        enemies = enemies or (self._in_library(offer),) * len(offer.subject)
        results = offer.results
        return Setup((own, enemies), results.engagement.scenario, results.runs, results.seed)

    def _in_library(self, offer: Opponent) -> Pick:
        if offer.design not in self._design_ids:
            self._design_ids[offer.design] = library.add_design(self._campaign, offer.design)
            self.table.show_rows(self.table.rows, lambda each: each is offer)
        design_id = self._design_ids[offer.design]
        name = library.designs(self._campaign).get(design_id, offer.design).name
        if not offer.in_library:
            self.remark.setText(f"Saved to the library as {name}.")
        return Pick(library.DESIGNS, design_id, name)


def _names(offer: Opponent) -> str:
    counts = Counter(ship.name for ship in offer.subject)
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in counts.items())
