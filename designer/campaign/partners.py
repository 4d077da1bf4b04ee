"""The sparring partners that a campaign remembers, each by its subject: see `SparringRow`."""

from collections.abc import Mapping

from sqlmodel import func, select

from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick
from designer.store.tables import DesignRow, SparringRow

_REMEMBER = """
    INSERT OR REPLACE INTO sparring (subject, partner_table, partner_id, partner_name)
    VALUES (?, ?, ?, ?)
"""


def remembered(campaign: Campaign) -> dict[str, Pick]:
    with campaign.reading() as session:
        return {
            row.subject: Pick(row.partner_table, row.partner_id, row.partner_name)
            for row in session.exec(select(SparringRow))
        }


def remember(campaign: Campaign, picks: Mapping[str, Pick]) -> None:
    """Store a choice of sparring partner.

    Undo does not see this, so an edit can be taken back against the partner that showed it.
    """
    rows = [(subject, pick.table, pick.id, pick.name) for subject, pick in picks.items()]
    with campaign.action("remember a sparring partner") as action:
        action.session.connection().exec_driver_sql(_REMEMBER, rows)


def newest_design(campaign: Campaign) -> int:
    """The highest id in the library. Any design that is added later has a higher id."""
    with campaign.reading() as session:
        return session.exec(select(func.max(DesignRow.id))).one() or 0
