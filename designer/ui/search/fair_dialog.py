"""A fair fight: opponents that give a ship, or several, the chance that the game master wants."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QWidget

from designer.campaign import library
from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import MAX_SHIPS_A_SIDE, Engagement
from designer.model.values import NO_VALUES, Values
from designer.model.words import counted
from designer.rules.naming import loadout_in_words
from designer.sim.batch import fresh_seed
from designer.sim.checks import rules_for
from designer.sim.fair import NEAR, FairQuery, Opponent, find_fair
from designer.ui.kit.commands import button
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label, shortened
from designer.ui.search.search_dialog import SearchDialog
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.workspace import Workspace


def ask_fair_fight(
    parent: QWidget, workspace: Workspace, ships: Sequence[Combatant], scenario: Values = NO_VALUES
) -> None:
    FairDialog(parent, workspace, Engagement((tuple(ships), tuple(ships[:1])), scenario)).open()


class FairDialog(SearchDialog):
    table: Table[Opponent]

    def __init__(self, parent: QWidget, workspace: Workspace, trial: Engagement) -> None:
        """Set up a search for opponents for side A of the trial."""
        rules = rules_for(workspace.campaign.rulebook, trial)
        self._ships = trial.sides[0]
        who = self._ships[0].name if len(self._ships) == 1 else counted(len(self._ships), "ship")
        super().__init__(parent, f"A fair fight for {who}", rules, trial.scenario)
        self._campaign = workspace.campaign
        self._saved: set[Design] = set()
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
        self.table = Table[Opponent](
            "Opponents", self._columns(), "Set the chance that you want, then Search."
        )
        self._loadout = label(wrap=True)
        self._deck = DeckPicture("The opponent that you choose shows here.")
        self._save = button("Save to the library", self._save_chosen)
        about = label(
            f"Finds opponents for {shortened(who)}, as things stand: from the library, and made "
            "up by varying hull, loadout and crew.",
            "faint",
            wrap=True,
        )
        self.lay_out(
            [about, wishes, None],
            [(self.table, 1), self._loadout, (self._deck, 1)],
            self._search,
            self._save,
        )
        self.job.finished.connect(self._show_found)
        self.table.picked.connect(self._show_chosen)
        self.table.opened.connect(self._save_chosen)
        self._show_chosen()

    def _columns(self) -> list[Column[Opponent]]:
        def name(offer: Opponent) -> str:
            count = len(offer.results.engagement.sides[1])
            return offer.design.name if count == 1 else f"{count} × {offer.design.name}"

        unit, whose = self.rules.about.round_word, "She" if len(self._ships) == 1 else "Each"
        return [
            Column("Opponent", name, wide=True),
            Column("From", lambda offer: "library" if self._is_kept(offer) else "generated"),
            Column("Win", lambda offer: str(offer.results.chance(0)), numeric=True),
            Column("Lose", lambda offer: f"{offer.results.chance(1).value:.0%}", numeric=True),
            Column(f"Mean {unit}s", lambda offer: f"{offer.results.mean_rounds:.1f}", numeric=True),
            Column(f"{whose} is sunk", lambda offer: f"{offer.sunk:.1%}", numeric=True),
            Column(f"{whose} strikes", lambda offer: f"{offer.strikes:.1%}", numeric=True),
        ]

    def _is_kept(self, offer: Opponent) -> bool:
        return offer.in_library or offer.design in self._saved

    def _search(self) -> None:
        designs, self._aim = (
            list(library.designs(self._campaign).values()),
            self.wanted.whole() / 100,
        )
        query = FairQuery(
            self._ships, self._aim, self.count.whole(), designs, self.scenario, fresh_seed()
        )
        self.job.start(find_fair, self.rules, query)
        self._show_found([])

    def _show_found(self, offers: list[Opponent]) -> None:
        self.show_findings(offers)
        far = offers and abs(offers[0].results.chance(0).value - self._aim) > NEAR
        self.remark.setText(
            "Nothing comes near. Try more opponents at once, or fewer." if far else ""
        )
        self._show_chosen()

    def _show_chosen(self) -> None:
        offer = self.table.current()
        self._save.setEnabled(offer is not None and not self._is_kept(offer))
        self._loadout.setText(loadout_in_words(self.rules, offer.design) if offer else "")
        if offer:
            self._deck.show_ship(self.rules, offer.design)
        else:
            self._deck.show_nothing()

    def _save_chosen(self) -> None:
        offer = self.table.current()
        if offer and not self._is_kept(offer):
            design_id = library.add_design(self._campaign, offer.design)
            self._saved.add(offer.design)
            self.table.show_rows(self.table.rows, lambda each: each is offer)
            self.remark.setText(f"Saved as {library.designs(self._campaign)[design_id].name}.")
            self._show_chosen()
