"""Ranking facts for a question: dense and lexical candidates, then a reranker that may refuse."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from models.matcher.encoder import Encoder, load_encoder
from models.matcher.lexical import Bm25
from models.matcher.reranker import Reranker, load_reranker

DENSE_CANDIDATES = 5
LEXICAL_CANDIDATES = 2
# Chosen on the corpus's held-out personas; see models/matcher/weights/README.md.
COSINE_WEIGHT = 20.0
THRESHOLD = 9.0
MANY_RARE_WORDS = 6.0  # A BM25 score.
# A fact this unlike the question, or this far behind the best, is not worth the reranker's time.
LEAST_COSINE, COSINE_GAP = 0.25, 0.2


class Match(NamedTuple):
    """A fact's row, and by how much it passes the threshold."""

    row: int
    score: float


@dataclass(frozen=True)
class FactIndex:
    """One persona's facts, ready to be searched."""

    texts: list[str]
    vectors: np.ndarray
    bm25: Bm25

    def likeness(self, row: int) -> np.ndarray:
        """How close each fact is to this one: its cosine, raised by the words they share."""
        shared = self.bm25.scores(self.texts[row])
        return self.vectors @ self.vectors[row] + 0.6 * shared / max(shared[row], 1.0)


def best_rows(scores: np.ndarray, count: int) -> list[int]:
    """The rows with the highest scores, best first."""
    top = np.argpartition(-scores, min(count, len(scores) - 1))[:count]
    return sorted(top.tolist(), key=lambda row: (-scores[row], row))


def candidates(cosines: np.ndarray, lexical: np.ndarray) -> list[int]:
    """The rows that the reranker reads."""
    sharing_words = [row for row in best_rows(lexical, LEXICAL_CANDIDATES) if lexical[row] > 0]
    return list(dict.fromkeys([*best_rows(cosines, DENSE_CANDIDATES), *sharing_words]))


@dataclass(frozen=True)
class Matcher:
    encoder: Encoder
    reranker: Reranker

    def answers(self, index: FactIndex, query: str, bare: str) -> list[Match]:
        """The facts that answer, best first. `bare` is the query without what was just said."""
        cosines, lexical = index.vectors @ self.encoder.embed_one(query), index.bm25.scores(bare)
        rows, has_rare_words = candidates(cosines, lexical), lexical.max() >= MANY_RARE_WORDS
        if not has_rare_words:
            least = max(LEAST_COSINE, cosines.max() - COSINE_GAP)
            rows = [row for row in rows if cosines[row] >= least]
        if not rows:
            return []
        relevance = self.reranker.score(query, [index.texts[row] for row in rows])
        scores = order = relevance + COSINE_WEIGHT * cosines[rows] - THRESHOLD
        if has_rare_words:  # Then the words themselves say more than the gist.
            order = relevance + COSINE_WEIGHT / 2 * cosines[rows] + lexical[rows] / 10
        return [Match(rows[n], float(scores[n])) for n in np.argsort(-order) if scores[n] > 0]


@cache
def load_matcher() -> Matcher:
    """The process's one matcher."""
    return Matcher(load_encoder(), load_reranker())
