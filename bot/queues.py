"""Taking turns within one process."""

import asyncio
from weakref import WeakValueDictionary


class Queues:
    """A lock for each key, which is dropped when nobody holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
