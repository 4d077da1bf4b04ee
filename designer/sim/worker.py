"""A child process that does all compiling and simulating for the window.

The window's process never imports Numba, so neither a compilation nor a search can stall it.
"""

import contextlib
import itertools
import multiprocessing
import os
import queue
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from designer.model.errors import Refusal
from designer.rules.interface import Ruleset
from designer.sim.compiling import compiling_notice
from designer.sim.progress import Progress

#: A function at the top of a module that takes a ruleset first and yields its progress.
Work = Callable[..., Iterator[Progress[Any]]]


@dataclass(frozen=True)
class Finished:
    result: Any


@dataclass(frozen=True)
class Failed:
    message: str
    #: The traceback of a fault in the program; empty for a refusal.
    fault: str = ""


Report = Progress[Any] | Finished | Failed
Listener = Callable[[Report], None]


def carry_out(work: Iterator[Progress[Any]], tell: Listener, cancelled: threading.Event) -> None:
    """Report each step of the work, and then how it ended, unless it is cancelled first."""
    result = None
    try:
        for progress in work:
            if cancelled.is_set():
                return
            result = progress.result
            if progress.done < 1:
                tell(progress)
        tell(Finished(result))
    except Refusal as refusal:
        tell(Failed(str(refusal)))
    except OSError as error:
        tell(Failed(f"The disk refused: {error}."))
    except Exception as error:
        tell(Failed(str(error), traceback.format_exc()))


class Worker:
    """Runs work in a child process. Listeners are called on a thread of the worker's own."""

    def __init__(self) -> None:
        self._child: _Child | None = None
        self._tickets = itertools.count(1)

    @property
    def is_idle(self) -> bool:
        return not (self._child and self._child.listeners)

    def submit(self, listener: Listener, work: Work, rules: Ruleset, *arguments: object) -> int:
        if self._child is None or not self._child.alive:
            self._child = _Child()
        ticket = next(self._tickets)
        self._child.listeners[ticket] = listener
        self._child.outbox.put((ticket, (work, rules, arguments)))
        return ticket

    def cancel(self, ticket: int) -> None:
        if self._child and self._child.listeners.pop(ticket, None):
            self._child.outbox.put((ticket, None))

    def stop(self) -> None:
        if self._child:
            self._child.stop()
            self._child = None


class _Child:
    def __init__(self) -> None:
        self.alive = True
        self.listeners: dict[int, Listener] = {}
        self.outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self.listeners.clear()
        self.outbox.put(None)
        self._thread.join()

    def _run(self) -> None:
        context = multiprocessing.get_context("spawn")
        pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(far_end,), daemon=True)
        process.start()
        far_end.close()
        reader = threading.Thread(target=self._read, args=(pipe,), daemon=True)
        reader.start()
        with contextlib.suppress(OSError):
            for message in iter(self.outbox.get, None):
                pipe.send(message)
        # It holds nothing of the user's, and may be deep in a compilation.
        process.kill()
        process.join()
        reader.join()
        pipe.close()

    def _read(self, pipe: Connection) -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                ticket, report = pipe.recv()
                find = self.listeners.get if isinstance(report, Progress) else self.listeners.pop
                if listener := find(ticket, None):
                    listener(report)
        self.alive = False
        self.outbox.put(None)
        for listener in list(self.listeners.values()):
            listener(Failed("The simulator stopped unexpectedly. Nothing was lost; try again."))


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    sending = threading.Lock()
    running: dict[int, threading.Event] = {}
    known: dict[str, Ruleset] = {}

    def run(ticket: int, work: Work, rules: Ruleset, arguments: tuple[object, ...]) -> None:
        def tell(report: Report) -> None:
            with sending:
                pipe.send((ticket, report))

        # The last copy of the same rules has already worked much out.
        if (last := known.get(rules.about.id)) and last.catalogue == rules.catalogue:
            rules = last
        known[rules.about.id] = rules
        carry_out(_after_compiling(work, rules, arguments), tell, running[ticket])
        del running[ticket]

    with contextlib.suppress(EOFError, OSError):
        while True:
            ticket, order = pipe.recv()
            if order:
                running[ticket] = threading.Event()
                threading.Thread(target=run, args=(ticket, *order), daemon=True).start()
            elif cancelled := running.get(ticket):
                cancelled.set()
    # The window has gone. A normal exit would wait for the threads that are still fighting.
    os._exit(0)


def _after_compiling(
    work: Work, rules: Ruleset, arguments: tuple[object, ...]
) -> Iterator[Progress[Any]]:
    if notice := compiling_notice(rules):
        yield Progress(0, text=notice)
    yield from work(rules, *arguments)
