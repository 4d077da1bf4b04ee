"""Naming, posting and moving people, and being asked about them after a fight."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QCheckBox

from designer.campaign.fleet.after_action import Report, outcome
from designer.campaign.ship import Standing
from designer.ui.company.dialog import CompanyDialog
from designer.ui.fleets.after_action_dialog import AfterActionDialog
from tests.campaign.test_company import SAIL, mirelles_ship, posts
from tests.support.books import enlist, log_texts, now
from tests.support.driver import (
    click,
    dialog,
    drag,
    mount,
    new_design,
    pick,
    place_point,
    turn_to,
    type_into,
)
from tests.support.ships import stock


def tag_point(deck, name):
    return next(box for who, box in deck.name_tags().items() if who.name == name).center().toPoint()


def test_a_person_is_named_levelled_and_dragged_between_posts(yard):
    new_design(yard, "Frigate")
    deck, details = yard.editor.deck, yard.editor.details
    mount(yard, "Small ballista", "starboard", 2)
    mount(yard, "Light catapult", "port", 0)
    type_into(details.mount_form.editors["person"].control, "Mirelle")
    type_into(details.mount_form.editors["thac0"].control, "11")
    assert posts(yard.design) == [("Mirelle", "Port 1, light catapult")]
    assert (yard.design.company[0].figures, yard.design.mounts[0].settings) == ({"thac0": 11}, {})

    drag(deck, tag_point(deck, "Mirelle"), deck, place_point(deck, "starboard", 2))
    assert posts(yard.design) == [("Mirelle", "Starboard 1, small ballista")]
    click(details.company, "Add a person")
    type_into(details.company.form.editors["name"].control, "Odo")
    table = details.company.table
    row = table.visualRect(table.model().index(1, 0)).center()
    drag(table.viewport(), row, deck, QPoint(deck.width() - 40, 14))
    drag(deck, tag_point(deck, "Mirelle"), deck, QPoint(30, deck.height() - 30))
    assert posts(yard.design) == [("Mirelle", "No post"), ("Odo", "Captain")]
    yard.campaign.undo()
    assert posts(yard.design)[0] == ("Mirelle", "Starboard 1, small ballista")


def test_a_narrow_company_tab_shows_a_post_in_full(yard):
    new_design(yard, "Frigate")
    details = yard.editor.details
    mount(yard, "Heavy catapult", "starboard", 0)
    type_into(details.mount_form.editors["person"].control, "Bartholomew Finch")
    details.setCurrentWidget(details.company)
    table, editors = details.company.table, details.company.form.editors
    letters = table.fontMetrics()
    table.setFixedWidth(letters.horizontalAdvance("Bartholomew Finch Starboard 1, heavy"))
    QApplication.processEvents()
    assert table.columnWidth(1) > letters.horizontalAdvance("heavy catapult")
    assert table.rowHeight(0) >= 2 * letters.height()
    assert editors["post"].y() > editors["name"].y()


def test_a_fleet_ships_person_gains_a_level_and_moves_in_one_step(yard):
    campaign = yard.campaign
    ship, other = enlist(campaign, mirelles_ship()), enlist(campaign, stock("Kestrel"))
    dialog = CompanyDialog(yard, yard.workspace, ship)
    dialog.open()
    type_into(dialog.panel.form.editors["thac0"].control, "10")
    pick(dialog.mover, "Reds", "Kestrel")
    click(dialog, "Apply")
    assert [(p.name, p.figures) for p in now(campaign, other).design.company] == [
        ("Mirelle", {"thac0": 10})
    ]
    campaign.undo()
    assert (now(campaign, ship), now(campaign, other)) == (ship, other)


def test_the_report_asks_whether_the_lost_hand_was_she(yard):
    ship = enlist(yard.campaign, mirelles_ship())
    dialog = AfterActionDialog(yard, yard.workspace, [ship])
    dialog.open()

    def questions():
        return [box for box in dialog.form.casualties.findChildren(QCheckBox) if box.isVisible()]

    assert not questions()
    type_into(dialog.form.lost["m1.hands"], "1")
    assert [(box.text(), box.isChecked()) for box in questions()] == [("Mirelle was killed", False)]
    questions()[0].click()
    click(dialog, "Apply")
    assert [each.name for each in now(yard.campaign, ship).design.company] == ["Thorgrim"]
    assert "Mirelle was killed" in log_texts(yard.campaign)[0]


def test_a_report_that_comes_filled_in_asks_about_every_ship(yard):
    ships = [enlist(yard.campaign, each) for each in (stock("Kestrel"), mirelles_ship())]
    losses = [{}, {"m1.hands": 1}]
    results = [outcome(SAIL, *each, Standing.AFLOAT) for each in zip(ships, losses, strict=True)]
    dialog = AfterActionDialog(yard, yard.workspace, ships, Report("Off the point", results))
    dialog.open()
    click(dialog, "Apply")
    assert "people of Carrack" in dialog.reason.text()
    assert now(yard.campaign, ships[1]) == ships[1]
    click(dialog, "Apply")
    after = now(yard.campaign, ships[1])
    assert (after.losses, after.design) == (losses[1], ships[1].design)


def test_a_ruleset_whose_people_have_no_figures_has_no_column_for_them(window):
    enlist(window.pages.workspace.campaign, stock("Ajax"))
    turn_to(window, "Fleets")
    pick(window.menuBar(), "Fleet", "Ship", "Company…")
    assert dialog(window).panel.table.isColumnHidden(2)


def test_a_name_hides_neither_a_small_weapon_nor_its_label(yard):
    new_design(yard, "Frigate")
    deck = yard.editor.deck
    mount(yard, "Light catapult", "starboard", 0)
    type_into(yard.editor.details.mount_form.editors["person"].control, "Mirelle")
    deck.setFixedWidth(400)
    (tag,), (named,), (plate,) = deck.name_tags().values(), deck.weapon_names(), deck.plan.plates
    assert not tag.intersects(named.box)
    assert not tag.intersects(deck.view().mapRect(plate.box).adjusted(1, 1, -1, -1))
