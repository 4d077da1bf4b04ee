"""Other processes that use a campaign: to be killed, starved of disk, or denied a folder."""

import ctypes
import io
import itertools
import multiprocessing
import os
import random
import signal
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial

import pytest

from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.table.battles import open_sitting
from designer.cli.main import main
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.store import schema
from designer.store.lock import WindowLock
from designer.store.restoring import restore
from designer.table import inputs
from tests.support.ships import stock

resource = pytest.importorskip("resource", reason="these need a POSIX system")

SHIPS_AN_ACTION = 5
_PATIENCE_SECONDS = 120

# Each child is forked from a server that has done the importing, so it starts at once.
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload([__name__, "designer.campaign.create", "alembic.command"])


@contextmanager
def child(work, *arguments):
    """Runs `work(tell, *arguments)`, giving a pipe of what it tells. It is killed at the end."""
    pipe, far_end = _context.Pipe(duplex=False)
    process = _context.Process(target=work, args=(far_end.send, *arguments))
    process.start()
    far_end.close()
    with pipe:
        try:
            yield process, pipe
        finally:
            process.kill()
            process.join()


def heard(pipe):
    assert pipe.poll(_PATIENCE_SECONDS), "the child said nothing"
    return pipe.recv()


def answer(work, *arguments):
    with child(work, *arguments) as (_, pipe):
        return heard(pipe)


def limit_files_to(size):
    """Writing past this fails in the system call, as it does on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def obey_permissions():
    """Root ignores a folder's mode until it gives up its capabilities."""
    if os.geteuid() == 0:
        assert sys.platform == "linux", "run the tests as an ordinary user"
        version_3, this_process = 0x20080522, 0
        header, none = (ctypes.c_uint32 * 2)(version_3, this_process), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(header, none) == 0


def run_command(tell, hardship, *words):
    """Tells the exit status and standard error."""
    hardship()
    with redirect_stderr(io.StringIO()) as errors, redirect_stdout(io.StringIO()):
        status = main([str(word) for word in words])
    tell((status, errors.getvalue()))


def attempt(tell, hardship, work, *arguments):
    """Tells the refusal, or None."""
    hardship()
    try:
        work(*arguments)
    except Refusal as refusal:
        tell(str(refusal))
    else:
        tell(None)


def _write_until_killed(tell, chance, writes):
    """Makes a write or two, and then dies at a random instant of the next, or soon after.

    `writes` gives each with what the file will then hold, which is told before it is begun. The
    system ends a process that does not handle the alarm as it does on a kill: no more of it runs.
    """
    spared, took = chance.randint(1, 2), 0
    for number, (write, holdings) in enumerate(writes):
        tell(holdings)
        if number == spared:
            signal.setitimer(signal.ITIMER_REAL, chance.uniform(1e-6, took))
        started = time.perf_counter()
        write()
        took = time.perf_counter() - started
        if number == spared:
            tell(holdings)
            signal.pause()


def add_fleets(tell, path, seed, _):
    ships = [(f"Ship {n}", stock("Resolute")) for n in range(SHIPS_AN_ACTION)]

    def writes(campaign):
        held = [(fleet.name, fleet.ship_count) for fleet in fleets.fleets(campaign)]
        for number in itertools.count():
            name = f"Run {seed} {number}"
            held.append((name, SHIPS_AN_ACTION))
            yield partial(fleets.add_ships, campaign, name, ships), held

    with Campaign.open(path) as campaign:
        _write_until_killed(tell, random.Random(seed), writes(campaign))


def play(tell, path, seed, battle_id):
    """Choices, rolls, broadsides, rulings and undo."""
    chance = random.Random(seed)

    def writes(sitting):
        game = sitting.game
        while True:
            lot = chance.random()
            if game.is_over or lot < 0.15:
                game.go_to(chance.randrange(max(1, game.journal.reached)))
            elif lot < 0.3:
                limit = int(game.board.referee.round_limit)
                sitting.rulings.change_scene(Values(round_limit=199 - (limit == 199)))
            else:
                (inputs.finish_turn if lot < 0.45 else inputs.go_on)(game)
            game.advance()
            yield sitting.store, journal_told(game.journal)

    with Campaign.open(path) as campaign:
        _write_until_killed(tell, chance, writes(open_sitting(campaign, battle_id)))


def journal_told(journal):
    return journal.reached, [moment.record() for moment in journal.moments]


def restore_for_ever(tell, path, backups):
    for backup in itertools.cycle(backups):
        restore(path, backup)
        tell(backup)


def open_with_migrations(_, path, folder):
    schema.MIGRATIONS = folder
    Campaign.open(path)


def hold_as_a_window(tell, path):
    lock = WindowLock(path)
    tell("locked")
    multiprocessing.parent_process().join()
    lock.release()
