"""A process dies in mid-write. HARDPOINT_KILLS sets how many times, and `-s` prints the counts."""

import os
import random
import shutil
import signal
import time
from collections import Counter
from contextlib import suppress

from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.table.battles import open_sitting
from designer.rules.registry import RULESETS
from designer.store.atomic_file import journal_of
from designer.store.backup_folder import backups_of
from designer.store.checking import inspect_file
from tests.support import children
from tests.support.children import child, heard
from tests.support.files import add_fleet_and_close, assert_all_sound, dump
from tests.support.table import go_on, new_sitting, to_hit

KILLS = int(os.environ.get("HARDPOINT_KILLS", 12))
#: The file is put back after this many, lest it grow without end.
KILLS_A_FILE = 40


def told_until_death(work, *arguments):
    told = []
    with child(work, *arguments) as (process, pipe):
        with suppress(EOFError, OSError):
            while True:
                told.append(heard(pipe))
        process.join()
        assert process.exitcode == -signal.SIGALRM
    return told


def holdings(campaign, battle_id):
    """As the children tell it: a battle's journal, or else the fleets."""
    if battle_id:
        return children.journal_told(open_sitting(campaign, battle_id).game.journal)
    return [(fleet.name, fleet.ship_count) for fleet in fleets.fleets(campaign)]


def test_a_kill_damages_nothing_and_loses_no_finished_action_or_table_input(path, tmp_path):
    with Campaign.open(path) as campaign:
        sittings = [new_sitting(campaign, ruleset) for ruleset in RULESETS]
        for sitting in sittings:
            go_on(sitting.game, to_hit)
            sitting.store()
    at_first, counts = shutil.copy(path, tmp_path / "at first"), Counter()
    while counts["kills"] < KILLS or not (
        counts["table, in a transaction"] and counts["fleet, in a transaction"]
    ):
        seed = counts["kills"] = counts["kills"] + 1
        assert seed <= 20 * KILLS, "the kills keep falling between the writes"
        if seed % KILLS_A_FILE == 0:
            shutil.copy(at_first, path)
        battle_id = sittings[seed // 2 % len(sittings)].id if seed % 2 else None
        work, kind = (children.play, "table") if battle_id else (children.add_fleets, "fleet")
        *_, finished, begun = told_until_death(work, path, seed, battle_id)
        counts[kind] += 1
        counts[f"{kind}, in a transaction"] += journal_of(path).exists()
        as_left = path.read_bytes()
        with Campaign.open(path) as campaign:
            assert holdings(campaign, battle_id) in (finished, begun), f"after kill {seed}"
        counts[f"{kind}, with the file half written"] += path.read_bytes() != as_left
        inspect_file(path, thorough=True)
    print(*(f"{name}: {count}" for name, count in sorted(counts.items())), sep="\n")


def test_kills_while_backing_up_and_restoring_leave_one_whole_file_or_the_other(path):
    add_fleet_and_close(path, "Second")
    either, chance = [backup.path for backup in backups_of(path)], random.Random(2)
    for _ in range(KILLS // 3):
        with child(children.restore_for_ever, path, either) as (_, pipe):
            heard(pipe)
            time.sleep(chance.uniform(0, 0.03))
        assert dump(path) in [dump(each) for each in either]
    assert_all_sound(path)
