"""A tracker store whose cost stays flat however long, or however many, the conversations."""

import asyncio
from collections.abc import Iterable
from typing import Any

from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.events import ActionExecuted, SlotSet
from rasa.shared.core.trackers import DialogueStateTracker

from bot.settings import settings
from knowledge.conversations import load_conversations


class BoundedTrackerStore(TrackerStore):
    """Keeps each conversation's slots in SQL. No rule looks back, so no message is kept."""

    def __init__(self, domain: Any = None, event_broker: Any = None, **kwargs: Any) -> None:
        super().__init__(domain, event_broker, **kwargs)
        self._conversations = load_conversations()

    async def save(self, tracker: DialogueStateTracker) -> None:
        await self.stream_events(tracker)
        values = tracker.current_slot_values()
        slots = {name: value for name, value in values.items() if value is not None}
        seconds = settings().conversation_seconds
        await asyncio.to_thread(self._conversations.put, tracker.sender_id, slots, seconds)

    async def retrieve(self, sender_id: str) -> DialogueStateTracker | None:
        slots = await asyncio.to_thread(self._conversations.get, sender_id)
        if slots is None:
            return None
        # A message comes straight after an action_listen, which the rules need to see.
        events = [*map(SlotSet, slots, slots.values()), ActionExecuted(ACTION_LISTEN_NAME)]
        return DialogueStateTracker.from_events(sender_id, events, self.domain.slots)

    async def keys(self) -> Iterable[str]:
        return await asyncio.to_thread(self._conversations.keys)
