"""The default resolver: RoBERTa, tuned to tag the persona's mentions and the verbs they govern."""

from pathlib import Path

import numpy as np

from models.rewriter.passages import Passage
from models.rewriter.vocabulary import Vocabulary
from models.runtime import open_session

CONTEXT_TOKENS = 128


def tagger_input(
    vocabulary: Vocabulary, passage: Passage, context_tokens: int = CONTEXT_TOKENS
) -> tuple[list[int], list[int]]:
    """The tokens to read, and the position of each of the passage's words."""
    first, last = map(vocabulary.tokenizer.token_to_id, ("<s>", "</s>"))
    before = [
        first,
        *vocabulary.heading(passage.speaker),
        *vocabulary.context(passage.context, passage.speaker, context_tokens),
    ]
    tokens, positions = vocabulary.tagged(passage.words, passage.names)
    return [*before, *tokens, last], [len(before) + position for position in positions]


class Tagger:
    """Threads may share one."""

    def __init__(self, folder: Path, *, threads: int = 0) -> None:
        self._vocabulary = Vocabulary(folder)
        self._session = open_session(folder, threads=threads)

    def odds(self, passage: Passage) -> np.ndarray:
        tokens, positions = tagger_input(self._vocabulary, passage)
        ids = np.array([tokens], np.int32)
        inputs = {
            "ids": ids,
            "types": np.zeros_like(ids),
            "mask": np.ones_like(ids),
            "positions": np.arange(len(tokens), dtype=np.int32),
        }
        return self._session.run(None, inputs)[0][0, positions, 0]
