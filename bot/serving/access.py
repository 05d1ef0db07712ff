"""Who may call: the API key, the rate limit, and other sites' pages."""

import hmac
import re
import time
from ipaddress import IPv6Address, IPv6Network, ip_address

from cachetools import TTLCache
from sanic import Request, response
from sanic.response import HTTPResponse

from bot.replicas import load_replicas
from bot.settings import normal_origin, settings
from models.errors import GreenroomError

MESSAGES_A_MINUTE = 60
PERSONA_HEADER = "Greenroom-Persona"
_POLICY = "default-src 'self'; base-uri 'none'"
_FORWARDING = ("forwarded", "x-forwarded-for", "x-real-ip")
_counts: TTLCache = TTLCache(100_000, 60)


class KeyNeededError(GreenroomError):
    """The API key is missing or wrong."""


class OriginError(GreenroomError):
    """A page of an unlisted site is calling."""


class RateLimitError(GreenroomError):
    """One client has sent too much."""


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def require_key(request: Request) -> None:
    """Once a key is set it is needed everywhere; without one, only this machine may call."""
    if settings().api_key and not _has_key(request):
        raise KeyNeededError('This needs the API key; send it as "Authorization: Bearer KEY".')
    if not settings().api_key and _is_public(request):
        raise KeyNeededError(
            "Off loopback this needs an API key; start the server with GREENROOM_API_KEY set."
        )


async def limit_rate(request: Request) -> None:
    """Count a message against its client, unless that holds the key."""
    limit = settings().rate_limit
    if limit is None and _is_public(request):
        limit = MESSAGES_A_MINUTE
    if not limit or _has_key(request):
        return
    window = f"{_client(request)}:{time.time() // 60:.0f}"
    if replicas := load_replicas():
        count = await replicas.count(window, 60)
    else:
        count = _counts[window] = _counts.get(window, 0) + 1
    if count > limit:
        raise RateLimitError(f"That is more than {limit} messages in a minute; wait a little.")


async def check_origin(request: Request) -> HTTPResponse | None:
    """Refuse other sites' pages outright: CORS alone would let them send, and open WebSockets."""
    origin = request.headers.get("origin")
    if origin is None:
        return None
    hosts = {request.headers.get(name, "").lower() for name in ("host", "x-forwarded-host")}
    if origin.lower().partition("://")[2] not in hosts - {""} and not _is_listed(request):
        raise OriginError("This site may not call Greenroom; list it in GREENROOM_ORIGINS.")
    if request.method != "OPTIONS":
        return None
    await request.receive_body()  # Or Sanic logs an error, even for an empty one.
    return response.empty()


def add_headers(request: Request, answer: HTTPResponse) -> None:
    framers = " ".join(["'self'", *settings().origins])
    answer.headers.setdefault("Cache-Control", "no-store")
    answer.headers.update(
        {
            "Content-Security-Policy": f"{_POLICY}; frame-ancestors {framers}",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
            "Vary": "Origin",
        }
    )
    if _is_listed(request):
        asked = request.headers.get("access-control-request-headers", "content-type")
        answer.headers.update(
            {
                "Access-Control-Allow-Origin": request.headers["origin"],
                "Access-Control-Allow-Methods": "GET, POST, DELETE",
                "Access-Control-Allow-Headers": asked,
                "Access-Control-Expose-Headers": f"{PERSONA_HEADER}, Retry-After",
                "Access-Control-Max-Age": "600",
            }
        )


def _is_listed(request: Request) -> bool:
    return normal_origin(request.headers.get("origin", "")) in settings().origins


def _has_key(request: Request) -> bool:
    """A service that cannot set a header puts the key in its webhook's address, as with Rasa."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    given = token.strip() if scheme.lower() == "bearer" else request.args.get("token", "")
    key = settings().api_key
    return bool(key) and hmac.compare_digest(given.encode(errors="replace"), key.encode())


def _is_public(request: Request) -> bool:
    """A proxy on this machine, or a hostile name that points here, is not this machine calling."""
    host = re.sub(r":\d+$", "", request.headers.get("host", "localhost"))
    return (
        getattr(request.app.ctx, "is_public", False)
        or not (is_loopback(request.ip) and is_loopback(host))
        or any(header in request.headers for header in _FORWARDING)
    )


def _client(request: Request) -> str:
    """The caller's address, as the outermost trusted proxy saw it; for IPv6, its network."""
    hops = [*",".join(request.headers.getall("x-forwarded-for", [])).split(","), request.ip]
    hops = [hop.strip() for hop in hops if hop.strip()]
    hop = hops[max(len(hops) - 1 - settings().proxies, 0)]
    try:
        address = ip_address(hop)
    except ValueError:
        return hop[:64]
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return hop
