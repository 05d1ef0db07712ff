"""Connecting to SQLite or PostgreSQL, and bringing the tables up to date."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock
from sqlalchemy.engine import Connection, Engine

from knowledge.schema import REVISION
from models import paths
from models.errors import GreenroomError

MIGRATIONS = Path(__file__).with_name("migrations")
_WRITER_LOCK = 0x6772_6565_6E  # Any number that other programs on the database do not use.
# Without these, a server that has vanished holds up every turn for minutes.
_TIMEOUTS = {"connect_timeout": "5", "tcp_user_timeout": "10000"}


class StoreError(GreenroomError):
    """The database cannot be reached or used."""


def database_url() -> str:
    """GREENROOM_DATABASE_URL, or a SQLite file in the home folder."""
    if url := os.environ.get("GREENROOM_DATABASE_URL"):
        return url
    return f"sqlite:///{paths.home() / 'greenroom.db'}"


class Database:
    """Hands out connections, and reports a failure as one sentence without the password."""

    def __init__(self, url: str, *, beside: str = "") -> None:
        """With `beside`, SQLite opens a file of that name next to the store's."""
        self._engine = _create_engine(url, beside)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            cause = str(error.orig).strip().partition("\n")[0]
            raise StoreError(
                f"Cannot use the store at {self._engine.url!r} ({cause}); "
                "check it, or choose another with GREENROOM_HOME or GREENROOM_DATABASE_URL."
            ) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that no other writer overlaps, in any process."""
        with self.reading() as connection, connection.begin():
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_WRITER_LOCK)))
            yield connection

    def migrate(self, *, on_creation: Callable[[Connection], None]) -> None:
        """Create or upgrade the tables, all or nothing."""
        with self.reading() as connection:
            if _revision(connection) == REVISION:
                return
        from alembic import command, config, util

        with self.writing() as connection:
            revision = _revision(connection)
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            try:
                command.upgrade(settings, "head")
            except util.CommandError as error:
                raise StoreError(
                    f"The store at {self._engine.url!r} has format {revision}, which this "
                    "Greenroom does not know; upgrade Greenroom, or choose another database."
                ) from error
            if revision is None:
                on_creation(connection)

    def close(self) -> None:
        self._engine.dispose()


def _revision(connection: Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _create_engine(text: str, beside: str) -> Engine:
    refusal = StoreError(
        "GREENROOM_DATABASE_URL is not a SQLite or PostgreSQL address; "
        "use postgresql://USER:PASSWORD@HOST/DATABASE or sqlite:///PATH."
    )
    try:
        url = sa.engine.make_url(text.replace("postgres://", "postgresql://", 1))
        if url.get_backend_name() == "postgresql":
            url = url.update_query_dict({**_TIMEOUTS, **url.query})
            return sa.create_engine(url, future=True, pool_pre_ping=True, hide_parameters=True)
    except (sa.exc.ArgumentError, ValueError, ImportError) as error:
        raise refusal from error
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise refusal
    file = Path(f"{url.database}-{beside}" if beside else url.database)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(
            f"Cannot make {file.parent} ({error.strerror}); set GREENROOM_HOME to another."
        ) from error
    engine = sa.create_engine(
        url.set(database=str(file)),
        future=True,
        hide_parameters=True,
        poolclass=sa.pool.QueuePool,
        max_overflow=-1,
        connect_args={"check_same_thread": False, "timeout": 30},
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        # With a write-ahead log, chat goes on during an import. SQLite does not wait its turn to
        # switch it on, so processes that start together need a lock.
        if connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
            with FileLock(f"{file}.lock"):
                connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA foreign_keys = ON")
        if beside:  # A commit then survives a crash, if not a power cut, and waits for no disk.
            connection.execute("PRAGMA synchronous = NORMAL")

    return engine
