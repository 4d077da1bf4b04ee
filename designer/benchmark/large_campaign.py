"""A campaign of 5,000 ships and 100,000 log entries, with the Fleets view on show."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from designer.benchmark.measurement import LONGEST_STALL, Measurement, seconds
from designer.campaign.books import calendar, ledger, log
from designer.campaign.bulk_sample import build_large_campaign
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import after_action, fleets
from designer.campaign.ship import Standing
from designer.campaign.yard import repairs
from designer.model.condition import HULL, Service
from designer.ui.fleets.ship_table import ShipTable
from designer.ui.fleets.view import FleetsView
from designer.ui.preferences import Preferences
from designer.ui.shell.main_window import MainWindow

SHIPS, LOG_ENTRIES = 5000, 100_000
_REPEATS = 5


def measure(scratch: Path) -> Iterator[Measurement]:
    preferences = Preferences()
    page = preferences.text("page")
    for fleet_count, shape in ((1, "in one fleet"), (250, "in 250 fleets")):
        path = scratch / f"large-{fleet_count}.hardpoint"
        build_large_campaign(path, fleet_count, SHIPS, LOG_ENTRIES)
        preferences.keep("page", "Fleets")
        yield from _measure_window(path, f"{SHIPS:,} ships {shape}")
    preferences.keep("page", page)


def _measure_window(path: Path, what: str) -> Iterator[Measurement]:
    windows: list[MainWindow] = []

    def open_window() -> None:
        windows.append(MainWindow(path))
        windows[0].resize(1280, 720)
        windows[0].show()

    yield Measurement(f"{what}: open", _until_drawn(open_window), "s", at_most=1)
    window = windows[0]
    try:
        assert window.files.campaign
        times: dict[str, list[float]] = {}
        view = window.findChild(FleetsView)
        assert isinstance(view, FleetsView)
        for turn, page in enumerate(list(range(view.tabs.count())) * _REPEATS):
            for name, action in _actions(window.files.campaign, turn):
                view.tabs.setCurrentIndex(page)
                QApplication.processEvents()
                taken = 1000 * _until_drawn(action)
                times.setdefault(f"{name}, on {view.tabs.tabText(page)}", []).append(taken)
        medians = {name: statistics.median(each) for name, each in times.items()}
        slowest = max(medians, key=lambda name: medians[name])
        yield Measurement(
            f"{what}: median action", statistics.median(medians.values()), "ms", LONGEST_STALL
        )
        yield Measurement(
            f"{what}: slowest action ({slowest})", medians[slowest], "ms", LONGEST_STALL
        )
        view.tabs.setCurrentIndex(0)
        yield Measurement(f"{what}: slowest sort", _slowest_sort(view), "ms", LONGEST_STALL)
        campaign = window.files.campaign
        removal = partial(fleets.remove_fleet, campaign, fleets.fleets(campaign)[0].id)
        taken = 1000 * max(_until_drawn(removal), _until_drawn(campaign.undo))
        yield Measurement(f"{what}: removing a fleet, or undoing that", taken, "ms", LONGEST_STALL)
    finally:
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _slowest_sort(view: FleetsView) -> float:
    """The median time to sort the ships by the slowest heading, in milliseconds."""
    table = view.findChild(ShipTable)
    assert isinstance(table, ShipTable)
    header = table.horizontalHeader()
    QApplication.processEvents()
    times: list[list[float]] = [[] for _ in range(header.count())]
    for turn in range(_REPEATS):
        for column, taken in enumerate(times):
            sort = partial(header.setSortIndicator, column, Qt.SortOrder(turn % 2))
            taken.append(1000 * _until_drawn(sort))
    return max(map(statistics.median, times))


def _until_drawn(run: Callable[[], object]) -> float:
    return seconds(run) + seconds(QApplication.processEvents)


def _actions(campaign: Campaign, turn: int) -> Iterator[tuple[str, Callable[[], object]]]:
    """The actions to time, on the fleet on show. Each is made ready after the last has run."""
    fleet, ship = fleets.fleets(campaign)[0], fleets.find_ship(campaign, turn + 1)
    assert ship
    rules = campaign.rulebook[ship.design.ruleset]
    hurt = after_action.outcome(rules, ship, {HULL: 1}, Standing.AFLOAT)
    report = after_action.Report("A skirmish", [hurt])
    yield "after action", partial(after_action.apply_report, campaign, report)
    repair = repairs.order(rules, hurt.after, Service.REPAIR)
    yield "repair", partial(repairs.place_orders, campaign, [repair])
    yield "advance", partial(calendar.advance, campaign, 7)
    yield "undo an advance", campaign.undo
    yield "redo an advance", campaign.redo
    yield "rename", partial(fleets.rename_ship, campaign, ship.id, f"Renamed {turn}")
    yield "undo a rename", campaign.undo
    yield "income", partial(ledger.enter, campaign, fleet.id, 100, rules.about.currency, "Cargo")
    yield "log entry", partial(log.write_note, campaign, log.Scope(fleet.id), "A quiet day.")
    yield "add a ship", partial(fleets.add_ships, campaign, fleet.name, [("New", ship.design)])
