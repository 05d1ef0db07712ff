"""People's own first-person sentences, turned into the third person to make their sources."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from models.files import read_json_lines
from models.rewriter import lexicon, verbs
from models.rewriter.derivation.pairs import Pair, pair
from models.rewriter.edits import Edit, capitalise, edited
from models.rewriter.rules import is_past, skip_adverbs
from models.rewriter.speaker import PRONOUN_FORMS, Speaker
from models.rewriter.words import Words, split

_FIRST = ("i", "me", "my", "myself")
_THIRD = {
    "he": ("he", "him", "his", "himself"),
    "she": ("she", "her", "her", "herself"),
    "they": ("they", "them", "their", "themselves"),
}
_PRESENT = lexicon.COMMON_VERBS | {"am", "don't", "haven't"}
_FOR_THEY = {"am": "are", "was": "were", "wasn't": "weren't", "'m": "'re"}
# A sentence with one of these might have another right rewrite than its own words.
_UNSURE = {"we", "us", "our", "mine", "you", "your", "im", "'d"} | lexicon.REPORTING_VERBS


def first_person_pairs(
    path: Path, speakers: Sequence[Speaker], rng: random.Random
) -> Iterator[Pair]:
    """A pair for each sentence that can be turned safely, about one of the speakers."""
    people = [speaker for speaker in speakers if speaker.pronouns in _THIRD]
    for _, fields in read_json_lines(path):
        words, speaker = split(fields["text"]), rng.choice(people)
        if edits := _edits(words, speaker):
            yield pair(speaker, edited(words, edits), [fields["text"].rstrip()])


def _edits(words: Words, speaker: Speaker) -> list[Edit]:
    """The first mention becomes the name, and the others pronouns. Empty when in doubt."""
    edits: list[Edit] = []
    for n, word in enumerate(words):
        is_joined = words.at(n - 1).key in ("and", "but", "or", ",")
        is_far_verb = is_joined and words.at(skip_adverbs(words, n)).key in _PRESENT
        is_unsure = word.key in _UNSURE or word.key in PRONOUN_FORMS[speaker.pronouns]
        if word.quoted or word.text == "i" or is_far_verb or is_unsure:
            return []
        if word.key not in _FIRST:
            continue
        role = _FIRST.index(word.key)
        text = _THIRD[speaker.pronouns][role]
        if not edits and word.key != "myself":
            text = speaker.name + ("'s" if word.key == "my" else "")
        if word.key == "i":
            verb = _verb(words, skip_adverbs(words, n + 1), is_plural=text == "they")
            if not verb or (words.at(n - 1).key == "and" and words.at(n - 2).is_word):
                return []
        edits.append(Edit(n, n + 1, capitalise(text) if word.opens_sentence else text))
        if word.key == "i" and verb:
            edits.append(verb)
    return edits


def _verb(words: Words, index: int, *, is_plural: bool) -> Edit | None:
    """The verb as it goes with the new subject, if it is one that the word lists know."""
    key = words.at(index).key
    is_present = key in _PRESENT or key in ("'m", "'ve")
    if not (is_present or is_past(key) or key in lexicon.AUXILIARIES):
        return None
    if is_plural:
        key = _FOR_THEY.get(key, key)
    elif is_present:
        key = "'s" if key[0] == "'" else verbs.third_person(key)
    return Edit(index, index + 1, key)
