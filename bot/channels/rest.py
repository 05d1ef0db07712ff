"""Rasa's REST channel, with checked input and conversation ids of its own."""

import asyncio
import json
from typing import Any
from urllib.parse import unquote

from rasa.utils.endpoints import bool_arg
from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from bot.channels.connectors import OwnChannel
from bot.dialogue import forget
from bot.messages import Handler, checked_message, say
from bot.serving.access import require_key
from bot.serving.refusals import body
from knowledge.host import load_host
from knowledge.names import resolve
from models.errors import GreenroomError
from models.files import text_field

MAX_SENDER_LENGTH = 200


class RestChannel(OwnChannel):
    """Takes {"sender", "message"} and, to choose who speaks, {"metadata": {"persona"}}."""

    @classmethod
    def name(cls) -> str:
        return "rest"

    def blueprint(self, on_new_message: Handler) -> Blueprint:
        routes = Blueprint("rest")

        async def status(request: Request) -> HTTPResponse:
            return response.json({"status": "ok"})

        async def receive(request: Request) -> HTTPResponse:
            require_key(request)
            fields = body(request)
            sender, text = _sender(fields), checked_message(fields.get("message"), "message")
            metadata, persona = fields.get("metadata"), ""
            if isinstance(metadata, dict) and (name := text_field(metadata, "persona")):
                persona = (await asyncio.to_thread(resolve, load_host().store, name)).slug
            reply = await say(on_new_message, f"rest:{sender}", text, persona=persona)
            message = {"recipient_id": sender, "text": reply.text}
            if bool_arg(request, "stream", default=False):
                return response.text(json.dumps(message) + "\n", content_type="text/event-stream")
            return response.json([message])

        async def delete(request: Request, sender: str) -> HTTPResponse:
            require_key(request)
            sender = _sender({"sender": unquote(sender)})
            await forget(request.app.ctx.agent.lock_store, f"rest:{sender}")
            return response.empty()

        routes.add_route(delete, "/conversations/<sender>", methods=["DELETE"])
        routes.add_route(status, "/")
        routes.add_route(receive, "/webhook", methods=["POST"])
        return routes


def _sender(fields: dict[str, Any]) -> str:
    """Rasa would put everyone who names no sender into one shared conversation."""
    given = fields.get("sender")
    sender = str(given) if isinstance(given, int) else text_field(fields, "sender")
    if not 0 < len(sender) <= MAX_SENDER_LENGTH:
        raise GreenroomError(
            f'"sender" names the conversation; give 1 to {MAX_SENDER_LENGTH} characters.'
        )
    return sender
