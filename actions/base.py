"""What every action does around its one call."""

import asyncio
import dataclasses
import logging
from abc import ABC, abstractmethod
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from knowledge import wording
from knowledge.database import StoreError
from knowledge.host import Host, load_host
from knowledge.memory import Memory, Reply
from knowledge.turn import Turn
from models.errors import GreenroomError

SLOTS = tuple(field.name for field in dataclasses.fields(Memory))
PERSONA_KEY, DEFAULT_PERSONA_KEY = "persona_slug", "default_persona_slug"
logger = logging.getLogger(__name__)


class HostAction(Action, ABC):
    """Always replies. After a failure the slots stay as they were."""

    @abstractmethod
    def reply(self, host: Host, memory: Memory, tracker: Tracker) -> Reply:
        """Runs off the event loop."""

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[dict[str, Any]]:
        # Every channel but `rasa shell` refuses these earlier.
        if len(message(tracker)) > wording.MAX_MESSAGE_LENGTH:
            dispatcher.utter_message(text=wording.TOO_LONG)
            return []
        before = {
            name: tracker.slots[name] for name in SLOTS if tracker.slots.get(name) is not None
        }
        memory = Memory(**before)
        try:
            reply = await asyncio.to_thread(self._reply_as_asked, memory, tracker)
        except Exception as error:
            # Another exception's own message might quote the visitor.
            is_own = isinstance(error, GreenroomError)
            cause = error if is_own else type(error).__name__
            logger.error("%s failed: %s", self.name(), cause, exc_info=not is_own)
            dispatcher.utter_message(
                text=wording.FAILURE, store_failed=isinstance(error, StoreError)
            )
            return []
        dispatcher.utter_message(
            text=reply.text,
            facts=[{"id": f.id, "fact": f.text, "source": f.source} for f in reply.facts],
            persona=memory.persona,
            intent=tracker.latest_message["intent"]["name"],
            switched=reply.switched,
        )
        return [
            SlotSet(name, value)
            for name, value in vars(memory).items()
            if value != before.get(name)
        ]

    def _reply_as_asked(self, memory: Memory, tracker: Tracker) -> Reply:
        """A channel may say, beside the message, who is to speak."""
        asked = tracker.latest_message.get("metadata") or {}
        if slug := asked.get(PERSONA_KEY) or memory.persona or asked.get(DEFAULT_PERSONA_KEY):
            memory.hand_to(slug)
        return self.reply(load_host(), memory, tracker)


class PersonaAction(HostAction, ABC):
    """An action in which the conversation's persona speaks."""

    @abstractmethod
    def speak(self, turn: Turn, tracker: Tracker) -> Reply:
        """Choose the kind of reply."""

    def reply(self, host: Host, memory: Memory, tracker: Tracker) -> Reply:
        return host.reply(memory, message(tracker), lambda turn: self.speak(turn, tracker))


def message(tracker: Tracker) -> str:
    return tracker.latest_message.get("text") or ""
