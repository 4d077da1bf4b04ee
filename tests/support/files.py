"""Looking into campaign files, and spoiling them."""

import os
import shutil
import sqlite3
from contextlib import closing

from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.paths import MIGRATIONS
from designer.store.backup_folder import backup_folder, backups_of
from designer.store.checking import inspect_file
from designer.store.schema import revisions

PAGE = 4096


def sql(path, statement):
    with closing(sqlite3.connect(path)) as raw, raw:
        return raw.execute(statement).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as raw:
        return list(raw.iterdump())


def fleet_names(path):
    return [name for (name,) in sql(path, "SELECT name FROM fleet ORDER BY id")]


def add_fleet_and_close(path, name):
    with Campaign.open(path) as campaign:
        fleets.add_fleet(campaign, name)


def backup_bytes(path):
    return {each.name: each.read_bytes() for each in backup_folder(path).glob("*")}


def kept_copies(path):
    """The versions that were saved when the file was found to have been replaced."""
    return sorted(path.parent.glob("* (kept *).hardpoint"))


#: Each way in which one file can take another's place. Windows renames nothing over an open file.
REPLACERS = {"copied over": shutil.copyfile} | ({} if os.name == "nt" else {"renamed": os.replace})


def assert_all_sound(path):
    for each in (path, *(backup.path for backup in backups_of(path))):
        inspect_file(each, thorough=True)


def migrations_with(folder, *statements):
    """A copy of the migrations, with one more whose upgrade is these lines of Python."""
    shutil.copytree(MIGRATIONS, folder, ignore=shutil.ignore_patterns("__pycache__"))
    head = f"revision, down_revision = '9000', '{revisions()[-1]}'"
    lines = ["import os", "import sqlalchemy as sa", "from alembic import op", head]
    upgrade = "\n    ".join(["def upgrade():", *statements])
    (folder / "versions" / "9000_later.py").write_text("\n".join([*lines, upgrade]))
    return folder


def _overwrite(path, offset, junk):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(junk)


def wreck_a_page(path):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'design'")
    _overwrite(path, (page - 1) * PAGE, b"\xff" * PAGE)


def _garble_a_row(path):
    _overwrite(path, path.read_bytes().rindex(b'"mounts": ['), b"\x01" * 11)


def _make_foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL")
    sql(path, "CREATE TABLE recipes (name)")


#: Each way to make a campaign unusable, with words that the refusal must have.
SPOILERS = {
    "newer": (lambda path: sql(path, "UPDATE alembic_version SET version_num = 'z'"), "newer"),
    "wrecked page": (wreck_a_page, "damaged"),
    "garbled row": (_garble_a_row, "damaged"),
    "lost table": (lambda path: sql(path, "DROP TABLE encounter"), "damaged"),
    "lost version": (lambda path: sql(path, "DELETE FROM alembic_version"), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[: 5 * PAGE]), "damaged"),
    "empty": (lambda path: path.write_bytes(b""), "not a Hardpoint campaign"),
    "text": (lambda path: path.write_text("Dear diary"), "not a Hardpoint campaign"),
    "foreign": (_make_foreign, "another program's database"),
}
