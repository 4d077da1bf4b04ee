"""Starting a new campaign."""

from pathlib import Path

from sqlalchemy import Connection
from sqlmodel import Session

from designer.campaign.books.bookkeeper import Bookkeeper
from designer.campaign.campaign import Action, Campaign
from designer.campaign.fleet.fleets import commission
from designer.campaign.money import hundredths
from designer.campaign.rulebook import catalogues
from designer.exchange.stock_designs import stock_designs
from designer.model.errors import Refusal
from designer.rules.homebrew import entries_in
from designer.rules.registry import DEFAULT_RULESET, stock_rulebook
from designer.store.opening import create_file
from designer.store.packing import pack_design
from designer.store.tables import DesignRow, FleetRow

SAMPLE_FLEET = "Home Squadron"
#: A name for each sample ship, with the stock design that she is built to.
_SAMPLE_SHIPS = {"Perseverance": "Resolute", "Grey Gull": "Sea Wolf", "Swift": "Kestrel"}
_SAMPLE_TREASURY = 25_000


def create_campaign(path: Path, *, with_sample: bool = False) -> Campaign:
    """Make a new campaign file.

    It has its own copy of the rules, and the stock designs in its library.
    """

    def furnish(connection: Connection) -> None:
        with Session(connection) as session:
            catalogues.store(session, entries_in(stock_rulebook()))
            session.add_all(DesignRow(design=pack_design(design)) for design in stock_designs())
            if with_sample:
                _add_sample_fleet(session)
            session.flush()

    create_file(path, furnish)
    return Campaign.open(path)


def open_or_create(path: Path, *, with_sample: bool = False) -> Campaign:
    if not path.exists():
        try:
            return create_campaign(path, with_sample=with_sample)
        except Refusal:
            # Another command may have made it in the meantime, which serves as well.
            if not path.exists():
                raise
    return Campaign.open(path)


def _add_sample_fleet(session: Session) -> None:
    bookkeeper = Bookkeeper(Action(session, "found the campaign"), stock_rulebook())
    notes = "A sample fleet. Rename it, add to it or remove it."
    fleet = bookkeeper.action.add(FleetRow(name=SAMPLE_FLEET, notes=notes))
    currency = bookkeeper.rulebook[DEFAULT_RULESET].about.currency
    bookkeeper.book(fleet, hundredths(_SAMPLE_TREASURY), currency, "Opening balance")
    designs = {design.name: design for design in stock_designs(DEFAULT_RULESET)}
    for name, built in _SAMPLE_SHIPS.items():
        commission(bookkeeper, fleet, designs[built], name)
