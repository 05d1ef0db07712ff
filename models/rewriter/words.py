"""Splitting text into words that remember their spacing and whether they are quoted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from models.rewriter.lexicon import ABBREVIATIONS

_CLITIC = r"['’](?i:s|d|ll|re|ve|m)\b"
# The bounds keep any one word well inside GPT-2's window; a longer run becomes several words.
_WORD = re.compile(
    rf"(\s*)((?<=[\w.]){_CLITIC}|\w{{1,24}}(?:(?!{_CLITIC})[-'’]\w{{1,14}}){{0,4}}|\S)"
)
# A straight quote opens only before a word, which tells it from inches and apostrophes.
_QUOTATION = re.compile(
    r"""“[^“”]*”|«[^«»]*»|„[^„“”]*[“”]|``.*?''|(?<![\w'’"])"(?=\S)[^"]*"
    |(?<![\w.'])['‘](?!'|\d\d|n['’]?\s|em\b|til\b)(?=\S)(?:[^'‘’]|(?<=\w)['’](?=\w))*(?<=\S)['’](?!\w)""",
    re.VERBOSE,
)
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True)
class Word:
    """A word, a clitic such as 's, or one mark of any other kind."""

    space: str
    text: str
    key: str
    quoted: bool
    opens_sentence: bool

    @property
    def is_word(self) -> bool:
        return self.text[:1].isalnum()

    @property
    def is_capitalised(self) -> bool:
        return self.text[:1].isupper()


NOTHING = Word("", "", "", quoted=False, opens_sentence=False)


class Words(list[Word]):
    """A text's words."""

    def at(self, index: int) -> Word:
        """The word at this index, or an empty one beyond either end."""
        return self[index] if 0 <= index < len(self) else NOTHING

    def keys(self, start: int, end: int) -> tuple[str, ...]:
        return tuple(word.key for word in self[start:end])

    def offsets(self) -> list[int]:
        """Where each word starts in the text."""
        ends = accumulate(len(word.space) + len(word.text) for word in self)
        return [end - len(word.text) for end, word in zip(ends, self, strict=True)]


def straighten(text: str) -> str:
    """Make curly quotes and apostrophes straight."""
    return text.translate(_STRAIGHT)


def split(text: str) -> Words:
    """Split a text so that `join` gives it back, less any white space at its end."""
    quoted = {n for match in _QUOTATION.finditer(text) for n in range(*match.span())}
    words = Words()
    opening = True
    for match in _WORD.finditer(text.rstrip()):
        space, token = match.groups()
        opening = opening or "\n" in space
        key = straighten(token).lower()
        words.append(Word(space, token, key, match.start(2) in quoted, opening))
        if token[0].isalnum():
            opening = False
        elif token in "!?" or (token == "." and not is_abbreviation(words.at(len(words) - 2))):
            opening = True
        elif token in ",;":
            opening = False
    return words


def is_abbreviation(word: Word) -> bool:
    """Whether a full stop after this word belongs to it."""
    return word.key in ABBREVIATIONS or (len(word.key) == 1 and word.key.isalpha())


def join(words: Sequence[Word]) -> str:
    return "".join(word.space + word.text for word in words)
