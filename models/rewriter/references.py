"""The reference recogniser: where a text names the persona (Granero-Moya 2021, section 2.2.2)."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from models.rewriter.lexicon import FUNCTION_WORDS, HONORIFICS, NAME_PARTICLES, NAME_SUFFIXES
from models.rewriter.speaker import Speaker
from models.rewriter.words import Words, is_abbreviation, split

_STROKED = str.maketrans("łŁøØđĐ", "lLoOdD")  # Unicode does not decompose these.


class Span(NamedTuple):
    """The words from `start` up to, but not including, `end`."""

    start: int
    end: int


def unaccented(text: str) -> str:
    """Drop accents, which people leave out when they type a name."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text).translate(_STROKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=256)
def _names(speaker: Speaker) -> dict[tuple[str, ...], bool]:
    """Each way to write the persona's name, and whether it counts in lower case too."""
    names: dict[tuple[str, ...], bool] = {}
    name = split(speaker.name)
    keys = tuple(unaccented(word.key) for word in name)
    filler = HONORIFICS | NAME_PARTICLES | NAME_SUFFIXES | FUNCTION_WORDS - {"will", "may"}
    main = [
        n for n, key in enumerate(keys) if key[:1].isalpha() and len(key) > 1 and key not in filler
    ]
    for start in range(len(keys)):
        for end in range(start + 1, len(keys) + 1):
            dangles = keys[end - 1] in NAME_PARTICLES or not name[start].is_word
            if not dangles and any(start <= n < end for n in main):
                names[keys[start:end]] = end - start > 1
    initials = [key[0] for key in keys if key[:1].isalpha() and key not in filler]
    for key in keys:  # Assad, for al-Assad.
        particle, _, rest = key.partition("-")
        if rest and particle in NAME_PARTICLES:
            names[(rest,)] = False
    lettered = re.search(r"(\w\. ?){2,}", speaker.name)
    if lettered:
        names[tuple(word.key for word in split(unaccented(lettered[0])))] = False
    if len(initials) > 1 and speaker.pronouns != "it":
        names[tuple(part for initial in initials for part in (initial, "."))] = False
    for whole in (speaker.name, *speaker.aliases):
        keys = tuple(unaccented(word.key) for word in split(whole))
        names[keys] = len(keys) > 1 or whole.islower()
        if keys[:1] == ("the",):
            names.setdefault(keys[1:], False)
    names.pop((), None)
    return names


def find_names(words: Words, speaker: Speaker) -> list[Span]:
    """The longest matches of the name, its parts, its initials and the aliases, in order."""
    names = _names(speaker)
    longest = max(map(len, names), default=0)
    keys = [unaccented(word.key) for word in words]
    acronym = "".join(part[0] for part in speaker.name.split()).upper()
    careless = not any(word.is_capitalised for word in words)
    spans: list[Span] = []
    start = 0
    while start < len(words):
        end = start + 1 if len(acronym) > 1 and words[start].text == acronym else start
        for stop in range(start + 1, min(start + longest, len(words)) + 1):
            any_case = names.get(tuple(keys[start:stop]))
            if any_case is not None and (any_case or careless or not words[start].text.islower()):
                end = stop
        if end > start:
            if spans and spans[-1].end == start:
                start = spans.pop().start
            spans.append(Span(start, end))
        start = max(end, start + 1)
    return [_with_title(words, span, speaker) for span in spans]


def _with_title(words: Words, span: Span, speaker: Speaker) -> Span:
    """Take in "Dr." before a name, or "the" before the name of a thing."""
    start = span.start
    if words.at(start - 1).key == "." and is_abbreviation(words.at(start - 2)):
        start -= 1
    before = words.at(start - 1)
    titled = before.key in HONORIFICS and before.is_capitalised
    if titled or (before.key == "the" and speaker.pronouns == "it"):
        return Span(start - 1, span.end)
    return span
