"""The /v1 conversation API, which the web page uses too."""

import asyncio
from urllib.parse import quote, unquote

from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from bot import messages
from bot.dialogue import Dialogue, UnknownConversationError, forget
from bot.serving.access import PERSONA_HEADER, limit_rate
from bot.serving.refusals import body
from knowledge.conversations import load_conversations
from knowledge.host import Host
from knowledge.names import resolve
from models.errors import GreenroomError
from models.files import checked_text, text_field


def api(dialogue: Dialogue, host: Host) -> Blueprint:
    routes = Blueprint("api", url_prefix="/v1")

    async def personas(request: Request) -> HTTPResponse:
        return response.json(await asyncio.to_thread(host.store.catalogue))

    async def persona(request: Request, name: str) -> HTTPResponse:
        await limit_rate(request)
        profile = await asyncio.to_thread(host.profile, checked_text(unquote(name), "persona"))
        return response.json(profile)

    async def start(request: Request) -> HTTPResponse:
        await limit_rate(request)
        name = text_field(body(request), "persona")
        if not name.strip():
            raise GreenroomError(
                'There is no "persona"; send {"persona": "…"} with a name or slug.'
            )
        chosen = await asyncio.to_thread(resolve, host.store, name)
        conversation = messages.new_conversation_id()
        reply = await messages.start(dialogue.handle_message, f"v1:{conversation}", chosen)
        return response.json({"id": conversation, "text": reply.text})

    async def say(request: Request, conversation: str) -> HTTPResponse:
        await limit_rate(request)
        text = messages.checked_message(body(request).get("text"), "text")
        reply = await messages.say(
            dialogue.handle_message, f"v1:{conversation}", text, must_exist=True
        )
        speaking = {PERSONA_HEADER: quote(reply.persona)} if reply.persona else None
        return response.json({"text": reply.text, "facts": reply.facts}, headers=speaking)

    async def one(request: Request, conversation: str) -> HTTPResponse:
        if request.method == "DELETE":
            await forget(dialogue.lock_store, f"v1:{conversation}")
            return response.empty()
        slots = await asyncio.to_thread(load_conversations().get, f"v1:{conversation}")
        if slots is None:
            raise UnknownConversationError
        return response.json({"id": conversation, "persona": slots.get("persona", "")})

    routes.add_route(personas, "/personas")
    routes.add_route(persona, "/personas/<name>")
    routes.add_route(start, "/conversations", methods=["POST"])
    routes.add_route(one, "/conversations/<conversation>", methods=["GET", "DELETE"])
    routes.add_route(say, "/conversations/<conversation>/messages", methods=["POST"])
    return routes
