"""Connections to SQLite or PostgreSQL, set up so that several processes can share either."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from storage import migrations

P = ParamSpec("P")
T = TypeVar("T")

BUSY_SECONDS = 10

# After a failure of the database the same call may succeed later, unless its data was rejected.
UNAVAILABLE = (exc.DBAPIError, exc.TimeoutError)
REJECTED = (exc.DataError, exc.IntegrityError)


class OpenError(Exception):
    """The database cannot be used. The message is one line, naming the cause."""


class Database:
    """Runs the functions of `storage`, each of which takes a connection, a transaction a call.

    Make one after forking, never before.
    """

    def __init__(self, url: str) -> None:
        self.engine = _engine(make_url(url))

    @classmethod
    def open(cls, url: str) -> Self:
        """Connect, and migrate to this release's schema."""
        try:
            database = cls(url)
        except (exc.ArgumentError, ValueError, ImportError, OSError) as error:
            raise OpenError(cause(error)) from None
        try:
            database._migrate()
        except (exc.DBAPIError, migrations.SchemaError) as error:
            database.close()
            raise OpenError(cause(error)) from None
        return database

    def close(self) -> None:
        self.engine.dispose()

    def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with self.engine.connect() as connection:
            return query(connection, *args, **kwargs)

    def write(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with self.engine.connect() as connection, _writing(connection):
            return change(connection, *args, **kwargs)

    def _migrate(self) -> None:
        with self.engine.connect() as connection:
            if connection.dialect.name == "sqlite":
                # Altering a table rebuilds it, which would cascade into the rows that refer to it.
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                connection.commit()
            with _writing(connection):
                migrations.upgrade(connection)
        self.engine.dispose()


def cause(error: BaseException) -> str:
    """The driver's own first line, without the statement."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes an ON CONFLICT clause."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


@contextmanager
def _writing(connection: Connection) -> Iterator[None]:
    with connection.begin():
        if connection.dialect.name == "sqlite":
            # A transaction that reads first cannot wait for the write lock: it fails at once.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield


def _engine(url: URL) -> Engine:
    create = partial(
        create_engine,
        url,
        hide_parameters=True,
        json_serializer=partial(json.dumps, ensure_ascii=False),
    )
    if url.get_backend_name() == "postgresql":
        return create(
            pool_pre_ping=True, connect_args={"connect_timeout": 5, "client_encoding": "utf8"}
        )
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise ValueError("the URL should be sqlite:///FILE or postgresql://USER@HOST/NAME")
    Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    engine = create(connect_args={"timeout": BUSY_SECONDS, "isolation_level": None})
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    connection.execute("PRAGMA foreign_keys=ON")
    # When two processes switch a new file to WAL together, SQLite's busy timeout does not apply.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
