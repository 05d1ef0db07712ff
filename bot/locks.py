"""A lock store that wakes the next message at once; Rasa's own looks again every second."""

from typing import Any

from rasa.core.lock_store import LockStore

from bot.queues import Queues
from bot.replicas import load_replicas


class WakingLockStore(LockStore):
    """One turn at a time in each conversation, in order of arrival; with Redis, across replicas."""

    def __init__(self, endpoint_config: Any = None) -> None:
        self._queues, self._replicas = Queues(), load_replicas()

    def lock(self, conversation_id: str, *args: Any, **kwargs: Any) -> Any:
        if self._replicas:
            return self._replicas.turn(conversation_id)
        return self._queues[conversation_id]
