"""The running Rasa agent: it admits a message, gives it its turn, and measures it."""

import asyncio
import os
import time

from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.core.lock_store import LockStore
from rasa.core.utils import AvailableEndpoints
from rasa.shared.utils.common import class_from_module_path

from bot.dialogue_model import dialogue_model
from bot.messages import MUST_EXIST_KEY
from bot.serving import metrics
from bot.settings import settings
from knowledge.conversations import load_conversations
from models import paths
from models.errors import GreenroomError
from models.matcher.encoder import load_encoder

# More would only share the same cores, and hold more connections to the database.
TURNS_AT_ONCE = min(2 * (os.cpu_count() or 1), 12)


class UnknownConversationError(GreenroomError):
    """No conversation has that id."""

    def __init__(self) -> None:
        super().__init__("There is no such conversation now; start a new one.")


class OverloadedError(GreenroomError):
    """Too many messages are waiting."""

    def __init__(self) -> None:
        super().__init__("The server is busy; try again in a moment.")


class Dialogue:
    """Stands in for Rasa's agent, wherever a channel hands over a message."""

    def __init__(self) -> None:
        endpoints = AvailableEndpoints.read_endpoints(str(paths.PROJECT / "endpoints.yml"))
        store_class = class_from_module_path(endpoints.tracker_store.type)
        trackers = store_class(**endpoints.tracker_store.kwargs)
        self.agent = Agent.load(
            dialogue_model(),
            tracker_store=trackers,
            lock_store=LockStore.create(endpoints.lock_store),
        )
        # Rasa wraps the store in one that hides its failures, and so would lose the turn.
        self.agent.tracker_store = self.agent.processor.tracker_store = trackers
        self.lock_store = self.agent.lock_store
        self._turns = asyncio.Semaphore(TURNS_AT_ONCE)
        self._waiting = 0
        metrics.WAITING.set_function(lambda: self._waiting)

    async def handle_message(self, message: UserMessage) -> None:
        """Returns only when the turn has been saved."""
        if self._waiting >= settings().max_waiting:
            raise OverloadedError
        self._waiting += 1
        started = time.perf_counter()
        try:
            async with self.lock_store.lock(message.sender_id), self._turns:
                await asyncio.to_thread(_prepare, message)
                await self.agent.processor.handle_message(message)
        finally:
            self._waiting -= 1
        metrics.record_turn(message, time.perf_counter() - started)


async def forget(locks: LockStore, sender: str) -> None:
    """Delete a conversation, once any turn of it has ended."""
    async with locks.lock(sender):
        if not await asyncio.to_thread(load_conversations().delete, sender):
            raise UnknownConversationError


def _prepare(message: UserMessage) -> None:
    must_exist = (message.metadata or {}).get(MUST_EXIST_KEY)
    if must_exist and load_conversations().get(message.sender_id) is None:
        raise UnknownConversationError
    if message.text:  # Rasa classifies on the event loop, which then finds this done.
        load_encoder().embed_one(message.text)
