"""Sentence embeddings."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from models.adapters import ENCODER
from models.matcher.network import Network
from models.runtime import compiled, on_every_core

BATCH = 32
REMEMBERED = 16


class Encoder(Network):
    """Maps texts to unit vectors; a question's lies close to that of a fact that answers it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        # A message is embedded for its intent, and often again as a question.
        self.embed_one = lru_cache(REMEMBERED)(lambda text: self._embed_batch([text])[0])

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """One row for each of at least one text."""
        # Texts of like length share a batch, so that little of it is padding.
        order = np.argsort([len(text) for text in texts])
        batches = [order[start : start + BATCH] for start in range(0, len(texts), BATCH)]
        vectors = on_every_core(self._embed_batch, ([texts[n] for n in b] for b in batches))
        return np.vstack(list(vectors))[np.argsort(order)]

    def _embed_batch(self, texts: list[str]) -> np.ndarray:
        hidden, mask = self.run(texts)
        sums = np.einsum("btd,bt->bd", hidden, mask.astype(np.float32))
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)


@cache
def load_encoder() -> Encoder:
    """The process's one encoder."""
    return Encoder(compiled(ENCODER.base, ENCODER.folder()))
