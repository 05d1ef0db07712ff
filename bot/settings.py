"""How a server is set up, from the environment."""

import math
import os
import re
from dataclasses import dataclass, field
from functools import cache

from models.errors import GreenroomError

_DEFAULT_PORT = re.compile(r"(?<=^http://)(.*):80$|(?<=^https://)(.*):443$")


@dataclass(frozen=True)
class Settings:
    """docs/deploy.md describes each."""

    api_key: str = field(repr=False)
    redis_url: str = field(repr=False)
    origins: tuple[str, ...]
    proxies: int
    rate_limit: int | None  # None if it was not set.
    max_waiting: int
    conversation_seconds: float


@cache
def settings() -> Settings:
    """Read once; a bad value is refused."""
    limited = _text("GREENROOM_RATE_LIMIT")
    return Settings(
        api_key=_text("GREENROOM_API_KEY"),
        redis_url=_text("GREENROOM_REDIS_URL"),
        origins=tuple(map(_origin, _text("GREENROOM_ORIGINS").replace(",", " ").split())),
        proxies=int(_number("GREENROOM_PROXIES", 0)),
        rate_limit=int(_number("GREENROOM_RATE_LIMIT", 0)) if limited else None,
        max_waiting=int(_number("GREENROOM_MAX_WAITING", 200, least=1)),
        conversation_seconds=3600 * _number("GREENROOM_CONVERSATION_HOURS", 24, least=0.0001),
    )


def normal_origin(text: str) -> str:
    """An origin as browsers send it."""
    return _DEFAULT_PORT.sub(r"\1\2", text.lower().rstrip("/"))


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _number(name: str, default: float, *, least: float = 0) -> float:
    try:
        value = float(_text(name) or default)
    except ValueError:
        value = math.nan
    if not least <= value < math.inf:
        raise GreenroomError(f"{name} is {_text(name)!r}; give a number, {least:g} or more.")
    return value


def _origin(text: str) -> str:
    if not re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?", normal_origin(text), re.ASCII):
        raise GreenroomError(
            f"GREENROOM_ORIGINS holds {text!r}; list exact origins, as in https://example.org."
        )
    return normal_origin(text)
