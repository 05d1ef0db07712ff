"""What conversations remember, kept until it expires, where every replica can reach it."""

import time
from functools import cache
from typing import Any

import sqlalchemy as sa

from knowledge.database import Database, database_url

# Nothing here outlives its expiry, so the table stands outside the store's migrations.
_table = sa.Table(
    "conversations",
    sa.MetaData(),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("value", sa.JSON, nullable=False),
    sa.Column("expires", sa.Float, nullable=False, index=True),
)
_IS_LIVE = _table.c.expires > sa.bindparam("now")
_GET = sa.select(_table.c.value).where(_table.c.key == sa.bindparam("key"), _IS_LIVE)
# SQLAlchemy 1.4 compiles its own upsert again for each call; both databases take this one.
_UPSERT = (
    "INSERT INTO conversations (key, value, expires) VALUES (:key, :value, :expires) "
    "ON CONFLICT (key) DO UPDATE SET value = excluded.value, expires = excluded.expires"
)
_PUT, _ADD = (
    sa.text(text).bindparams(sa.bindparam("value", type_=sa.JSON))
    for text in (_UPSERT, f"{_UPSERT} WHERE conversations.expires <= :now")
)


class Conversations:
    """JSON values by key. Threads may share one."""

    def __init__(self, url: str) -> None:
        # SQLite has one writer at a time, so in the store's file an import would hold up chat.
        self._database = Database(url, beside="conversations")
        with self._database.reading() as connection:
            is_ready = sa.inspect(connection).has_table(_table.name)
        if not is_ready:
            with self._database.writing() as connection:
                _table.create(connection, checkfirst=True)
        self.sweep()

    def close(self) -> None:
        self._database.close()

    def get(self, key: str) -> Any:
        """The value; None if there is none, or it has expired."""
        with self._database.reading() as connection:
            return connection.execute(_GET, {"key": key, "now": time.time()}).scalar()

    def put(self, key: str, value: Any, seconds: float) -> None:
        self._change(_PUT, key=key, value=value, expires=time.time() + seconds)

    def claim(self, key: str, seconds: float) -> bool:
        """True for only the first caller, in any process, until the claim expires."""
        now = time.time()
        return self._change(_ADD, key=key, value={}, expires=now + seconds, now=now) == 1

    def keys(self) -> list[str]:
        with self._database.reading() as connection:
            query = sa.select(_table.c.key).where(_IS_LIVE)
            return list(connection.execute(query, {"now": time.time()}).scalars())

    def delete(self, key: str) -> bool:
        query = sa.delete(_table).where(_table.c.key == key, _IS_LIVE)
        return self._change(query, now=time.time()) == 1

    def delete_all(self, prefix: str) -> int:
        """Delete every value whose key starts like this, and count them."""
        starts = sa.func.substr(_table.c.key, 1, len(prefix)) == prefix
        return self._change(sa.delete(_table).where(starts))

    def sweep(self) -> None:
        """Erase what has expired."""
        self._change(sa.delete(_table).where(~_IS_LIVE), now=time.time())

    def _change(self, statement: Any, **values: Any) -> int:
        with self._database.reading() as connection, connection.begin():
            changed: int = connection.execute(statement, values).rowcount
            return changed


@cache
def load_conversations() -> Conversations:
    """The process's one, beside the store that the environment names."""
    return Conversations(database_url())
