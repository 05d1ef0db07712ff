"""The store: personas, their facts, and what the models have made of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from knowledge.database import Database, database_url
from knowledge.entities import Fact, Persona, name_key
from knowledge.importing import Summary, merge_rows
from knowledge.rows import Row
from knowledge.schema import facts, personas
from knowledge.tables import read_rows
from models import paths
from models.cache import fingerprint

Value = TypeVar("Value")
BUNDLED = paths.DATA / "personas"
_IDS_AT_ONCE = 500

_PERSONAS = sa.select(*(personas.c[name] for name in Persona.__dataclass_fields__))
_PERSONA_BY_SLUG = _PERSONAS.where(personas.c.slug == sa.bindparam("slug"))


class Store:
    """Opens the database, creating it with the bundled personas the first time."""

    def __init__(self, url: str | None = None) -> None:
        self._database = Database(url or database_url())
        self._database.migrate(on_creation=_add_bundled)

    def close(self) -> None:
        self._database.close()

    def check(self) -> None:
        """Raise StoreError unless the tables can be read."""
        with self._database.reading() as connection:
            connection.execute(_PERSONAS.limit(1))

    def import_rows(self, rows: Iterable[Row], *, pronouns: str = "") -> list[Summary]:
        """Store all the rows, or none."""
        with self._database.writing() as connection:
            return merge_rows(connection, rows, pronouns=pronouns)

    def personas(self) -> list[Persona]:
        """Every persona, by name."""
        return sorted(self._personas(_PERSONAS), key=lambda persona: name_key(persona.name))

    def persona(self, slug: str) -> Persona | None:
        return next(iter(self._personas(_PERSONA_BY_SLUG, slug=slug)), None)

    def persona_named(self, name: str) -> Persona | None:
        return next(
            iter(self._personas(_PERSONAS.where(personas.c.name_key == name_key(name)))), None
        )

    def catalogue(self) -> list[dict[str, Any]]:
        """Every persona's public details, and how many facts it has."""
        query = sa.select(facts.c.persona_id, sa.func.count()).group_by(facts.c.persona_id)
        with self._database.reading() as connection:
            counts = dict(connection.execute(query).all())
        return [one.details() | {"facts": counts.get(one.id, 0)} for one in self.personas()]

    def facts(self, persona: Persona) -> list[Fact]:
        """A persona's facts, in the author's order."""
        columns = (facts.c[name] for name in Fact.__dataclass_fields__)
        query = (
            sa.select(*columns).where(facts.c.persona_id == persona.id).order_by(facts.c.position)
        )
        with self._database.reading() as connection:
            return [Fact(*row) for row in connection.execute(query)]

    def derive(
        self,
        table: sa.Table,
        model_version: str,
        inputs: Mapping[int, str],
        compute: Callable[[list[int]], Iterable[Value]],
    ) -> list[Value]:
        """A model's output for some facts: the stored one, or else computed now and stored.

        `inputs` maps each fact's id to all that the model is given for it.
        """
        values: list[Value] = []
        for ids in _chunks(list(inputs)):
            digests = {fact_id: fingerprint(inputs[fact_id]) for fact_id in ids}
            of_model = table.c.model_version == model_version
            with self._database.reading() as connection:
                rows = connection.execute(
                    sa.select(table).where(of_model, table.c.fact_id.in_(ids))
                )
                known = {r.fact_id: r.value for r in rows if r.input_digest == digests[r.fact_id]}
            if missing := [fact_id for fact_id in ids if fact_id not in known]:
                known.update(zip(missing, compute(missing), strict=True))
                new = [
                    {"fact_id": n, "input_digest": digests[n], "value": known[n]} for n in missing
                ]
                with self._database.writing() as connection:
                    connection.execute(
                        sa.delete(table).where(of_model, table.c.fact_id.in_(missing))
                    )
                    connection.execute(sa.insert(table).values(model_version=model_version), new)
            values += [known[fact_id] for fact_id in ids]
        return values

    def _personas(self, query: Any, **values: str) -> list[Persona]:
        with self._database.reading() as connection:
            rows = connection.execute(query, values).mappings()
            return [Persona(**{**row, "aliases": tuple(row["aliases"])}) for row in rows]


def _chunks(ids: list[int]) -> Iterator[list[int]]:
    return (ids[start : start + _IDS_AT_ONCE] for start in range(0, len(ids), _IDS_AT_ONCE))


def _add_bundled(connection: Connection) -> None:
    merge_rows(
        connection, [row for file in sorted(BUNDLED.glob("*.csv")) for row in read_rows(file)]
    )
