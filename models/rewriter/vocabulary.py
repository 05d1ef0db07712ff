"""Words as a model's tokens, with the persona's names and pronouns tagged."""

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from models.rewriter.lattice import Tokens
from models.rewriter.references import Span, find_names
from models.rewriter.speaker import Speaker
from models.rewriter.words import Words, split, straighten

# The paper's gender token, <cel> tags and <ref> tag, spelled with tokens that the base models
# already have, so that an adapter is all the training that ships.
GENDER = {"he": " male", "she": " female", "they": " neutral", "it": " thing"}
OPEN_NAME, CLOSE_NAME, REFERENCE = " [[", "]]", " @"
NAME_TOKENS = 16


class Vocabulary:
    """A byte-level tokenizer, GPT-2's or RoBERTa's."""

    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.encode = lru_cache(maxsize=50_000)(self._encode)

    def heading(self, speaker: Speaker, *, gender: bool = True, name: bool = True) -> list[int]:
        return [
            *(self.encode(GENDER[speaker.pronouns]) if gender else ()),
            *(self.encode(f" {speaker.name}")[:NAME_TOKENS] if name else ()),
            *self.encode(":"),
        ]

    def tagged(
        self, words: Words, names: Sequence[Span], references: Container[int] = ()
    ) -> tuple[list[int], list[int]]:
        """The tokens, and where among them each word starts."""
        starts, ends = {name.start for name in names}, {name.end for name in names}
        tokens: list[int] = []
        positions = []
        for n, word in enumerate(words):
            if n in starts:
                tokens += self.encode(OPEN_NAME)
            if n in references:
                tokens += self.encode(REFERENCE)
            positions.append(len(tokens))
            tokens += self.encode(f" {word.text}" if word.space or n == 0 else word.text)
            if n + 1 in ends:
                tokens += self.encode(CLOSE_NAME)
        return tokens, positions

    def context(self, text: str, speaker: Speaker, limit: int, *, names: bool = True) -> list[int]:
        """The last `limit` tokens of a text."""
        words = split(text)
        return self.tagged(words, find_names(words, speaker) if names else [])[0][-limit:]

    def _encode(self, text: str) -> Tokens:
        plain = re.sub(r"\s+", " ", straighten(text))
        return tuple(self.tokenizer.encode(plain, add_special_tokens=False).ids)
