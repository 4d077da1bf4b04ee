"""Finding where in the campaign some ships are kept, given only the ships as they would fight."""

from collections.abc import Sequence

from designer.campaign import library
from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick, pick_of
from designer.campaign.fleet import fleets
from designer.campaign.fleet.roster import Roster
from designer.model.condition import Combatant

THE_LIBRARY = "The design library"


def lookalikes(campaign: Campaign, ships: Sequence[Combatant]) -> dict[str, tuple[Pick, ...]]:
    """Their picks, by the name of each fleet that has them all; and the library's, if it does."""
    names, kept = {ship.name for ship in ships}, {}
    for fleet in fleets.fleets(campaign):
        roster = Roster(campaign, fleet.id)
        named = (roster[line] for line, name in enumerate(roster.names()) if name in names)
        kept[fleet.name] = [(ship.combatant, pick_of(ship)) for ship in named if ship.afloat]
    kept[THE_LIBRARY] = [
        (Combatant(design), Pick(library.DESIGNS, design_id, design.name))
        for design_id, design in library.designs(campaign).items()
    ]
    return {place: picks for place, held in kept.items() if (picks := _picks_of(ships, held))}


def _picks_of(ships: Sequence[Combatant], held: list[tuple[Combatant, Pick]]) -> tuple[Pick, ...]:
    picks: list[Pick] = []
    for ship in ships:
        picks += [pick for other, pick in held if other == ship and pick not in picks][:1]
    return tuple(picks) if len(picks) == len(ships) else ()
