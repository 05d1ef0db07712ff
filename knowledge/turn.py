"""One turn of a conversation with one persona: each public method is a way to reply."""

import random
import re
from collections.abc import Sequence

import numpy as np

from knowledge import wording
from knowledge.finder import Dossier, Finder
from knowledge.memory import Memory, Reply
from knowledge.questions import (
    MAX_QUESTIONS,
    broad_subject,
    doubts_identity,
    name_asked_about,
    split_questions,
)
from knowledge.store import Store
from knowledge.subjects import OFFERED, offer
from knowledge.voice import first_person, leaned_on

BROAD_FACTS = 3
# Something is always loosely "about" a subject, so a broad request takes a surer match.
BROAD_MARGIN = 4.0
SAME_SUBJECT = 0.4
NEXT_ROW_BONUS = 0.15

_INTRODUCTION = re.compile(r"I (am|was) (an?|the|one of) ")
_ENDS_SENTENCE = re.compile(r"[.!?…]\W*$")


class Turn:
    """Replies as the dossier's persona, and updates the memory to match."""

    def __init__(self, store: Store, finder: Finder, dossier: Dossier, memory: Memory) -> None:
        self._store = store
        self._finder = finder
        self._dossier = dossier
        self._memory = memory
        self._told = set(self._rows(memory.told))
        self._latest = self._rows(memory.latest)

    def answer(self, message: str) -> Reply:
        """The facts that answer each question in the message, or "I don't know"."""
        if doubts_identity(message, self._dossier.persona.speaker):
            return self.small_talk("are_you_real")
        questions = split_questions(message)
        after = next(iter(self._latest), None)
        rows: list[int] = []
        remarks = []
        for question in questions[:MAX_QUESTIONS]:
            found = self._find(question, after)
            if not found:
                remarks = [wording.PARTLY_UNKNOWN]
            rows += found
            after = next(iter(found), after)
        if not rows:
            return Reply(f"{self._memory.vary('unknown', wording.UNKNOWN)} {self._offer()}")
        if len(questions) > MAX_QUESTIONS:
            remarks.append(wording.TOO_MANY_QUESTIONS)
        self._memory.subject = self._dossier.facts[rows[0]].id
        return self._tell(rows, closing=remarks)

    def more(self) -> Reply:
        """The untold fact that is closest to the subject."""
        untold = self._untold()
        subjects = self._rows([self._memory.subject])
        if not untold or not subjects:
            return self._change_subject(untold[:1])
        closeness = self._dossier.index.likeness(subjects[0])
        for row in self._latest:
            if row + 1 < len(closeness):
                closeness[row + 1] += (
                    1 if self._dossier.antecedents[row + 1] is not None else NEXT_ROW_BONUS
                )
        row = untold[int(np.argmax(closeness[untold]))]
        if closeness[row] >= SAME_SUBJECT:
            return self._tell([row])
        return self._change_subject(
            [row], opening=[self._memory.vary("new_subject", wording.NEW_SUBJECT)]
        )

    def random_fact(self, seed: str) -> Reply:
        """Any untold fact; the same seed gives the same order."""
        untold = self._untold()
        return self._change_subject(
            untold and [random.Random(f"{seed}{len(untold)}").choice(untold)]
        )

    def introduce(self) -> Reply:
        """The name, and the first fact if that says what the persona is."""
        name = wording.NAME.format(name=self._name())
        if _INTRODUCTION.match(first_person(self._store, self._dossier, 0)):
            return self._change_subject([0], opening=[name])
        return Reply(f"{name} {self._offer()}")

    def repeat(self) -> Reply:
        facts = [self._dossier.facts[row] for row in self._rows(self._memory.last_reply_facts)]
        return Reply(self._memory.last_reply or wording.NOTHING_TO_REPEAT, facts)

    def cite(self) -> Reply:
        """The source of what was last told."""
        facts = [self._dossier.facts[row] for row in self._latest]
        sources = list(dict.fromkeys(fact.source for fact in facts if fact.source))
        if not sources:
            return Reply(wording.NO_SOURCE if facts else wording.NOTHING_TO_SOURCE, facts)
        return Reply(wording.SOURCE.format(sources=wording.listed(sources, "and")), facts)

    def small_talk(self, kind: str) -> Reply:
        return self.say(self._memory.vary(kind, wording.SMALL_TALK[kind]))

    def say(self, line: str) -> Reply:
        """A line of wording, with the persona's name and an offer of subjects filled in."""
        return Reply(
            line.format(name=self._name(), offer=self._offer() if "{offer}" in line else "")
        )

    def _find(self, question: str, after: int | None) -> list[int]:
        matches = self._finder.answers(self._dossier, question, after=after)
        if not (subject := broad_subject(question)):
            return [match.row for match in matches[:1]] or self._first_mention(question)
        shared_words = self._dossier.index.bm25.scores(subject)
        rows = [row for row, score in matches if score > BROAD_MARGIN or shared_words[row]]
        if not rows and after is not None and subject.strip().lower().startswith("your "):
            return self._find(question, None)  # What was offered was checked without a last fact.
        return ([row for row in rows if row not in self._told] or rows)[:BROAD_FACTS]

    def _first_mention(self, question: str) -> list[int]:
        """For "who is Pierre?", the first fact with that name: authors say there who it is."""
        if not (name := name_asked_about(question)):
            return []
        rows = np.flatnonzero(self._dossier.index.bm25.scores(name)).tolist()
        proper = re.compile(rf"(?<=\w )(?![a-z])(?i:{re.escape(name)})\b")
        return [row for row in rows if proper.search(self._dossier.index.texts[row])][:1]

    def _change_subject(self, rows: list[int], opening: Sequence[str] = ()) -> Reply:
        if not rows:
            return Reply(wording.NO_MORE)
        self._memory.subject = self._dossier.facts[rows[0]].id
        return self._tell(rows, opening=opening)

    def _tell(
        self, rows: list[int], opening: Sequence[str] = (), closing: Sequence[str] = ()
    ) -> Reply:
        """Say these facts, each after any fact that it leans on, unless that was just said."""
        spoken: list[int] = []
        for row in rows:
            antecedent = leaned_on(self._store, self._dossier, row)
            if antecedent is not None and not self._is_in_view(antecedent):
                spoken.append(antecedent)
            spoken.append(row)
        rewrites = [first_person(self._store, self._dossier, row) for row in dict.fromkeys(spoken)]
        sentences = [*opening, *rewrites, *closing]
        closed = [text if _ENDS_SENTENCE.search(text) else f"{text}." for text in sentences[:-1]]
        facts = [self._dossier.facts[row] for row in dict.fromkeys([*rows, *spoken])]
        self._memory.latest = [fact.id for fact in facts]
        self._memory.told = list(dict.fromkeys([*self._memory.told, *self._memory.latest]))
        return Reply(" ".join([*closed, sentences[-1]]), facts)

    def _is_in_view(self, antecedent: int) -> bool:
        """Whether the last reply was about this row, so that "it" still points to it."""
        last = self._rows(self._memory.last_reply_facts)
        return bool(last) and all(
            antecedent in (row, self._dossier.antecedents[row]) for row in last
        )

    def _untold(self) -> list[int]:
        """Rows not yet told. One that would repeat the fact it leans on waits until the end."""
        rows = [row for row in range(len(self._dossier.facts)) if row not in self._told]

        def repeats(row: int) -> bool:
            antecedent = self._dossier.antecedents[row]
            return (
                antecedent is not None
                and antecedent in self._told
                and not self._is_in_view(antecedent)
            )

        return [row for row in rows if not repeats(row)] or rows

    def _offer(self) -> str:
        """Two subjects; each pair is offered twice, and then the next."""
        skip = self._memory.uses.get("offer", 0) // 2 * OFFERED
        offered = offer(self._finder, self._dossier, told=self._told, skip=skip)
        subjects = [f"my {subject}" for subject in offered]
        if not subjects:
            return wording.NO_OFFER
        return self._memory.vary("offer", wording.OFFERS).format(
            subjects=wording.listed(subjects, "or")
        )

    def _name(self) -> str:
        """The name, with "the" if the facts give it one: the Eiffel Tower."""
        name = self._dossier.persona.name
        has_article = any(fact.text.startswith(f"The {name} ") for fact in self._dossier.facts[:5])
        return f"the {name}" if has_article and self._dossier.persona.pronouns == "it" else name

    def _rows(self, fact_ids: Sequence[int | None]) -> list[int]:
        return [
            self._dossier.rows[n] for n in fact_ids if n in self._dossier.rows and n is not None
        ]
