"""Finding a persona's facts, with recently used personas kept ready in memory."""

import threading
from dataclasses import dataclass, field

import numpy as np
from cachetools import LRUCache, cachedmethod

from knowledge.entities import Fact, Persona
from knowledge.schema import embeddings
from knowledge.store import Store
from models.matcher.followups import stands_alone
from models.matcher.lexical import Bm25
from models.matcher.matcher import FactIndex, Match, Matcher
from models.matcher.texts import addressed, antecedents, fact_texts, query_text

FACTS_IN_MEMORY = 20_000


@dataclass(frozen=True)
class Dossier:
    """One edition of a persona's facts. Everything is addressed by row, in the author's order."""

    persona: Persona
    facts: list[Fact]
    rows: dict[int, int]  # By fact id.
    antecedents: list[int | None]
    index: FactIndex
    subjects: dict[str, int | None] = field(default_factory=dict)  # Filled in as they are tried.


class Finder:
    """Threads may share one."""

    def __init__(self, store: Store, matcher: Matcher, *, capacity: int = FACTS_IN_MEMORY) -> None:
        self._store = store
        self._matcher = matcher
        # A persona larger than the cache still has to stay in it, alone.
        self.dossiers: LRUCache = LRUCache(
            capacity, lambda dossier: min(len(dossier.facts), capacity)
        )
        self._condition = threading.Condition()

    @cachedmethod(lambda self: self.dossiers, condition=lambda self: self._condition)
    def dossier(self, persona: Persona) -> Dossier:
        """Load a persona's facts, embedding any that have not been."""
        facts = self._store.facts(persona)
        stored = [fact.text for fact in facts]
        texts = fact_texts(stored, persona.speaker)
        inputs = {fact.id: text for fact, text in zip(facts, texts, strict=True)}
        encoder = self._matcher.encoder

        def embed(ids: list[int]) -> list[bytes]:
            return [
                vector.tobytes() for vector in encoder.embed([inputs[n] for n in ids]).astype("<f2")
            ]

        packed = b"".join(self._store.derive(embeddings, encoder.version, inputs, embed))
        vectors = np.frombuffer(packed, "<f2").reshape(len(facts), -1).astype(np.float32)
        return Dossier(
            persona,
            facts,
            rows={fact.id: row for row, fact in enumerate(facts)},
            antecedents=antecedents(stored, persona.speaker),
            index=FactIndex(texts, vectors, Bm25(texts)),
        )

    def answers(self, dossier: Dossier, question: str, *, after: int | None = None) -> list[Match]:
        """The facts that answer, best first. `after` is the row that was just said."""
        bare, index = addressed(question, dossier.persona.speaker), dossier.index
        query = query_text(bare, "" if after is None or stands_alone(bare) else index.texts[after])
        return self._matcher.answers(index, query, bare)
