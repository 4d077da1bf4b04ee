"""The sample fleets and encounter of a first campaign."""

import tomllib
from collections.abc import Mapping

from sqlmodel import Session

from designer.campaign.books.bookkeeper import Bookkeeper
from designer.campaign.campaign import Action
from designer.campaign.encounters import Pick, Setup, pick_of, stored_setup
from designer.campaign.fleet.fleets import commission
from designer.campaign.money import hundredths
from designer.exchange.stock_designs import stock_designs
from designer.model.engagement import DEFAULT_RUNS
from designer.model.values import NO_VALUES
from designer.paths import RESOURCES
from designer.rules.registry import stock_rulebook
from designer.store.tables import EncounterRow, FleetRow

_HOME_FLEET = "Home Squadron"
#: A battle of fleets takes longer than a duel, and the first should not keep anyone waiting.
_RUNS = DEFAULT_RUNS // 10


def add_sample(session: Session, ruleset: str) -> None:
    sample = tomllib.loads((RESOURCES / "samples.toml").read_text("utf-8"))[ruleset]
    bookkeeper = Bookkeeper(Action(session, "found the campaign"), stock_rulebook())
    designs = {design.name: design for design in stock_designs(ruleset)}

    def launch(fleet: FleetRow, ships: Mapping[str, str]) -> tuple[Pick, ...]:
        return tuple(
            pick_of(commission(bookkeeper, fleet, designs[built], name))
            for name, built in ships.items()
        )

    notes = "A sample fleet. Rename it, add to it or remove it."
    home = bookkeeper.action.add(FleetRow(name=_HOME_FLEET, notes=notes))
    currency = bookkeeper.rulebook[ruleset].about.currency
    bookkeeper.book(home, hundredths(sample["treasury"]), currency, "Opening balance")
    notes = f"A sample enemy. Duel has the encounter “{sample['encounter']}”."
    enemy = bookkeeper.action.add(FleetRow(name=sample["enemy"], notes=notes, pays_wages=False))
    sides = launch(home, sample["home_ships"]), launch(enemy, sample["enemy_ships"])
    setup = stored_setup(session, Setup(sides, NO_VALUES, _RUNS, None))
    session.add(EncounterRow(name=sample["encounter"], setup=setup))
