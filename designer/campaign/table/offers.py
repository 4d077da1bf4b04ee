"""The battles that the Table offers to begin or to reopen, and a first look at each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick, Setup, encounters, engagement_for
from designer.campaign.library import DESIGNS, designs
from designer.campaign.rivals import best_match
from designer.campaign.table.battles import Listed, Sitting, reopening
from designer.campaign.table.report import has_fleet_ships
from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.model.pictures import Chart, ShipState
from designer.model.tactics import AS_ORDERED
from designer.model.values import NO_VALUES
from designer.model.words import counted
from designer.rules.interface import Ruleset
from designer.sim.batch import fresh_seed
from designer.sim.checks import rules_for
from designer.sim.progress import Progress, part_of
from designer.sim.stepping import SteppedBattle

BEGIN, RESUME, REPORT, REPLAY = "Begin", "Resume", "Report", "Replay"


@dataclass(frozen=True)
class Encounter:
    name: str
    setup: Setup


@dataclass(frozen=True)
class Rivals:
    """A duel between two designs of a ruleset, which are picked when it is looked at."""

    ruleset: str
    #: One of them, if she is of that ruleset and has a match.
    favourite: int | None


Offer = Listed | Encounter | Rivals


@dataclass(frozen=True)
class Look:
    """How a battle stands, or how it would open."""

    rules: Ruleset
    engagement: Engagement
    chart: Chart
    states: list[ShipState]
    title: str
    remark: str
    verb: str
    #: For one that is yet to begin. Its seed gives this very opening.
    setup: Setup | None = None


def offers(campaign: Campaign, stored: list[Listed], favourite: int | None) -> list[Offer]:
    """Battles that are under way, encounters, a duel in each ruleset, and battles that are over."""
    armed = [each.ruleset for each in designs(campaign).values() if each.mounts]
    return [
        *(each for each in stored if each.is_under_way),
        *(Encounter(*each) for each in encounters(campaign).values()),
        *(Rivals(each, favourite) for each in campaign.rulebook if armed.count(each) > 1),
        *(each for each in stored if not each.is_under_way),
    ]


def look_at(campaign: Campaign, offer: Offer) -> Iterator[Progress[Look]]:
    """Read the campaign now. The work of looking may then be done in any thread."""
    if isinstance(offer, Listed):
        return _as_it_stands(reopening(campaign, offer.id), offer)
    if isinstance(offer, Rivals):
        return _as_a_duel_opens(campaign.rulebook[offer.ruleset], designs(campaign), offer)
    engagement = engagement_for(campaign, offer.setup)
    rules = rules_for(campaign.rulebook, engagement)
    return _as_it_opens(rules, engagement, offer.setup, offer.name)


def _as_it_stands(opening: Iterator[Progress[Sitting]], listed: Listed) -> Iterator[Progress[Look]]:
    sitting = yield from part_of(opening, 0, 1)
    assert sitting
    game = sitting.game
    word = game.rules.about.round_word
    if listed.is_under_way:
        verb, remark = RESUME, f"{word} {game.round}" if game.round else "being set out"
    else:
        if game.journal.redo_point():
            game.go_to(len(game.journal.moments) - 1)
        verb = REPORT if has_fleet_ships(sitting) and not listed.applied else REPLAY
        remark = f"{game.verdict} in {counted(game.round, word)}"
    chart, remark = game.rules.combat.chart(game.board.battle), f"Day {listed.day:,} · {remark}"
    yield Progress(
        1, Look(game.rules, game.engagement, chart, game.ship_states(), listed.name, remark, verb)
    )


def _as_it_opens(
    rules: Ruleset, engagement: Engagement, setup: Setup, title: str
) -> Iterator[Progress[Look]]:
    seed = fresh_seed() if setup.seed is None else setup.seed
    opening = SteppedBattle(rules, engagement, rules.combat.prepare(engagement))
    opening.begin((((AS_ORDERED, 1),), ((AS_ORDERED, 1),)), seed, 0)
    chart = rules.combat.chart(opening.battle)
    states = rules.combat.states(engagement, opening.battle)
    a, b = map(len, setup.sides)
    remark = f"{rules.about.name} · {'a duel' if a == b == 1 else f'{a} against {b}'}"
    # A design may have the name of a fleet's ship, whose damage this battle would not see.
    if all(pick.table == DESIGNS for side in setup.sides for pick in side):
        remark += " · library designs"
    setup = replace(setup, seed=seed)
    yield Progress(1, Look(rules, engagement, chart, states, title, remark, BEGIN, setup))


def _as_a_duel_opens(
    rules: Ruleset, library: Mapping[int, Design], rivals: Rivals
) -> Iterator[Progress[Look]]:
    if not (pair := best_match(rules, library, rivals.favourite)):
        raise Refusal("It needs two legal, armed designs.")
    a, b = (Pick(DESIGNS, each, library[each].name) for each in pair)
    engagement = Engagement.duel(Combatant(library[a.id]), Combatant(library[b.id]))
    setup = Setup(((a,), (b,)), NO_VALUES, 1, None)
    yield from _as_it_opens(rules, engagement, setup, f"{a.name} against {b.name}")
