"""What can be printed: some ships or their decks, a fleet or an encounter."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from designer.drawing.sheets.cover_pages import reference_pages, roster_pages
from designer.drawing.sheets.deck_pages import deck_pages
from designer.drawing.sheets.pages import Page, Paper
from designer.drawing.sheets.setup_pages import setup_pages
from designer.drawing.sheets.ship_sheet import ship_pages
from designer.drawing.sheets.tactics_page import tactics_pages
from designer.exchange.record import EncounterRecord, FleetRecord, Printable, Ships
from designer.model.errors import Refusal
from designer.rules.summary import is_legal
from designer.sim.plan_grid import PlanGrid
from designer.sim.progress import Progress


@dataclass(frozen=True)
class Printout:
    """Something to print. Making one costs nothing: the work is done as it is laid out."""

    title: str
    parts: tuple[Callable[[Paper], list[Page]], ...]
    #: An encounter on which advice can be given. Whoever prints it has the battles fought.
    to_advise_on: EncounterRecord | None = None

    def with_advice(self, plans: PlanGrid) -> "Printout":
        assert self.to_advise_on
        page = partial(tactics_pages, self.to_advise_on, plans)
        return replace(self, parts=(*self.parts, page), to_advise_on=None)

    def lay_out(self, paper: Paper) -> Iterator[Progress[list[Page]]]:
        pages: list[Page] = []
        for done, part in enumerate(self.parts):
            yield Progress(done / len(self.parts), text="Laying out the sheets…")
            pages += part(paper)
        yield Progress(1, pages)


def printout_of(subject: Printable) -> Printout:
    if isinstance(subject, FleetRecord):
        return _fleet(subject)
    return _encounter(subject) if isinstance(subject, EncounterRecord) else _ships(subject)


def decks_printout(ships: Ships) -> Printout:
    title = f"{ships[0].name}'s deck" if len(ships) == 1 else "Decks"
    return Printout(title, tuple(partial(deck_pages, ship) for ship in ships))


def _ships(ships: Ships) -> Printout:
    title = ships[0].name if len(ships) == 1 else "Record sheets"
    return Printout(title, tuple(partial(ship_pages, ship) for ship in ships))


def _fleet(fleet: FleetRecord) -> Printout:
    if not fleet.ships:
        raise Refusal(f"{fleet.name} has no ships to print.")
    sheets = (
        partial(ship_pages, ship, corner=f"{fleet.name}\nNo. {number}")
        for number, ship in enumerate(fleet.ships, 1)
    )
    return Printout(fleet.name, (partial(roster_pages, fleet), *sheets))


def _encounter(encounter: EncounterRecord) -> Printout:
    title = encounter.name
    sheets = (
        partial(ship_pages, ship, corner=f"{title}\nSide {'AB'[ship.side]}")
        for ship in encounter.ships
    )
    legal = all(is_legal(encounter.rules, ship.design) for ship in encounter.engagement.ships)
    parts = (partial(reference_pages, encounter), partial(setup_pages, encounter), *sheets)
    return Printout(title, parts, encounter if legal else None)
