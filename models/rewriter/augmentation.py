"""The same pair about someone else (Granero-Moya 2021, section 2.2.2)."""

import dataclasses
import random
import re
from collections.abc import Iterable, Sequence

from models.rewriter import lexicon
from models.rewriter.records import Record
from models.rewriter.speaker import PRONOUN_FORMS, Speaker
from models.rewriter.words import split

_FEMININE = {"he": "she", "him": "her", "his": "her", "himself": "herself"}
_GENDERED = {*PRONOUN_FORMS["he"], *PRONOUN_FORMS["she"]} | lexicon.GENDERED_NOUNS


def swappable_people(records: Iterable[Record]) -> list[Speaker]:
    """The men and women whose names can be swapped: a given name and a surname."""
    speakers = dict.fromkeys(record.speaker for record in records if record.marked is None)
    return [speaker for speaker in speakers if _is_swappable(speaker)]


def augmented(record: Record, people: Sequence[Speaker], rng: random.Random) -> Record:
    """The record about one of the people, or as it is if a swap could spoil its labels.

    As in the paper, a man can become a woman but not the reverse, since "her" has two masculines.
    """
    speaker = record.speaker
    if not _is_swappable(speaker) or record.marked is not None or _leans_on_name(record):
        return record
    may_change_gender = speaker.pronouns == "he" and not _leans_on_gender(record)
    fitting = [one for one in people if may_change_gender or one.pronouns == speaker.pronouns]
    other = rng.choice(fitting or [speaker])
    swaps = dict(zip(speaker.name.split(), other.name.split(), strict=True))
    if other.pronouns != speaker.pronouns:
        swaps |= _FEMININE | {he.title(): she.title() for he, she in _FEMININE.items()}
    pattern = re.compile(rf"\b({'|'.join(swaps)})\b")

    def swap(text: str) -> str:
        return pattern.sub(lambda match: swaps[match[0]], text)

    return dataclasses.replace(
        record,
        speaker=Speaker(other.name, other.pronouns, tuple(map(swap, speaker.aliases))),
        source=swap(record.source),
        context=swap(record.context),
        targets=tuple(map(swap, record.targets)),
    )


def _is_swappable(speaker: Speaker) -> bool:
    is_plain = re.fullmatch(r"(?!The )[\w-]{2,} [\w-]{2,}", speaker.name)
    return bool(is_plain) and speaker.pronouns in ("he", "she")


def _leans_on_name(record: Record) -> bool:
    """Whether a nickname, an initial or a pun on the name would no longer fit."""
    words, parts = split(record.source), record.speaker.name.split()
    changed = (words[n] for n, changes in record.labels().items() if changes)
    return (
        not {"alias", "unchanged"}.isdisjoint(record.tags)
        or any(word.key == "'" and not word.space for word in words)  # Jones' has no swap.
        or any(
            word.is_capitalised
            and word.text not in parts
            and word.key not in lexicon.FUNCTION_WORDS
            for word in changed
        )
    )


def _leans_on_gender(record: Record) -> bool:
    """Whether any gendered word is left over once the persona's pronouns are gone."""
    others = split(f"{record.context} {record.targets[0]}")
    return any(word.key in _GENDERED or word.key == "mine" for word in others)
