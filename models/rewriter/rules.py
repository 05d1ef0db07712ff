"""The rule-based rewriter (Granero-Moya 2021, section 2.2.1), which also drafts for GPT-2.

It tags the persona's names, replaces the pronouns of the persona's gender, and settles case and
agreement from the neighbouring words.
"""

from collections.abc import Iterator

from models.rewriter import lexicon, verbs
from models.rewriter.edits import Edit, edited, replace
from models.rewriter.references import Span, find_names
from models.rewriter.speaker import PRONOUN_FORMS, Speaker
from models.rewriter.words import Word, Words, split

_NOUN_CANNOT_FOLLOW = (
    lexicon.DETERMINERS | lexicon.PREPOSITIONS | lexicon.CLAUSE_OPENERS | lexicon.AUXILIARIES
) | {"again", "away", "back", "down", "out", "this"}


def rewrite_by_rules(text: str, speaker: Speaker) -> str:
    """The text in the first person, by the rules alone."""
    words = split(text)
    edits = draft_edits(words, speaker, find_names(words, speaker))
    return edited(words, edits) + text[len(text.rstrip()) :]


def draft_edits(words: Words, speaker: Speaker, names: list[Span]) -> list[Edit]:
    """The rules' edits, in order and without overlaps."""
    pronouns = [
        Span(n, n + 1)
        for n, word in enumerate(words)
        if word.key in PRONOUN_FORMS[speaker.pronouns]
    ]
    edits: list[Edit] = []
    for span in [*pronouns, *(name for name in names if not is_namesake(words, name))]:
        if not words[span.start].quoted:
            edits.append(_mention(words, span))
            if edits[-1].text.startswith("I"):
                edits += _agreement(words, edits[-1].end, speaker)
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if not kept or kept[-1].end <= edit.start:
            kept.append(edit)
    return kept


def is_adverb(word: Word) -> bool:
    return word.key in lexicon.ADVERBS or (word.key.endswith("ly") and not word.is_capitalised)


def may_be_noun(word: Word) -> bool:
    """Whether this word could begin what a possessive owns."""
    return word.key not in _NOUN_CANNOT_FOLLOW and (word.is_word or word.quoted)


def possessive_end(words: Words, end: int) -> int:
    """Where a possessive mark that starts at `end` stops; `end` itself if there is none."""
    mark = words.at(end)
    bare = mark.key == "'" and not mark.space and words.at(end - 1).key.endswith(("s", "z", "x"))
    return end + 1 if mark.key == "'s" or (bare and not mark.quoted) else end


def is_namesake(words: Words, name: Span) -> bool:
    """Whether the name is part of a longer one: Ben Okafor, the Okafor Prize."""
    before, after = words.at(name.start - 1), words.at(name.end)
    proper = (word for word in (before, after) if word.text.istitle() and not word.opens_sentence)
    return before.key in lexicon.DETERMINERS or any(word.key != "i" for word in proper)


def _mention(words: Words, span: Span) -> Edit:
    start, end = span
    key = words[start].key
    is_pronoun = end - start == 1 and key in lexicon.SINGULAR
    if possessive_end(words, end) > end:
        following = words.at(skip_adverbs(words, end + 1)).key
        if following in ("been", "got", "had") or (is_pronoun and is_past(following)):
            return replace(words, start, end + 1, "I've")
        return replace(words, start, end + 1, "I'm" if is_pronoun else "my")
    if not is_pronoun or key == "it":
        return replace(words, start, end, "I" if _is_subject(words, span) else "me")
    forms = lexicon.SINGULAR[key]
    stands_alone = not may_be_noun(words.at(end))
    return replace(
        words, start, end, forms[1] if key in ("her", "his") and stands_alone else forms[0]
    )


def is_past(key: str) -> bool:
    return key.endswith("ed") or key in lexicon.IRREGULAR_PASTS


def _is_subject(words: Words, span: Span) -> bool:
    before = words.at(span.start - 1)
    if (
        words[span.start].opens_sentence
        or before.key in lexicon.CLAUSE_OPENERS
        or not before.is_word
    ):
        return True
    following = words.at(skip_adverbs(words, span.end)).key
    is_verb = (
        following in lexicon.AUXILIARIES or is_past(following) or verbs.first_person(following)
    )
    return before.key not in lexicon.PREPOSITIONS and bool(is_verb)


def skip_adverbs(words: Words, index: int) -> int:
    while is_adverb(words.at(index)):
        index += 1
    return index


def _agreement(words: Words, subject_end: int, speaker: Speaker) -> Iterator[Edit]:
    """Change the verb next to "I", and well-known verbs joined to it by "and", "but" or a comma."""
    index = skip_adverbs(words, subject_end)
    key = words.at(index).key
    form = verbs.first_person(key) or (speaker.pronouns == "they" and verbs.FROM_PLURAL.get(key))
    if form and words[subject_end - 1].key != "'s":
        yield replace(words, index, index + 1, form)
    for joint in range(index + 1, len(words)):
        if words[joint].opens_sentence or words[joint].key in ("who", "which", "that", ";"):
            return
        if words[joint].key in ("and", "but", "or", ",") and not words[joint].quoted:
            index = skip_adverbs(words, joint + 1)
            key = words.at(index).key
            form = verbs.first_person(key)
            is_verb = form in lexicon.COMMON_VERBS or key in lexicon.AUXILIARIES
            if form and is_verb and not words[index].is_capitalised:
                yield replace(words, index, index + 1, form)
