"""Runs of words that might stand for the persona: names with their titles, and descriptions."""

from collections.abc import Iterator

from models.rewriter import lexicon
from models.rewriter.descriptions import MAX_MODIFIERS, find_descriptions, is_modifier, is_role
from models.rewriter.references import Span, unaccented
from models.rewriter.speaker import Speaker
from models.rewriter.words import Words

_BEFORE_NAMES = ("the", "young", "little", "old")


def find_mentions(words: Words, speaker: Speaker, names: list[Span]) -> list[Span]:
    """Each name with every plausible reach to its left and right, and each description."""
    spans = set(find_descriptions(words, speaker))
    for name in [*names, *_nicknames(words, speaker, names), *_birth_names(words, speaker)]:
        ends = [name.end, *_name_ends(words, name.end)]
        spans.update(Span(start, end) for start in _name_starts(words, name.start) for end in ends)
    return sorted(spans)


def _nicknames(words: Words, speaker: Speaker, names: list[Span]) -> Iterator[Span]:
    """Unlisted names that begin like the persona's or are cut from it: Tobi, Beth."""
    whole = unaccented(speaker.name).lower()
    stems = tuple(part[:2] for part in whole.split() if len(part) > 2)
    named = {n for span in names for n in range(*span)}
    for n, word in enumerate(words):
        is_proper = word.is_capitalised and word.key not in lexicon.FUNCTION_WORDS
        key = unaccented(word.key)
        is_like = key.startswith(stems) or (len(key) > 2 and key[:3] in whole)
        if is_proper and is_like and n not in named:
            yield Span(n, n + 1)


def _birth_names(words: Words, speaker: Speaker) -> Iterator[Span]:
    """The name that opens an article on someone with a stage name: "Brian Warner (born"."""
    end = max(_name_ends(words, 1), default=0)
    is_born = words.keys(end, end + 2) in (("(", "born"), ("was", "born"))
    if is_born and words[0].is_capitalised and speaker.pronouns != "it":
        yield Span(0, end)


def _name_starts(words: Words, start: int) -> Iterator[int]:
    """The name's own start, and that of any title, job or further given name before it."""
    yield start
    before = words.at(start - 1)
    titled = before.is_capitalised or before.quoted or before.key == "." or is_role(before)
    if not (titled or before.key in _BEFORE_NAMES or words.at(start - 2).key in ("the", "a")):
        return
    for index in range(start - 1, max(start - 1 - MAX_MODIFIERS, -1), -1):
        word = words[index]
        if words[index + 1].opens_sentence:
            return
        if word.key == "the" or (
            word.key == "a" and words[index + 1].is_word and index < start - 1
        ):
            yield index
            return
        if is_modifier(words, index) and word.is_word:
            yield index
        elif not (is_modifier(words, index) or word.quoted or word.key in ("and", "'s")):
            return


def _name_ends(words: Words, end: int) -> Iterator[int]:
    """The ends of further names, initials and numerals after a name."""
    for index in range(end, end + 5):
        word = words.at(index)
        if word.opens_sentence:
            return
        if is_modifier(words, index) and (word.is_capitalised or word.key == "."):
            yield index + 1
        elif word.key == "," and words.at(index + 1).key in ("jr", "sr"):
            continue
        elif word.key not in lexicon.NAME_PARTICLES and not word.quoted:
            return
