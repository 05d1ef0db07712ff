"""A visitor's message on its way to Rasa, and the reply on its way back."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from rasa.core.channels.channel import OutputChannel, UserMessage

from actions.base import DEFAULT_PERSONA_KEY, PERSONA_KEY
from knowledge import wording
from knowledge.database import StoreError
from knowledge.entities import Persona
from models.errors import GreenroomError
from models.files import checked_text

# Takes a message through Rasa. Conversations are known by `channel:id`, so that no channel can
# reach another's.
Handler = Callable[[UserMessage], Awaitable[Any]]
MUST_EXIST_KEY = "must_exist"


class MessageTooLongError(GreenroomError):
    """A message is over the limit."""


@dataclass
class Collector(OutputChannel):
    """Gathers one turn's reply whole; Rasa's collector splits text and drops the facts."""

    text: str = wording.FAILURE
    facts: tuple[dict[str, Any], ...] = ()
    persona: str = ""
    intent: str = ""
    switched: bool = False  # The visitor asked for this persona.
    store_failed: bool = False

    async def send_response(self, recipient_id: str, message: dict[str, Any]) -> None:
        self.text = message["text"]
        self.facts = tuple(message.get("facts", ()))
        self.persona = message.get("persona", "")
        self.intent = message.get("intent", "")
        self.switched = message.get("switched", False)
        self.store_failed = message.get("store_failed", False)


def checked_message(value: object, name: str) -> str:
    """A visitor's message, if it is text within the limit."""
    if value is None:
        raise GreenroomError(f'There is no "{name}"; send the message as {{"{name}": "…"}}.')
    text = checked_text(value, name)
    if len(text) > wording.MAX_MESSAGE_LENGTH:
        raise MessageTooLongError(wording.TOO_LONG)
    if not text.strip():
        raise GreenroomError("The message is empty; type something to say.")
    return text


def new_conversation_id() -> str:
    return secrets.token_urlsafe(24)


async def start(handle: Handler, sender: str, persona: Persona) -> Collector:
    """Hand a conversation to a persona, who greets the visitor."""
    parse_data = {
        "text": "",
        "intent": {"name": "switch_persona", "confidence": 1.0},
        "entities": [],
        PERSONA_KEY: persona.slug,
    }
    return await _collect(handle, UserMessage("", Collector(), sender, parse_data=parse_data))


async def say(
    handle: Handler,
    sender: str,
    text: str,
    *,
    persona: str = "",
    default_persona: str = "",
    must_exist: bool = False,
) -> Collector:
    """One turn. By slug, `persona` takes over, and `default_persona` speaks if nobody has yet."""
    metadata = {
        PERSONA_KEY: persona,
        DEFAULT_PERSONA_KEY: default_persona,
        MUST_EXIST_KEY: must_exist,
    }
    return await _collect(handle, UserMessage(text, Collector(), sender, metadata=metadata))


async def _collect(handle: Handler, message: UserMessage) -> Collector:
    await handle(message)
    reply: Collector = message.output_channel
    if reply.store_failed:
        raise StoreError("The store failed during the turn; check it, and try again.")
    return reply
