"""The schema's versions, and moving a file up to the latest."""

from sqlalchemy import Connection

from designer.paths import MIGRATIONS

#: "Hpnt", in the field of SQLite's header that says whose file it is.
APPLICATION_ID = 0x48706E74


def revisions() -> list[str]:
    """The schema's revisions, oldest first, from file names: Alembic is slow to import."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def migrate(connection: Connection, revision: str = "head") -> None:
    """Upgrade the schema.

    Call inside a transaction, so that an interrupted upgrade leaves nothing half done.
    """
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
