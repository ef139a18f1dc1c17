"""Brings a database to this release's schema: once, and all or nothing."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

_LOCK = int.from_bytes(b"shilian")  # the key of PostgreSQL's advisory lock


class SchemaError(Exception):
    """The database's schema cannot be brought to this release's."""


def upgrade(connection: Connection) -> None:
    """Migrate inside the connection's write transaction. SQLite's foreign keys must be off."""
    sqlite = connection.dialect.name == "sqlite"
    if not sqlite:
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current == scripts.get_current_head():
        return
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise SchemaError(f"its schema ({current}) is from a newer release of shilian")
    command.upgrade(config, "head")
    if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise SchemaError("migrating it would leave rows that refer to nothing")
