"""Starting a new campaign."""

from pathlib import Path

from sqlalchemy import Connection
from sqlmodel import Session

from designer.campaign.campaign import Campaign
from designer.campaign.rulebook import catalogues
from designer.campaign.sample import add_sample
from designer.exchange.stock_designs import stock_designs
from designer.model.errors import Refusal
from designer.rules.homebrew import entries_in
from designer.rules.registry import DEFAULT_RULESET, stock_rulebook
from designer.store.opening import create_file
from designer.store.packing import pack_design
from designer.store.tables import DesignRow


def create_campaign(
    path: Path, ruleset: str = DEFAULT_RULESET, *, with_sample: bool = False
) -> Campaign:
    """Make a new campaign file.

    It has its own copy of the rules, and the stock designs in its library. The rules of
    `ruleset` are stored before the others, which is what makes it the campaign's own.
    """
    rulebook = {ruleset: stock_rulebook()[ruleset], **stock_rulebook()}

    def furnish(connection: Connection) -> None:
        with Session(connection) as session:
            catalogues.store(session, entries_in(rulebook))
            session.add_all(DesignRow(design=pack_design(design)) for design in stock_designs())
            if with_sample:
                add_sample(session, ruleset)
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
