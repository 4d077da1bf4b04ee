"""Undo and redo once another program has written, and which edits are merged into one step."""

from dataclasses import replace

import pytest

from designer.campaign import house_rules, library
from designer.campaign.books import calendar
from designer.campaign.books.bookkeeper import keeping_books
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.history import RUN_SECONDS
from designer.model.errors import Refusal
from designer.rules.homebrew import EntryKey
from tests.support.books import enlist, everything, now
from tests.support.files import dump, fleet_names
from tests.support.ships import design, stock

FRIGATE = EntryKey("sail", "hulls", "frigate")


@pytest.fixture
def command(campaign):
    with Campaign.open(campaign.path) as other:
        yield other


def refused(campaign, travel, words):
    before = dump(campaign.path)
    with pytest.raises(Refusal, match=words):
        travel()
    assert dump(campaign.path) == before


def into_the_yard(campaign, days):
    ship = enlist(campaign, stock("Kestrel"))
    with keeping_books(campaign, "dock") as bookkeeper:
        bookkeeper.store(replace(ship, ready_day=bookkeeper.calendar.day + days))
    return ship


def test_an_undo_does_not_overwrite_another_programs_change(campaign, command):
    fleet = fleets.add_fleet(campaign, "Reds")
    fleets.set_fleet_notes(campaign, fleet, "Mine")
    fleets.set_fleet_notes(command, fleet, "Theirs")
    refused(campaign, campaign.undo, "Cannot undo “edit a fleet's notes”.* changed what it touched")
    assert fleets.fleets(campaign)[0].notes == "Theirs"


@pytest.mark.parametrize("freed_by", ["removing", "renaming", "undoing"])
def test_two_fleets_never_come_to_share_a_name(campaign, command, freed_by):
    fleet, travel = fleets.add_fleet(campaign, "Reds"), campaign.undo
    if freed_by == "removing":
        fleets.remove_fleet(campaign, fleet)
    elif freed_by == "renaming":
        fleets.rename_fleet(campaign, fleet, "Blues")
    else:
        campaign.undo()
        travel = campaign.redo
    enlist(command, stock("Kestrel"), fleet="REDS")
    refused(campaign, travel, "another fleet named REDS")


def test_two_rules_never_come_to_share_an_id(campaign, command):
    house_rules.delete_entry(campaign, house_rules.add_entry(campaign, FRIGATE, "Razee"))
    house_rules.add_entry(command, FRIGATE, "Razee")
    refused(campaign, campaign.undo, "another Razee")


@pytest.mark.parametrize("backward", [True, False])
@pytest.mark.parametrize("by", ["advancing", "overruling"])
def test_the_date_does_not_move_under_a_ship_that_came_into_the_yard_since(
    campaign, command, by, backward
):
    if by == "advancing":
        calendar.advance(campaign, 30)
    else:
        calendar.set_date(campaign, calendar.Date(31))
    if not backward:
        campaign.undo()
    ship = into_the_yard(command, 5)
    refused(campaign, campaign.undo if backward else campaign.redo, "gone into the yard")
    assert now(campaign, ship).ready_day - calendar.today(campaign).day == 5


def test_a_change_that_is_not_in_the_way_stops_nothing(campaign, command):
    ship = into_the_yard(campaign, 50)
    calendar.advance(campaign, 30)
    enlist(command, stock("Kestrel"), fleet="Blues")
    after = everything(campaign)
    campaign.undo()
    assert (calendar.today(campaign).day, now(campaign, ship).ready_day) == (1, 51)
    campaign.redo()
    assert everything(campaign) == after


def test_a_refused_step_is_passed_over_and_earlier_ones_can_be_undone(campaign, command):
    fleets.add_fleet(campaign, "Greens")
    fleets.add_fleet(campaign, "Reds")
    enlist(command, stock("Kestrel"), fleet="Reds")
    refused(campaign, campaign.undo, "must stand. Undo goes on with “add Greens”")
    campaign.undo()
    assert fleet_names(campaign.path) == ["Reds"]


def test_an_earlier_step_cannot_bring_back_a_design_without_her_hull(campaign, command):
    key = house_rules.add_entry(campaign, FRIGATE, "Razee")
    library.delete_design(campaign, library.add_design(campaign, replace(design(), hull=key.id)))
    house_rules.delete_entry(campaign, key)
    house_rules.add_entry(command, EntryKey("sail", "hulls", "yawl"), "Razee")
    refused(campaign, campaign.undo, "another Razee")
    house_rules.delete_entry(command, key)
    refused(campaign, campaign.undo, "no hull 'razee'")


@pytest.mark.parametrize(("pause", "left"), [(RUN_SECONDS - 0.1, ""), (RUN_SECONDS + 0.1, "ab")])
def test_edits_of_one_thing_are_one_step_until_a_pause(campaign, pause, left):
    fleet, times = fleets.add_fleet(campaign, "Reds"), [0.0]
    with Campaign.open(campaign.path, clock=lambda: times[-1]) as timed:
        for notes, wait in (("a", 0), ("ab", RUN_SECONDS - 0.1), ("abc", pause)):
            times.append(times[-1] + wait)
            fleets.set_fleet_notes(timed, fleet, notes)
        timed.undo()
        assert fleets.fleets(timed)[0].notes == left
