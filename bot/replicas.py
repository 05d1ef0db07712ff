"""What replicas agree on through Redis: whose turn it is, and how often a client has called."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import Any

from redis import ConnectionError as RedisConnectionError
from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from bot.queues import Queues
from bot.settings import settings
from knowledge.database import StoreError

# A place in a queue lapses this long after its replica last spoke for it.
LEASE_SECONDS = 5
POLL_SECONDS = 0.01
TIMEOUT_SECONDS = 3

# Join the queue or renew the place, drop lapsed places at its head, and tell whether it is ours.
_STEP = """
local queue, leases, token, lease = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2])
local now = tonumber(redis.call('TIME')[1])
if redis.call('HSET', leases, token, now + lease) == 1 then redis.call('RPUSH', queue, token) end
redis.call('EXPIRE', queue, 2 * lease)
redis.call('EXPIRE', leases, 2 * lease)
while tonumber(redis.call('HGET', leases, redis.call('LINDEX', queue, 0)) or 0) < now do
  redis.call('HDEL', leases, redis.call('LPOP', queue))
end
return redis.call('LINDEX', queue, 0) == token
"""


class Replicas:
    """Rasa's Redis lock store blocks the event loop, and looks again only once a second."""

    def __init__(self, url: str) -> None:
        timeouts = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), TIMEOUT_SECONDS)
        try:
            pool = BlockingConnectionPool.from_url(
                url,
                timeout=TIMEOUT_SECONDS,
                # After a restart, each connection in the pool fails once.
                retry=Retry(NoBackoff(), 1),
                retry_on_error=[RedisConnectionError],
                **timeouts,
            )
        except ValueError as error:
            raise StoreError(
                "GREENROOM_REDIS_URL is not a Redis address; use redis://:PASSWORD@HOST:PORT/0."
            ) from error
        self._redis = Redis(connection_pool=pool)
        self._joining = Queues()

    async def check(self) -> None:
        await _reporting(self._redis.ping())

    async def count(self, name: str, seconds: int) -> int:
        """Add one to a counter that is dropped after some seconds."""
        key = f"greenroom:count:{name}"
        counted, _ = await _reporting(
            self._redis.pipeline().incr(key).expire(key, seconds).execute()
        )
        return int(counted)

    @asynccontextmanager
    async def turn(self, conversation: str) -> AsyncIterator[None]:
        """Wait for the turns that came earlier, to whichever replica."""
        queue, leases = (f"greenroom:{kind}:{{{conversation}}}" for kind in ("queue", "leases"))
        token = secrets.token_hex(8)

        async def step() -> Any:
            return await _reporting(self._redis.eval(_STEP, 2, queue, leases, token, LEASE_SECONDS))

        async def renew() -> None:
            while True:
                await asyncio.sleep(LEASE_SECONDS / 5)
                with suppress(StoreError):
                    await step()

        renewing = asyncio.create_task(renew())
        try:
            async with self._joining[conversation]:  # Or one connection could overtake another.
                is_first = await step()
            while not is_first:
                await asyncio.sleep(POLL_SECONDS)
                is_first = await step()
            yield
        finally:
            renewing.cancel()
            with suppress(RedisError):  # The place then lapses by itself.
                await self._redis.pipeline().lrem(queue, 1, token).hdel(leases, token).execute()


async def _reporting(call: Awaitable[Any]) -> Any:
    try:
        return await call
    except RedisError as error:
        raise StoreError(
            f"Cannot use Redis ({type(error).__name__}); check it, and GREENROOM_REDIS_URL."
        ) from error


@cache
def load_replicas() -> Replicas | None:
    """None for a server that stands alone."""
    return Replicas(settings().redis_url) if settings().redis_url else None
