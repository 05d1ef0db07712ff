"""A lock store that wakes the next message at once; Rasa's own looks again every second."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from rasa.core.lock_store import LockStore

from bot.replicas import load_replicas


class Queues:
    """A lock for each key, which is dropped when nobody holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class WakingLockStore(LockStore):
    """One turn at a time in each conversation, in order of arrival; with Redis, across replicas."""

    def __init__(self, endpoint_config: Any = None) -> None:
        self._queues, self._replicas = Queues(), load_replicas()

    def lock(self, conversation_id: str, *args: Any, **kwargs: Any) -> Any:
        if self._replicas:
            return self._replicas.turn(conversation_id)
        return self._queues[conversation_id]
