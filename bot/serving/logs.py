"""A server's log: one JSON object a line, without secrets or visitors' words."""

import json
import logging
import time
import traceback
from datetime import datetime, timezone

import structlog
from sanic import Request
from sanic.response import HTTPResponse

from bot.launcher import silence_known_warnings
from bot.serving import metrics

_OWN = ("actions", "bot", "knowledge", "models")
logger = logging.getLogger(__name__)


class _Json(logging.Formatter):
    """Libraries and exceptions may quote a message or a token, so only their place is logged."""

    def format(self, record: logging.LogRecord) -> str:
        is_own = record.name.partition(".")[0] in _OWN
        line = {
            "time": datetime.fromtimestamp(record.created, timezone.utc).isoformat(),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage() if is_own else f"{record.pathname}:{record.lineno}",
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])
            line["exception"] = record.exc_info[0].__name__
            line["traceback"] = [f"{frame.filename}:{frame.lineno}" for frame in frames]
        return json.dumps(line)


def log_as_json(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    silence_known_warnings()
    structlog.configure(logger_factory=structlog.stdlib.LoggerFactory())
    for package in _OWN:
        logging.getLogger(package).setLevel(level.upper())


def note_arrival(request: Request) -> None:
    request.ctx.arrived = time.perf_counter()


def log_response(request: Request, answer: HTTPResponse) -> None:
    """By the route's pattern, since a path can hold a conversation's id."""
    route = f"/{request.route.path}" if request.route else "unknown"
    metrics.RESPONSES.labels(route, answer.status).inc()
    seconds = time.perf_counter() - getattr(request.ctx, "arrived", time.perf_counter())
    fields = {"route": route, "status": answer.status, "ms": round(1000 * seconds, 1)}
    is_routine = answer.status < 400 and route in ("/health", "/metrics")
    logger.log(logging.DEBUG if is_routine else logging.INFO, "response", extra={"fields": fields})
