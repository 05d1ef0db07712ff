"""Every edit that a correct rewrite could need. GPT-2 chooses among these and can make no other."""

from collections.abc import Iterator

from models.rewriter import lexicon, verbs
from models.rewriter.descriptions import find_groups
from models.rewriter.edits import Edit, replace
from models.rewriter.mentions import find_mentions
from models.rewriter.references import Span
from models.rewriter.rules import is_adverb, may_be_noun, possessive_end
from models.rewriter.speaker import PRONOUN_FORMS, Speaker
from models.rewriter.words import Words

# What is owed while a list such as "Okafor, Ben and Tom" still has its own "and" to give up.
OPEN_LIST = ","


def licensed_edits(words: Words, speaker: Speaker, names: list[Span]) -> list[Edit]:
    """The edits on offer for these words; they overlap, and most will not be taken."""
    mentions = find_mentions(words, speaker, names)
    subjects = [Span(n, n + 1) for n, word in enumerate(words) if word.key == speaker.pronouns]
    edits = [*_pronouns(words, speaker), *_fragments(words)]
    for span in mentions:
        edits += _mention(words, span, ("I", "me", "my", "mine"), contracted=("I'm", "I've"))
    for span in find_groups(words, speaker):
        edits += _mention(words, span, ("we", "us", "our", "ours"), contracted=())
    for span in [*mentions, *subjects]:
        edits += [*_reports(words, span), *_joint_subjects(words, span)]
    edits = [
        edit for edit in edits if not words[edit.start].quoted and not words[edit.end - 1].quoted
    ]
    return edits + list(_verbs(words, speaker, edits))


def _pronouns(words: Words, speaker: Speaker) -> Iterator[Edit]:
    for n, word in enumerate(words):
        if _is_in_title(words, n):
            continue
        if word.key in lexicon.PLURAL:
            yield replace(words, n, n + 1, lexicon.PLURAL[word.key])
        if word.key not in PRONOUN_FORMS[speaker.pronouns]:
            continue
        if words.at(n + 1).key == "'s":
            yield from (replace(words, n, n + 2, text) for text in ("I'm", "I've"))
        else:
            yield from (replace(words, n, n + 1, text) for text in lexicon.SINGULAR[word.key])


def _is_in_title(words: Words, index: int) -> bool:
    """Whether a pronoun has a capital in mid-sentence, among others: the play His Own Man."""
    word, before = words[index], words.at(index - 1)
    in_capitals = words.at(index + 1).text.istitle() or before.text.istitle()
    return word.text.istitle() and before.is_word and not word.opens_sentence and in_capitals


def _mention(
    words: Words, span: Span, forms: tuple[str, str, str, str], *, contracted: tuple[str, ...]
) -> Iterator[Edit]:
    subject, object_, possessive, standalone = forms
    end = possessive_end(words, span.end)
    if end > span.end:
        texts = [possessive, *(contracted if _may_follow_is_or_has(words, end) else ())]
        if not may_be_noun(words.at(end)):
            texts.append(standalone)
    else:
        texts = [subject, object_]
        if words.at(span.start - 1).key == "of":
            texts.append(standalone)
        if words.at(end).key == "and":  # Okafor and Tom's house
            texts.append(possessive)
    yield from (replace(words, span.start, end, text) for text in texts)


def _may_follow_is_or_has(words: Words, index: int) -> bool:
    """Tells "Okafor's never flown" from "Okafor's native language"."""
    word, following = words.at(index), words.at(index + 1)
    is_participle = word.key.endswith(("ed", "en", "ing", "wn", "ne", "ng", "un"))
    is_measure = word.key.isdigit() or following.key in ("than", "of", "at", "to", "about")
    return is_participle or is_measure or is_adverb(word) or word.key in lexicon.AFTER_IS_OR_HAS


def _reports(words: Words, subject: Span) -> Iterator[Edit]:
    """Drop "she has said that" before a statement, or ", she says" inside or after one."""
    start, end = subject
    while words.at(end).key in ("has", "have", "had", "'s", "'ve") or is_adverb(words.at(end)):
        end += 1
    if words.at(end).key in lexicon.REPORTING_VERBS:
        end += 1
    elif words.at(start - 1).key in lexicon.REPORTING_VERBS:
        start, end = start - 1, subject.end
    else:
        return
    if words.at(start - 1).key == "," and not words.at(end).is_word:
        yield Edit(start - 1, end, "")
        if words.at(end).key == ",":
            yield Edit(start - 1, end + 1, "")
    elif start == subject.start:
        # Without "that", most of these verbs take an object: she explained the rules.
        if words.at(end).is_word and words[end - 1].key.startswith(
            ("sa", "admit", "reveal", "confess")
        ):
            yield Edit(start, end, "")
        if words.at(end).key == "that" and end + 1 < len(words):
            yield Edit(start, end + 1, "")


def _joint_subjects(words: Words, subject: Span) -> Iterator[Edit]:
    """Lift the persona out of "Okafor and Tom", so that "and I" can follow Tom."""
    start, end = subject
    listed = words.at(end).key == ","
    joint = words.at(end + listed).key
    if joint in ("and", "or", "nor") and words.at(end + listed + 1).is_word:
        yield Edit(start, end + listed + 1, "", owes=f"{joint} I")
    elif listed and words.at(end + 1).is_word and _closes_list(words, end + 2):
        yield Edit(start, end + 1, "", owes=OPEN_LIST)


def _closes_list(words: Words, start: int) -> bool:
    """Whether an "and" with a word after it comes soon, in this sentence."""
    for n in range(start, min(start + 12, len(words))):
        if words[n].opens_sentence or words[n].key in ".!?":
            return False
        if words[n].key == "and" and not words[n].quoted:
            return words.at(n + 1).is_word
    return False


def _fragments(words: Words) -> Iterator[Edit]:
    """Give a subject to "Loves jazz." or "Born in Lagos."."""
    openers = lexicon.IRREGULAR_PASTS | lexicon.AUXILIARIES | lexicon.ADVERBS
    for n, word in enumerate(words):
        key = word.key
        if not word.opens_sentence or key in lexicon.FUNCTION_WORDS - openers:
            continue
        has_no_object = words.at(n + 1).key in lexicon.PREPOSITIONS | {"after", "as"}
        if key == "born" or (key in lexicon.NEED_AN_OBJECT and has_no_object):
            yield Edit(n, n + 1, f"I was {key}")
        elif form := verbs.first_person(key):
            yield Edit(n, n + 1, f"I {form}")
        elif key.endswith("ed") or key in openers:
            yield Edit(n, n + 1, f"I {key}")


def _verbs(words: Words, speaker: Speaker, edits: list[Edit]) -> Iterator[Edit]:
    """Offer agreement from just before the first place where "I" or "we" could stand."""

    def starts(*forms: str) -> set[int]:
        return {edit.start for edit in edits if edit.text.partition(" ")[0].lower() in forms}

    subjects = starts("i", "i'm", "i’m", "i've", "i’ve", "we")
    first_subject, first_group = (
        min(s, default=len(words) + 1) - 1 for s in (subjects, starts("we"))
    )
    for n in range(max(first_subject, 0), len(words)):
        word = words[n]
        after_article = words.at(n - 1).key in lexicon.DETERMINERS
        # A capital marks a name, unless the verb comes before its subject: "Does she swim?"
        is_proper = word.text.istitle() and not (word.opens_sentence and n + 1 in subjects)
        if word.quoted or after_article or is_proper:
            continue
        forms = [verbs.first_person(word.key)]
        if speaker.pronouns == "they":
            forms.append(verbs.FROM_PLURAL.get(word.key))
        if n >= first_group:
            forms.append(verbs.TO_PLURAL.get(word.key))
        yield from (replace(words, n, n + 1, form) for form in forms if form)
