"""Saying a fact in the first person."""

import re
from collections.abc import Sequence

from knowledge.entities import Fact, Persona
from knowledge.finder import Dossier
from knowledge.schema import rewrites
from knowledge.store import Store
from models.matcher.texts import antecedents
from models.rewriter.engines import rewrite_all
from models.rewriter.gpt2 import load_rewriter, rewriter_version
from models.rewriter.lexicon import RELATIVES
from models.rewriter.records import Record
from models.rewriter.rewrite import Rewrite
from models.rewriter.speaker import PRONOUN_FORMS
from models.rewriter.words import split

CONTEXT_FACTS = 2
_POSSESSED = re.compile(r"(?:His|Her|(?:\w+ )?\w+['’]s?) (\w+(?: \w+)?)")


def first_person(store: Store, dossier: Dossier, row: int) -> str:
    """The author's override; else the stored rewrite; else GPT-2's, which is then stored."""
    fact, speaker = dossier.facts[row], dossier.persona.speaker
    if fact.override:
        return fact.override
    context = _context(dossier.facts, row, dossier.antecedents[row], speaker.pronouns)
    (rewrite,) = store.derive(
        rewrites,
        rewriter_version(),
        {fact.id: repr((speaker, context, fact.text))},
        lambda _: [load_rewriter().rewrite(fact.text, speaker, context).text],
    )
    return rewrite


def leaned_on(store: Store, dossier: Dossier, row: int) -> int | None:
    """The row that must be told first, for "It won" or "She died in 1990" to be understood."""

    def is_about_another(n: int) -> bool:
        opening = _opening(first_person(store, dossier, n))
        return opening in (*PRONOUN_FORMS["he"], *PRONOUN_FORMS["she"])

    if dossier.antecedents[row] is not None or not is_about_another(row):
        return dossier.antecedents[row]
    earlier = reversed(range(max(row - CONTEXT_FACTS, 0), row))
    return next((n for n in earlier if not is_about_another(n)), None)


def by_doubt(store: Store, persona: Persona) -> list[tuple[Fact, Rewrite]]:
    """The facts that have no override, with their rewrites, the least confident first."""
    facts = store.facts(persona)
    leanings = antecedents([fact.text for fact in facts], persona.speaker)
    rows = [row for row, fact in enumerate(facts) if not fact.override]
    records = [
        Record(persona.speaker, facts[n].text, _context(facts, n, leanings[n], persona.pronouns))
        for n in rows
    ]
    rewritten = zip((facts[row] for row in rows), rewrite_all(records), strict=True)
    return sorted(rewritten, key=lambda pair: pair[1].confidence or 0)


def _context(facts: Sequence[Fact], row: int, antecedent: int | None, pronouns: str) -> str:
    """The fact that this one leans on, or those since a relative whom its pronoun could mean.

    Any other neighbour would mislead: most tables are lists, in which "she" is always the persona.
    """
    if antecedent is not None:
        return facts[antecedent].text
    for start in reversed(range(max(row - CONTEXT_FACTS, 0), row)):
        is_pronoun = _opening(facts[start + 1].text) in PRONOUN_FORMS[pronouns]
        if not is_pronoun or facts[start].source != facts[row].source:
            break
        subject = _POSSESSED.match(facts[start].text)
        if subject and not RELATIVES.get(pronouns, frozenset()).isdisjoint(subject[1].split()):
            return " ".join(fact.text for fact in facts[start:row])
    return ""


def _opening(text: str) -> str:
    return split(text[:20]).at(0).key
