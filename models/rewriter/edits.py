"""An edit to a run of words, and how its letter case is settled."""

from collections.abc import Iterable
from dataclasses import dataclass

from models.rewriter.lexicon import SINGULAR
from models.rewriter.words import Word, Words, join


@dataclass(frozen=True)
class Edit:
    """Replace the words from `start` up to `end` with `text`, which may be empty.

    An edit with `owes` lifts the persona out of a joint subject: that text ("and I") must be put
    back before the sentence ends.
    """

    start: int
    end: int
    text: str
    owes: str = ""


def capitalise(text: str) -> str:
    """Raise the first letter, unless the word has a case of its own, like iPhone."""
    first_word = text.split(" ", 1)[0]
    return text[0].upper() + text[1:] if first_word.islower() else text


def leads(word: Word) -> bool:
    """Whether this word's capital is owed to its place, so that a replacement inherits it."""
    is_common = word.key in SINGULAR or word.key in ("the", "this")
    return word.is_capitalised and (word.opens_sentence or is_common)


def replace(words: Words, start: int, end: int, text: str) -> Edit:
    """An edit whose text takes the letter case and the apostrophe of what it replaces."""
    first = words[start]
    if any("’" in word.text for word in words[start:end]):
        text = text.replace("'", "’")
    beside = words.at(end) if words.at(end).is_word else words.at(start - 1)
    if all(len(word.text) > 1 and word.text.isupper() for word in (first, beside)):
        text = text.upper()
    # In "from The Winter Orchard" the capital belongs to the name.
    is_own = end - start > 1 and words.at(start - 1).is_word and not first.opens_sentence
    return Edit(start, end, capitalise(text) if leads(first) and not is_own else text)


def edited(words: Words, edits: Iterable[Edit]) -> str:
    """The text after some replacements, which are in order and do not overlap."""
    pieces, done = [], 0
    for edit in edits:
        pieces += [join(words[done : edit.start]), words[edit.start].space, edit.text]
        done = edit.end
    return "".join(pieces) + join(words[done:])
