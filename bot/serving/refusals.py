"""Turning a fault into an HTTP answer with one sentence."""

import logging
import time
from typing import Any

from sanic import Request, response
from sanic.exceptions import PayloadTooLarge, SanicException

from bot.dialogue import OverloadedError, UnknownConversationError
from bot.messages import MessageTooLongError
from bot.serving.access import KeyNeededError, OriginError, RateLimitError
from knowledge import wording
from knowledge.database import StoreError
from knowledge.names import UnknownPersonaError
from models.errors import GreenroomError
from models.files import parse_object

MAX_BODY_BYTES = 64 * 1024
MAX_HISTORY_BYTES = 1024 * 1024
OPENAI_PATHS = ("/v1/models", "/v1/chat/")
logger = logging.getLogger(__name__)

_STATUS: dict[type, int] = {
    KeyNeededError: 401,
    OriginError: 403,
    UnknownPersonaError: 404,
    UnknownConversationError: 404,
    MessageTooLongError: 413,
    RateLimitError: 429,
    OverloadedError: 503,
}


def body(request: Request, limit: int = MAX_BODY_BYTES) -> dict[str, Any]:
    if len(request.body) > limit:
        raise MessageTooLongError(wording.TOO_LONG)
    return parse_object(request.body)


def explain(error: Exception) -> tuple[int, str]:
    """A status, and a sentence that a visitor may see. Faults of the server's own are logged."""
    if isinstance(error, StoreError):  # Its message holds the database's address.
        logger.error("%s", error)
        return 503, "The store cannot be reached; try again shortly."
    if isinstance(error, PayloadTooLarge):
        return 413, "The request is over 1 MB; send a shorter message, or less history."
    if isinstance(error, SanicException):
        return error.status_code, f"{error}."
    if isinstance(error, GreenroomError):
        return _STATUS.get(type(error), 400), str(error)
    logger.error("A request failed", exc_info=error)
    return 500, wording.FAILURE


def refuse(request: Request, error: Exception) -> response.HTTPResponse:
    status, message = explain(error)
    headers = {
        401: {"WWW-Authenticate": "Bearer"},
        429: {"Retry-After": str(60 - int(time.time() % 60))},
        503: {"Retry-After": "1"},
    }.get(status)
    if request.path.startswith(OPENAI_PATHS):
        kind = "invalid_request_error" if status < 500 else "server_error"
        code = {401: "invalid_api_key", 404: "model_not_found"}.get(status)
        details = {"message": message, "type": kind, "param": None, "code": code}
        return response.json({"error": details}, status, headers)
    return response.json({"error": message}, status, headers)
