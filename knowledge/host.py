"""The host of every conversation: it settles who is speaking, and gives that persona the turn."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from knowledge import wording
from knowledge.entities import Persona
from knowledge.finder import Finder
from knowledge.memory import Memory, Reply
from knowledge.names import UnknownPersonaError, mentioned, resolve
from knowledge.store import Store
from knowledge.subjects import offer
from knowledge.turn import Turn
from models.matcher.matcher import load_matcher

DEFAULT_PERSONA = "marie-curie"
PERSONAS_LISTED = 20
SUGGESTED = 4

_ASKS_FOR = re.compile(
    r"^\W*(?:(?:can|could|may) (?:i|we)|let me|let'?s"
    r"|i(?: want| wanna|'?d like| would like)(?: to)?|now|please| )*"
    r"(?:(?:talk|speak|chat) (?:to|with)|switch to|change to) (.+?)(?: please| now| instead)?\W*$",
    re.IGNORECASE,
)


def default_persona(store: Store) -> Persona:
    """Who speaks until a visitor chooses."""
    return resolve(store, os.environ.get("GREENROOM_PERSONA") or DEFAULT_PERSONA)


class Host:
    """Threads may share one, as long as each conversation has one turn at a time."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.finder = Finder(store, load_matcher())

    def reply(self, memory: Memory, message: str, speak: Callable[[Turn], Reply]) -> Reply:
        """Let the conversation's persona `speak`, unless the message just names another."""
        persona = self.store.persona(memory.persona)
        if chosen := self._named_outright(message, bare=memory.choosing or persona is None):
            return self.start(memory, chosen)
        is_new = persona is None
        persona = persona or default_persona(self.store)
        memory.persona = persona.slug
        reply = speak(self._turn(persona, memory))
        _remember(memory, reply)
        if is_new and persona.name not in reply.text:
            return Reply(
                f"{reply.text} {wording.DEFAULT_PERSONA.format(name=persona.name)}", reply.facts
            )
        return reply

    def start(self, memory: Memory, persona: Persona) -> Reply:
        """Hand the conversation to a persona."""
        if persona.slug == memory.persona:
            return replace(self._turn(persona, memory).say(wording.SAME_PERSONA), switched=True)
        memory.hand_to(persona.slug)
        reply = self._turn(persona, memory).say(wording.WELCOME)
        memory.uses = {"greet": 1}
        return _remember(memory, replace(reply, switched=True))

    def profile(self, name: str) -> dict[str, Any]:
        """A persona's public details, with questions that it has been checked to answer."""
        dossier = self.finder.dossier(resolve(self.store, name))
        subjects = offer(self.finder, dossier, told=(), skip=0, count=SUGGESTED)
        questions = [wording.SUGGESTION.format(subject=subject) for subject in subjects]
        suggestions = [*questions, wording.ANY_FACT]
        return dossier.persona.details() | {"facts": len(dossier.facts), "suggestions": suggestions}

    def switch(self, memory: Memory, message: str) -> Reply:
        """Start with the persona that the message asks for, or say who there is."""
        if chosen := self._named_outright(message, bare=True):
            return self.start(memory, chosen)
        everyone = self.store.personas()
        others = [persona for persona in everyone if persona.slug != memory.persona]
        matches = mentioned(others, message) or mentioned(everyone, message)
        if len(matches) == 1:
            return self.start(memory, matches[0])
        if matches:
            text = wording.WHICH_PERSONA.format(names=_names(matches))
        else:
            text = f"{wording.NO_SUCH_PERSONA} {wording.PERSONAS.format(names=_names(everyone))}"
        return _remember(memory, Reply(text), choosing=True)

    def list_personas(self, memory: Memory, message: str) -> Reply:
        """Say who there is, unless the message asks for one of them."""
        if chosen := self._named_outright(message, bare=False):
            return self.start(memory, chosen)
        text = wording.PERSONAS.format(names=_names(self.store.personas()))
        return _remember(memory, Reply(text), choosing=True)

    def _turn(self, persona: Persona, memory: Memory) -> Turn:
        return Turn(self.store, self.finder, self.finder.dossier(persona), memory)

    def _named_outright(self, message: str, *, bare: bool) -> Persona | None:
        """The persona in "talk to NAME", whatever the name; with `bare`, in "NAME" too."""
        request = _ASKS_FOR.match(message)
        if not request and not bare:
            return None
        try:
            return resolve(self.store, request[1] if request else message)
        except UnknownPersonaError:
            is_short = request and len(request[1].split()) <= 2  # Not "you about Einstein".
            misspelt = mentioned(self.store.personas(), message) if is_short else []
            return misspelt[0] if len(misspelt) == 1 else None


def _remember(memory: Memory, reply: Reply, *, choosing: bool = False) -> Reply:
    memory.last_reply, memory.choosing = reply.text, choosing
    memory.last_reply_facts = [fact.id for fact in reply.facts]
    return reply


def _names(personas: list[Persona]) -> str:
    names = [persona.name for persona in personas[:PERSONAS_LISTED]]
    if len(personas) > PERSONAS_LISTED:
        names.append(f"one of {len(personas) - PERSONAS_LISTED:,} others")
    return wording.listed(names, "or")


@cache
def load_host() -> Host:
    """The process's one host, on the store that the environment names."""
    return Host(Store())
