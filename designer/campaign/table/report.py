"""The after-action report of a battle played at the table."""

from designer.campaign.fleet.after_action import Report, enemies_of, outcome, standing_after
from designer.campaign.fleet.fleets import find_ship
from designer.campaign.ship import Ship, Standing
from designer.campaign.table.battles import Sitting
from designer.model.condition import Combatant, Losses
from designer.model.errors import Refusal
from designer.model.words import counted


def table_report(sitting: Sitting) -> tuple[Report, list[str]]:
    """The report, and a sentence on each way in which the campaign has moved on since the start.

    A ship that has changed meanwhile takes this battle's losses on top of her present condition.
    """
    campaign, game = sitting.campaign, sitting.game
    if not game.is_over:
        raise Refusal("The battle is not over. Play on, or end it from Rulings.")
    if sitting.is_applied:
        raise Refusal("This battle has already been applied.")
    rules, outcomes, clashes = campaign.rulebook[game.rules.about.id], [], []
    if rules.catalogue != game.rules.catalogue:
        clashes.append("The rules have changed since it began. It was played by the earlier ones.")
    enemies = {}
    winner = game.state["position"]["standing"]["winner"]
    ships = zip(game.state["ships"], game.engagement.ships, game.ship_states(), strict=True)
    for entrant, start, end in ships:
        if entrant["ship_id"] is None:
            continue
        ship = find_ship(campaign, entrant["ship_id"])
        if not (ship and ship.afloat):
            now = ship.standing_word if ship else "no longer in the campaign"
            clashes.append(f"{start.name} is {now}, so she is left out.")
            continue
        clashes += _clashes(ship, start)
        losses = _added(ship.losses, start.losses, end.losses)
        standing = standing_after(end.fate)
        if standing is Standing.CAPTURED and entrant["side"] == winner:
            clashes.append(
                f"{ship.name} is marked captured, though her side won and might retake her."
            )
        outcomes.append(outcome(rules, ship, losses, standing))
        enemies[ship.id] = enemies_of(game.engagement, entrant["side"])
    if not outcomes:
        raise Refusal(" ".join(("No ship of a fleet is there to take this result.", *clashes)))
    length = counted(game.round, rules.about.round_word)
    summary = f"{game.verdict} in {length}, played at the table."
    return Report(sitting.name, outcomes, sitting.key, summary, enemies), clashes


def has_fleet_ships(sitting: Sitting) -> bool:
    return any(each["ship_id"] is not None for each in sitting.game.state["ships"])


def _clashes(ship: Ship, start: Combatant) -> list[str]:
    now, then, said = ship.design, start.design, []
    if (now.mounts, now.settings, now.company) != (then.mounts, then.settings, then.company):
        said.append(f"{ship.name} has been refitted since. Only what she still carries is harmed.")
    if ship.losses != start.losses:
        said.append(f"{ship.name}'s condition has changed since. These losses are added to it.")
    return said


def _added(present: Losses, start: Losses, end: Losses) -> Losses:
    keys = {*present, *start, *end}
    return {key: present.get(key, 0) + end.get(key, 0) - start.get(key, 0) for key in keys}
