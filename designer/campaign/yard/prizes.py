"""Taking a captured ship into her captors' fleet: what becomes of her crew, and who mans her."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from designer.campaign.books.bookkeeper import Bookkeeper, Topic, keeping_books
from designer.campaign.campaign import Campaign
from designer.campaign.fleet.fleets import in_words, transfer
from designer.campaign.ship import Ship, Standing
from designer.campaign.totals import hands_aboard
from designer.model.condition import Losses, Service, Track
from designer.model.design import CAPTAIN, Person
from designer.model.errors import Refusal
from designer.model.words import counted, sentence
from designer.rules.company import dismissed
from designer.rules.interface import Ruleset
from designer.rules.naming import track_name
from designer.rules.summary import with_her_figures

#: What may become of those who do not sign on, as the log says it. None of them draws wages.
FATES = ("held as prisoners", "put ashore")


@dataclass(frozen=True)
class Prize:
    """A captured ship, and her captors' orders for her. Hands are counted in boxes of a track."""

    ship: Ship
    signing_on: int = 0
    fate: str = FATES[0]
    #: The ship that sends a prize crew, and how many she sends from each of her tracks.
    sender: Ship | None = None
    sent: Losses = field(default_factory=dict)
    #: Those of her named people who share the crew's fate, and so leave her company.
    leaving: Sequence[Person] = ()


def crew_left(rules: Ruleset, ship: Ship) -> dict[Track, int]:
    """How many are aboard on each of her tracks of hands, those who work the ship first."""
    tracks = rules.upkeep.tracks(ship.design)
    return {t: t.left(ship.losses) for t in tracks if t.service is Service.HIRE and t.size}


def has_captain(rules: Ruleset, ship: Ship) -> bool:
    """Whether she has a captain who is counted apart from her hands."""
    return any(left and track.key == CAPTAIN for track, left in crew_left(rules, ship).items())


def manned(rules: Ruleset, prize: Prize) -> Ship:
    """The prize as she would join the fleet.

    Those who sign on keep their places, and the prize crew takes the first that are empty. Her
    weapons are manned before she has any spare hands or marines.
    """
    ship, crew = prize.ship, crew_left(rules, prize.ship)
    staying, coming = prize.signing_on, sum(prize.sent.values())
    if not 0 <= staying <= sum(crew.values()):
        raise Refusal(f"{ship.name} has only {sum(crew.values()):,} who could sign on.")
    if coming > (room := sum(track.size for track in crew) - staying):
        raise Refusal(f"{ship.name} has room for a prize crew of {room:,}, not {coming:,}.")
    losses = dict(ship.losses)
    sailors = list(crew)[:1]
    for track in sorted(crew, key=lambda each: not (each in sailors or each.mount_id)):
        stay = min(crew[track], staying)
        come = min(track.size - stay, coming)
        staying, coming = staying - stay, coming - come
        losses[track.key] = track.size - stay - come
    design = reduce(dismissed, prize.leaving, ship.design)
    return replace(ship, design=design, standing=Standing.AFLOAT, losses=+Counter(losses))


def take_prizes(campaign: Campaign, prizes: Sequence[Prize], fleet_id: int) -> None:
    """Move captured ships to their captors' fleet, with their damage and their logs."""
    with keeping_books(campaign, "take prizes") as bookkeeper:
        fleet = bookkeeper.fleet(fleet_id)
        bookkeeper.action.name = f"take {in_words([p.ship for p in prizes])} into {fleet.name}"
        for prize in prizes:
            if prize.sender and any(prize.sent.values()):
                _send_prize_crew(bookkeeper, prize, bookkeeper.ship(prize.sender.id), fleet_id)
            elif any(prize.sent.values()):
                raise Refusal(f"Choose the ship that sends a prize crew to {prize.ship.name}.")
            ship = require_captured(bookkeeper.unchanged(prize.ship))
            if ship.fleet_id == fleet_id:
                raise Refusal(f"{ship.name} was lost by {fleet.name}. Choose her captors' fleet.")
            rules = bookkeeper.rules(ship.design)
            taken = replace(manned(rules, prize), fleet_id=fleet_id)
            transfer(bookkeeper, replace(taken, fleet_id=ship.fleet_id), fleet, "Taken as a prize")
            bookkeeper.log(Topic.FLEET, crew_in_words(rules, prize), taken)


def require_captured(ship: Ship) -> Ship:
    if ship.standing is not Standing.CAPTURED:
        state = ship.status if ship.afloat else ship.standing_word
        raise Refusal(f"{ship.name} is {state}. Only a captured ship is a prize.")
    return ship


def crew_in_words(rules: Ruleset, prize: Prize) -> str:
    """What becomes of her crew and who comes aboard, counted in heads."""
    stages = prize.ship, manned(rules, replace(prize, sent={})), manned(rules, prize)
    before, staying, after = (hands_aboard(rules, ship.design, ship.losses) for ship in stages)
    said = [f"{staying:,} signed on"] * (staying > 0)
    said += [f"{before - staying:,} {prize.fate}"] * (before > staying)
    if has_captain(rules, prize.ship):
        said.append(f"her captain {'signed on' if has_captain(rules, stages[1]) else 'taken off'}")
    sent = "No prize crew."
    if prize.sender and after > staying:
        sent = f"A prize crew of {counted(after - staying, 'hand')} from {prize.sender.name}."
    # With their figures, so that the log can bring any of them back.
    names = [with_her_figures(rules, person) for person in prize.leaving]
    named = f" {sentence(prize.fate)} too: {'; '.join(names)}." if names else ""
    return f"Her crew: {', '.join(said) or 'none left'}.{named} {sent}"


def _send_prize_crew(bookkeeper: Bookkeeper, prize: Prize, sender: Ship, fleet_id: int) -> None:
    if not sender.afloat or sender.fleet_id != fleet_id:
        raise Refusal(f"{sender.name} is not afloat in the captors' fleet, so can send nobody.")
    if sender.design.ruleset != prize.ship.design.ruleset:
        raise Refusal(f"The hands of {sender.name} cannot work a ship of another ruleset.")
    rules, losses, said = bookkeeper.rules(sender.design), dict(sender.losses), []
    crew = {track.key: (track, left) for track, left in crew_left(rules, sender).items()}
    for key, count in (+Counter(prize.sent)).items():
        if key not in crew:
            raise Refusal(f"{sender.name} has changed since this was worked out. Start it again.")
        track, left = crew[key]
        name = track_name(rules, sender.design, track)
        if count > left:
            raise Refusal(f"{name}: {sender.name} has only {left:,} left to send.")
        losses[key] = track.size - left + count
        said.append(f"{name} {left:,} → {left - count:,}")
    bookkeeper.store(replace(sender, losses=losses))
    text = f"Sent a prize crew aboard {prize.ship.name}: {'; '.join(said)}."
    bookkeeper.log(Topic.FLEET, text, sender)
