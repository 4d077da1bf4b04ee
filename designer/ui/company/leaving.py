"""The question of where a ship's named people go when she is sold or removed."""

from collections.abc import Collection

from PySide6.QtWidgets import QWidget

from designer.campaign.campaign import Campaign
from designer.campaign.fleet.roster import Roster
from designer.campaign.ship import Ship
from designer.model.words import names_in_words
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.layout import column
from designer.ui.kit.text import label, shortened

_LEAVING = (
    "⚠ Only the log will keep the names and figures. To keep the people, cancel, and move them "
    "with Company… to any ship of their ruleset."
)


class WhereTheyGo(QWidget):
    """Offers the fleet's ships that stay, the first of them by default."""

    def __init__(self, campaign: Campaign, ship: Ship, going: Collection[int]) -> None:
        super().__init__()
        self.choice = ChoiceBox(f"Where the people of {ship.name} go")
        for ship_id, name in Roster(campaign, ship.fleet_id).afloat_names(ship).items():
            if ship_id not in going:
                self.choice.addItem(f"Aboard {shortened(name, 48)}", ship_id)
        self.choice.addItem("Out of the campaign", None)
        names = names_in_words(person.name for person in ship.design.company)
        question = label(f"What becomes of {names}, of {ship.name}?", wrap=True)
        self._warning = label(_LEAVING, "caution", wrap=True)
        self.setLayout(column(question, self.choice, self._warning))
        self.choice.currentIndexChanged.connect(self._warn)
        self._warn()

    @property
    def ship_id(self) -> int | None:
        chosen: int | None = self.choice.currentData()
        return chosen

    def _warn(self) -> None:
        self._warning.setVisible(self.ship_id is None)


def questions_for(campaign: Campaign, ships: Collection[Ship]) -> dict[int, WhereTheyGo]:
    """One for each of these departing ships that has named people, by her id."""
    going = {ship.id for ship in ships}
    return {s.id: WhereTheyGo(campaign, s, going) for s in ships if s.design.company}


def answers(questions: dict[int, WhereTheyGo]) -> dict[int, int]:
    """The ship that each departing ship's people join, where they join one."""
    return {own: each.ship_id for own, each in questions.items() if each.ship_id is not None}
