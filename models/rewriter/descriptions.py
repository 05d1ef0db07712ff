"""Noun phrases that might describe the persona, or a group that includes the persona."""

from collections.abc import Iterator

from models.rewriter import lexicon, verbs
from models.rewriter.references import Span
from models.rewriter.rules import is_adverb, is_past
from models.rewriter.speaker import Speaker
from models.rewriter.words import Word, Words, is_abbreviation

MAX_MODIFIERS = 7
MAX_SUBJECT = 10
# These join the parts of a long description: the zoo's star, the mother of three.
_LINKS = ("of", "'s", "and", "turned")


def find_descriptions(words: Words, speaker: Speaker) -> Iterator[Span]:
    """Anywhere, "the" with a noun that fits the persona; as a subject, with any noun."""
    for start, word in enumerate(words):
        if word.key in ("the", "this"):
            yield from _fitting(words, start, is_thing=speaker.pronouns == "it")
            before = words.at(start - 1).key
            if word.opens_sentence or before == "," or before in lexicon.CLAUSE_OPENERS:
                yield from _subjects(words, start)
        elif word.opens_sentence and words.at(start + 1).key == "'s" and is_modifier(words, start):
            is_own = word.text in speaker.name  # "Okafor's teacher" is never Okafor.
            spans = () if is_own else _subjects(words, start)
            yield from (span for span in spans if is_role(words[span.end - 1]))


def find_groups(words: Words, speaker: Speaker) -> Iterator[Span]:
    """Descriptions such as "the young couple" and "the Okafors"."""
    surname = speaker.name.lower().rpartition(" ")[2]
    groups = lexicon.GROUPS | {f"{surname}s", f"{surname}es"}
    for start in range(len(words)):
        if words[start].key == "the":
            for end in _phrase_ends(words, start + 1, limit=3):
                if words[end - 1].key in groups or words[start + 1].key == "two":
                    yield Span(start, end)
                    if words.keys(end, end + 2) == ("of", "them"):
                        yield Span(start, end + 2)


def is_role(word: Word) -> bool:
    is_listed = not lexicon.ROLES.isdisjoint((word.key, word.key.rpartition("-")[2]))
    return is_listed or word.key.endswith(lexicon.ROLE_ENDINGS)


def is_modifier(words: Words, index: int) -> bool:
    """Whether this word can stand inside a noun phrase."""
    word, following = words.at(index), words.at(index + 1)
    if word.is_word:
        is_letter = len(word.key) == 1 and word.is_capitalised
        return word.key not in lexicon.FUNCTION_WORDS or is_letter or word.text == "No"
    is_in_number = word.key in ",." and following.key[:1].isdigit() and not following.space
    is_dot = word.key == "." and is_abbreviation(words.at(index - 1))
    return word.key == "&" or is_in_number or is_dot


def _phrase_ends(words: Words, start: int, *, limit: int) -> Iterator[int]:
    for index in range(start, start + limit):
        if is_modifier(words, index):
            yield index + 1
        elif index == start or words.at(index).key not in ("and", "then"):
            return


def _fitting(words: Words, start: int, *, is_thing: bool) -> Iterator[Span]:
    for end in _phrase_ends(words, start + 1, limit=MAX_MODIFIERS):
        head = words[end - 1]
        is_inflected = head.key.endswith(("s", "ed")) and not head.key.endswith("ss")
        is_noun = end == start + 2 or not (is_inflected or is_adverb(head))
        # In "the physicist Hertha Ayrton" the description is only half of a mention.
        is_whole = not words.at(end).text.istitle() or words.at(end).key == "i"
        if is_whole and (is_role(head) or (is_thing and is_noun)):
            yield Span(start, end)
            if words.at(end).key == "of" and words.at(end + 1).key in lexicon.NUMBERS:
                yield Span(start, end + 2)
        if is_inflected and is_role(words[end - 2]) and words[end - 2].text.islower():
            return


def _subjects(words: Words, start: int) -> Iterator[Span]:
    """Each phrase from `start` that a verb or a possessive could follow, up to a sure verb."""
    for end in range(start + 2, min(start + MAX_SUBJECT, len(words) - 1) + 1):
        last, following = words[end - 1], words[end]
        if not (is_modifier(words, end - 1) or last.quoted or last.key in _LINKS):
            return
        if not last.is_word or last.key in _LINKS or following.is_capitalised or following.quoted:
            continue
        form = verbs.first_person(following.key)
        is_sure = following.key in lexicon.AUXILIARIES or form in lexicon.COMMON_VERBS
        is_verb = is_sure or form or is_past(following.key) or is_adverb(following)
        if is_verb or following.key == "'s":
            yield Span(start, end)
        if is_sure or (is_past(following.key) and following.key not in _LINKS):
            return
