"""Other processes that use a campaign: to be killed, starved of disk, or denied a folder."""

import ctypes
import io
import itertools
import multiprocessing
import os
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout

import pytest

from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.table.battles import open_sitting
from designer.cli.main import main
from designer.model.errors import Refusal
from designer.store import schema
from designer.store.lock import WindowLock
from designer.store.restoring import restore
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


def write_for_ever(tell, path, prefix):
    """Tells the name of each fleet once its action has finished."""
    ships = [(f"Ship {n}", stock("Resolute")) for n in range(SHIPS_AN_ACTION)]
    with Campaign.open(path) as campaign:
        for number in itertools.count():
            fleets.add_ships(campaign, f"{prefix} {number}", ships)
            tell(f"{prefix} {number}")


def play_for_ever(tell, path, battle_id):
    """Tells how the battle stands once each input is stored. At its end it starts again."""
    with Campaign.open(path) as campaign:
        sitting = open_sitting(campaign, battle_id)
        while True:
            if sitting.game.is_over:
                sitting.game.go_to(0)
            sitting.game.go_on()
            sitting.game.advance()
            sitting.store()
            tell(sitting.game.state)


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
