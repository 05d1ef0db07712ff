"""Cutting a text into stretches short enough for the models to read at once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from models.rewriter.alignment import changed_words
from models.rewriter.edits import Edit, edited
from models.rewriter.references import Span, find_names
from models.rewriter.speaker import Speaker
from models.rewriter.words import Words, split

PASSAGE_TOKENS = 120
CONTEXT_CHARACTERS = 800


@dataclass(frozen=True)
class Passage:
    """Some words to rewrite, where they name the persona, and the text before them."""

    speaker: Speaker
    words: Words
    names: list[Span]
    context: str

    def context_after(self, rewrite: str) -> str:
        """The context of the next passage. The last "she" that became "I" is named in it."""
        words, speaker = self.words, self.speaker
        settled = sorted(
            n for n in changed_words(words, rewrite) if words[n].key == speaker.pronouns
        )
        named = edited(words, (Edit(n, n + 1, speaker.name) for n in settled[-1:]))
        return f"{self.context} {named.lstrip()}"[-CONTEXT_CHARACTERS:]


def passages(
    text: str, speaker: Speaker, context: str, encode: Callable[[str], Sequence[int]]
) -> Iterator[Passage]:
    """Cut a text at sentence ends. Each passage has the context of the whole text."""
    context = context.rstrip()[-CONTEXT_CHARACTERS:]
    for words in _cut(split(text), encode):
        yield Passage(speaker, words, find_names(words, speaker), context)


def _cut(words: Words, encode: Callable[[str], Sequence[int]]) -> Iterator[Words]:
    sizes = [len(encode(word.space + word.text)) for word in words]
    start = 0
    while start < len(words):
        end, size = start + 1, sizes[start]
        while end < len(words) and size + sizes[end] <= PASSAGE_TOKENS:
            end, size = end + 1, size + sizes[end]
        if end < len(words):
            gaps = [n for n in range(start + 1, end + 1) if words[n].space and not words[n].quoted]
            sentences = [n for n in gaps if words[n].opens_sentence]
            clauses = [n for n in gaps if words[n - 1].key in ",;:"]
            spaces = [n for n in range(start + 1, end + 1) if words[n].space]
            end = (sentences or clauses or gaps or spaces or [end])[-1]
        yield Words(words[start:end])
        start = end
