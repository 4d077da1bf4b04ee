"""A new campaign in each ruleset, its sample, and what its views open on."""

import pytest

from designer.campaign import encounters, library
from designer.campaign.campaign import Campaign
from designer.campaign.create import create_campaign
from designer.campaign.fleet import fleets
from designer.campaign.rivals import dearest, showpiece, with_rivals
from designer.exchange.stock_designs import stock_designs
from designer.model.design import Design
from designer.rules.registry import RULESETS, stock_rulebook
from designer.sim.checks import rules_for


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_campaign_keeps_its_ruleset_and_has_an_encounter_ready(tmp_path, ruleset):
    create_campaign(tmp_path / "new.hardpoint", ruleset, with_sample=True).close()
    with Campaign.open(tmp_path / "new.hardpoint") as campaign:
        assert campaign.ruleset == library.designs(campaign)[showpiece(campaign)].ruleset == ruleset
        assert set(campaign.rulebook) == set(RULESETS)
        ((_, setup),) = encounters.encounters(campaign).values()
        engagement = encounters.engagement_for(campaign, setup)
        assert rules_for(campaign.rulebook, engagement).about.id == ruleset
        assert [[pick.id for pick in side] for side in setup.sides] == [
            [ship.id for ship in fleets.ships(campaign, fleet.id)]
            for fleet in fleets.fleets(campaign)
        ]


def test_a_campaign_opens_on_a_ship_that_has_a_rival(campaign):
    assert library.designs(campaign)[dearest(campaign, "sky")].name == "Long Goodbye"


def test_rivals_are_the_nearest_in_cost_that_can_fight(campaign):
    ids = {design.name: each for each, design in library.designs(campaign).items()}
    bare = library.add_design(campaign, Design("Bare", "sail", "frigate"))

    def names(design_id):
        return [design.name for design in with_rivals(campaign, design_id, 2).values()]

    assert names(ids["Gadfly"]) == ["Gadfly", "Kestrel"]
    assert sorted(names(bare)) == ["Hedgehog", "Resolute"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_stock_designs_are_within_their_gauges_and_share_their_headings(ruleset):
    rules = stock_rulebook()[ruleset]
    headings = list(
        rules.fitting.telling_figures(Design("Bare", ruleset, rules.about.default_hull))
    )
    assert list(rules.fitting.meanings) == headings
    for design in stock_designs(ruleset):
        gauges = rules.fitting.gauges(design)
        assert any(gauge.used for gauge in gauges)
        assert all(gauge.used <= gauge.room for gauge in gauges), design.name
        assert list(rules.fitting.telling_figures(design)) == headings
