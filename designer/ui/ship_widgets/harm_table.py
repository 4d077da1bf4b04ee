"""The designs and ships that a change of rules would make illegal."""

from collections.abc import Sequence

from designer.campaign.rulebook.consequences import Harm
from designer.ui.kit.tables.busy_table import BusyTable
from designer.ui.kit.tables.table import Column, Table


def harm_table() -> Table[Harm]:
    columns = [
        Column[Harm]("Design or ship", lambda harm: harm.name),
        Column[Harm]("In", lambda harm: harm.place),
        Column[Harm]("Why", lambda harm: harm.reason, wide=True),
    ]
    return BusyTable("Designs and ships that this makes illegal", columns)


def harm_in_words(harm: Sequence[Harm]) -> str:
    what = "1 design or ship" if len(harm) == 1 else f"{len(harm):,} designs and ships"
    return f"⚠ This would make {what} illegal or unfit to fight. Nothing is taken off them."
