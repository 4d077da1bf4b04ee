import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from designer.campaign.books import ledger
from designer.rules.homebrew import EntryKey
from designer.ui.kit.forms.number_box import NumberBox
from tests.support.books import enlist, hurt, now
from tests.support.driver import (
    click,
    click_row,
    dialog,
    dismiss,
    named,
    pick,
    press,
    turn_to,
    type_into,
)
from tests.support.ships import stock

pytestmark = pytest.mark.opens_on("Fleets")


@pytest.fixture(autouse=True)
def speak():
    usual = QLocale()
    QLocale.setDefault(QLocale("en_GB"))
    yield lambda name: QLocale.setDefault(QLocale(name))
    QLocale.setDefault(usual)


@pytest.fixture
def campaign(window):
    return window.files.campaign


@pytest.fixture
def ship(window, campaign):
    ship = hurt(campaign, enlist(campaign, stock("Resolute")), {"hull": 3})
    turn_to(window, "Fleets")
    return ship


def ask_income(window):
    view = turn_to(window, "Fleets")
    view.tabs.setCurrentWidget(view.ledger)
    click(view, "Income…")
    form = dialog(window)
    type_into(named(form, "What it is for"), "Cargo", enter=False)
    return form, named(form, "Amount", NumberBox)


@pytest.mark.parametrize(
    ("locale", "text"), [("en_GB", "12,500"), ("de_DE", "12.500"), ("de_DE", "12,500 gp")]
)
def test_income_is_booked_as_it_was_meant(window, campaign, ship, speak, locale, text):
    speak(locale)
    type_into(ask_income(window)[1], text)
    assert ledger.treasury(campaign, ship.fleet_id) == {"gp": 1_250_000}


def test_a_pasted_sum_is_read(window, campaign, ship):
    form, amount = ask_income(window)
    QApplication.clipboard().setText("25,000.50 gp\n")
    amount.selectAll()
    press(amount, "Ctrl+V")
    click(form, "Enter")
    assert ledger.treasury(campaign, ship.fleet_id) == {"gp": 2_500_050}


@pytest.mark.parametrize(
    ("text", "reason"), [("12,500", "ambiguous"), ("5 GBP", "no unit"), ("-5", "outside")]
)
def test_a_dialog_keeps_a_bad_number_and_says_why(window, campaign, ship, speak, text, reason):
    speak("de_DE")
    form, amount = ask_income(window)
    amount.setValue(7)
    type_into(amount, text, enter=False)
    QTest.keyClick(amount, Qt.Key.Key_Tab)
    click(form, "Enter")
    assert reason in form.reason.text()
    assert (amount.text(), ledger.treasury(campaign, ship.fleet_id)) == (text, {})
    type_into(amount, "12,5")
    assert ledger.treasury(campaign, ship.fleet_id) == {"gp": 1250}


def test_an_overruled_price_is_paid_in_full(window, campaign, ship):
    pick(window.menuBar(), "Fleet", "Yard", "Repair…")
    form = dialog(window)
    click(form, "Overrule")
    type_into(named(form, "Cost", NumberBox), "45k")
    assert "no unit" in form.reason.text()
    type_into(named(form, "Cost", NumberBox), "45,000")
    assert ledger.treasury(campaign, ship.fleet_id) == {"gp": -4_500_000}


def test_too_many_losses_are_not_cut_to_their_first_digit(window, campaign, ship):
    pick(window.menuBar(), "Fleet", "After action…")
    form = dialog(window)
    hull = named(form, "Hull", NumberBox)
    type_into(hull, "40")
    click(form, "Apply")
    assert form.reason.text() == "Hull: '40' is outside the range 0 to 15."
    type_into(hull, "4 of 15")
    click(form, "Apply")
    assert now(campaign, ship).losses == {"hull": 4}


def test_a_box_that_stores_at_once_goes_back_and_says_so(window, yard):
    click_row(yard.library.table, "Resolute")
    before, box = yard.design, yard.editor.details.mount_form.editors["thac0"].control
    shown = box.text()
    type_into(box, "150")
    assert "'150' is outside the range" in dismiss(window)
    assert (yard.design, box.text()) == (before, shown)


def test_a_scenario_is_not_used_with_a_bad_number(window, yard):
    click(yard, "Scenario…")
    form = dialog(window)
    type_into(next(box for box in form.findChildren(NumberBox) if box.isVisible()), "lots")
    assert form.isVisible()
    assert "'lots' is not a number" in form.reason.text()


@pytest.mark.parametrize(("locale", "text"), [("en_GB", "12,500 gp"), ("de_DE", "12.500")])
def test_the_rules_view_reads_the_same(window, campaign, speak, locale, text):
    speak(locale)
    view, key = turn_to(window, "Rules"), EntryKey("sail", "weapons", "heavy-catapult")
    view.turn_to(key)
    type_into(named(view.editor, "Price", QLineEdit), text)
    assert key.find(campaign.rulebook).values["price"] == 12_500


def test_escape_gives_up_what_is_half_typed(window):
    yard = turn_to(window, "Shipyard")
    click_row(yard.library.table, "Resolute")
    before, editor = yard.design, yard.editor
    editor.details.setCurrentIndex(1)
    mixed, shared = (named(editor.details.all_form, each, NumberBox) for each in ("Crew", "Shots"))
    assert mixed.is_blank
    for box in (editor.name, mixed, shared):
        shown = box.text()
        for text in ("3", "lots"):
            type_into(box, text, enter=False)
            QTest.keyClick(box, Qt.Key.Key_Escape)
            QTest.keyClick(box, Qt.Key.Key_Return)
            assert (box.text(), yard.design) == (shown, before)


def test_a_seed_is_read_whole_or_refused(window):
    panel = turn_to(window, "Duel").panel
    for text, seed in (("9" * 18, 10**18 - 1), ("", None), ("12,500 ", 12_500)):
        type_into(panel.seed, text)
        if not text:
            press(panel.seed, "Backspace")
        assert panel.setup.seed == seed
    type_into(panel.seed, "12.5")
    assert "not a whole number" in dismiss(window)
    assert panel.setup.seed == 12_500
