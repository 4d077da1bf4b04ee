"""Putting an installed copy through its main jobs, in a real window on a scratch campaign."""

import sys
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QMessageBox

from designer.campaign import library
from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick, Setup
from designer.campaign.fleet import fleets
from designer.campaign.table.battles import open_sitting
from designer.drawing.sheets.pages import PAPERS
from designer.drawing.sheets.pdf import write_pdf
from designer.drawing.sheets.printout import printout_of
from designer.exchange.record import ShipRecord
from designer.exchange.stock_designs import stock_designs
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.model.words import counted
from designer.rules.battle.dice import Throw
from designer.rules.registry import RULESETS
from designer.rules.summary import is_legal
from designer.sim.progress import finish
from designer.store.backup_folder import backups_of
from designer.store.restoring import check_backup
from designer.ui.application import make_application
from designer.ui.duel.view import DuelView
from designer.ui.kit.jobs import worker
from designer.ui.kit.objects import descendants
from designer.ui.manual.window import ManualWindow
from designer.ui.printing.offscreen import start_offscreen
from designer.ui.shell.main_window import MainWindow
from designer.ui.shell.pages import PAGES
from designer.ui.table.view import TableView

DUELS = 1000
TABLE_ROUNDS = 3
#: Long enough for a first compilation on a slow, busy machine.
_PATIENCE_SECONDS = 600


def run_checks(scratch: Path) -> Iterator[tuple[str, str]]:
    """The name of each check and what it found. The first to fail is a refusal."""
    qInstallMessageHandler(_pass_on)
    make_application()
    # Qt hands a fault in a slot to the hook and carries on, so the check would pass regardless.
    faults: list[BaseException] = []
    sys.excepthook = lambda _kind, error, _trace: faults.append(error)
    trial = _Trial(scratch)
    try:
        for name, check in trial.checks().items():
            try:
                finding = check()
            except Exception as error:
                faults.append(error)
            if faults:
                details = "".join(traceback.format_exception_only(faults[0])).strip()
                raise Refusal(f"The self-test failed at “{name}”. {details}")
            yield name, finding
    finally:
        trial.end()
        sys.excepthook = sys.__excepthook__


def _pass_on(_kind: object, _context: object, message: str) -> None:
    """Pass on all of Qt's messages but the offscreen platform's remarks on what it cannot do."""
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


def _let_the_window_work() -> None:
    """Run a real event loop briefly.

    Under `processEvents`, PySide crashes on a fault in painting.
    """
    loop = QEventLoop()
    QTimer.singleShot(50, loop.quit)
    loop.exec()


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


def _wait_while(busy: Callable[[], bool], otherwise: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while busy():
        _expect(time.monotonic() < deadline, otherwise)
        _let_the_window_work()


class _Trial:
    def __init__(self, scratch: Path) -> None:
        self._scratch, self._path = scratch, scratch / "Self-test.hardpoint"
        self._window: MainWindow | None = None

    def checks(self) -> dict[str, Callable[[], str]]:
        duels = {each.about.name: partial(self._duel, key) for key, each in RULESETS.items()}
        last = {
            "Table": self._table,
            "Sheet": self._sheet,
            "Manual": self._manual,
            "Storage": self._store,
        }
        return {"Window": self._open, **duels, **last}

    def end(self) -> None:
        if self._window:
            self._window.close()
        worker().stop()

    @property
    def _campaign(self) -> Campaign:
        assert self._window and self._window.files.campaign
        return self._window.files.campaign

    def _open(self) -> str:
        window = self._window = MainWindow(self._path)
        if window.pages:
            window.pages.workspace.suggests_fights = False
        window.show()
        for complaint in descendants(window, QMessageBox):
            raise Refusal(complaint.text())
        _expect(not window.windowIcon().pixmap(32).isNull(), "Qt cannot draw the icons.")
        for index in range(len(PAGES)):
            window.tabs.setCurrentIndex(index)
            _let_the_window_work()
        return f"drew {', '.join(page.title for page in PAGES)}"

    def _two_ships(self, ruleset: str) -> tuple[Pick, Pick]:
        rules = self._campaign.rulebook[ruleset]
        a, b, *_ = (
            Pick(library.DESIGNS, design_id, design.name)
            for design_id, design in library.designs(self._campaign).items()
            if design.ruleset == ruleset and design.mounts and is_legal(rules, design)
        )
        return a, b

    def _duel(self, ruleset: str) -> str:
        assert self._window and self._window.pages
        view, (a, b) = self._window.pages.turn_to("Duel"), self._two_ships(ruleset)
        assert isinstance(view, DuelView)
        earlier = view.results
        view.reveal(Setup(((a,), (b,)), Values(), DUELS, seed=1))
        _wait_while(lambda: view.job.running, "The duel did not finish.")
        if view.results is None or view.results is earlier:
            raise Refusal(view.job_bar.message.text())
        _let_the_window_work()
        return f"{a.name} beat {b.name} in {view.results.chance(0).value:.1%} of {DUELS:,} duels"

    def _table(self) -> str:
        assert self._window and self._window.pages
        view = self._window.pages.turn_to("Table")
        assert isinstance(view, TableView)
        for ruleset in RULESETS:
            self._play_by_hand(view, ruleset)
        return f"played {TABLE_ROUNDS} rounds of each ruleset by hand, and resumed from the file"

    def _play_by_hand(self, view: TableView, ruleset: str) -> None:
        (a, b), earlier = self._two_ships(ruleset), view.play.sitting
        view.begin(Setup(((a,), (b,)), Values(), 1, seed=1), (True, True))
        _wait_while(lambda: view.job.running, "The battle was not set out.")
        sitting, prompt = view.play.sitting, view.board.prompt
        if sitting is None or sitting is earlier:
            raise Refusal(view.job_bar.message.text())
        game = sitting.game
        while game.round <= TABLE_ROUNDS and not game.is_over:
            if isinstance(game.question, Throw):
                prompt.box.setText(
                    " ".join(["2"] * game.question.dice) if game.question.need else ""
                )
            prompt.go.click()
            _wait_while(lambda: game.is_running, "The captains did not finish their turn.")
            _expect(not prompt.reason.text(), prompt.reason.text())
        _let_the_window_work()
        resumed = open_sitting(self._campaign, sitting.id).game
        same = (resumed.state, resumed.ship_states()) == (game.state, game.ship_states())
        _expect(same, "A battle did not resume where it was left.")

    def _sheet(self) -> str:
        start_offscreen()
        rulebook, output = self._campaign.rulebook, self._scratch / "sheets.pdf"
        printout = printout_of(
            tuple(ShipRecord(rulebook[k], stock_designs(k)[0]) for k in RULESETS)
        )
        pages = finish(printout.lay_out(PAPERS["a4"]))
        finish(write_pdf(pages, printout.title, output))
        _expect(output.read_bytes().startswith(b"%PDF"), "The sheet is not a PDF.")
        return f"printed {counted(len(pages), 'page')} to a PDF"

    def _manual(self) -> str:
        assert self._window
        return f"opened {counted(len(ManualWindow(self._window).contents.rows), 'page')}"

    def _store(self) -> str:
        assert self._window
        design = replace(stock_designs()[0], name="Trial")
        design_id = library.add_design(self._campaign, design)
        (ship_id,) = fleets.add_ships(self._campaign, "Trials", [(design.name, design)])
        self._window.close()
        with Campaign.open(self._path) as campaign:
            ship = fleets.find_ship(campaign, ship_id)
            _expect(library.designs(campaign)[design_id] == design, "A design was not stored.")
            _expect(ship and ship.design == design, "A ship was not stored.")
        _expect(backups_of(self._path), "No backup was made.")
        check_backup(backups_of(self._path)[0].path)
        return "stored a design and a ship, found them again, and checked the backup"
