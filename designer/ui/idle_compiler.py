"""Gets every ruleset ready while the user looks about, so that no first fight waits for it."""

from collections.abc import Iterable
from queue import SimpleQueue

from PySide6.QtCore import QObject

from designer.exchange.stock_designs import stock_designs
from designer.rules.registry import stock_rulebook
from designer.sim.compiling import load_if_compiled, load_rules
from designer.sim.progress import Progress
from designer.sim.worker import Finished, Report, Work, Worker
from designer.ui.kit.objects import timer

_LOOK_MILLISECONDS = 1000


class IdleCompiler(QObject):
    """Takes one step at a time, and only while the window's own worker has nothing to do.

    A compilation would hold up that worker's fights, so it is given a spare process.
    """

    def __init__(
        self, parent: QObject, rulesets: Iterable[str], fighter: Worker, spare: Worker
    ) -> None:
        super().__init__(parent)
        self._fighter, self._spare = fighter, spare
        #: The steps still to take, each with its worker and its ruleset.
        self._steps: list[tuple[Worker, Work, str]] = [
            (fighter, load_if_compiled, each) for each in rulesets
        ]
        self._under_way: tuple[Worker, Work, str] | None = None
        self._reports: SimpleQueue[Report] = SimpleQueue()
        self._timer = timer(self, _LOOK_MILLISECONDS, self.advance, once=False)
        self._timer.start()

    def advance(self) -> None:
        while not self._reports.empty():
            self._hear(self._reports.get())
        if self._under_way or not self._fighter.is_idle:
            return
        if not self._steps:
            self.stop()
            return
        worker, work, ruleset = self._under_way = self._steps.pop(0)
        worker.submit(self._reports.put, work, stock_rulebook()[ruleset], stock_designs(ruleset)[0])

    def stop(self) -> None:
        self._timer.stop()
        self._spare.stop()

    def _hear(self, report: Report) -> None:
        """Take a step's report.

        A failure is passed over: the first fight will meet it again, and say so.
        """
        if isinstance(report, Progress) or not self._under_way:
            return
        (_, work, ruleset), self._under_way = self._under_way, None
        if work is load_if_compiled and report == Finished(False):
            self._steps[:0] = [(self._spare, load_rules, ruleset)]
