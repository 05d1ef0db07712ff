"""OpenAI's chat protocol, in which each persona is a model.

A client sends its whole history each time. The slots after each reply are kept under a digest of
the history up to it, so a client can go on, or back and branch, and side requests disturb nothing.
"""

import asyncio
import hashlib
import json
import time
from typing import Any
from urllib.parse import unquote

from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from bot import messages
from bot.messages import Collector, Handler
from bot.serving.access import require_key
from bot.serving.refusals import MAX_HISTORY_BYTES, body
from bot.settings import settings
from knowledge import wording
from knowledge.conversations import load_conversations
from knowledge.entities import Persona
from knowledge.names import resolve
from knowledge.store import Store
from models.errors import GreenroomError
from models.files import checked_text, text_field

# Of a history that this server has not seen, this many of the visitor's messages are replayed.
REPLAYED = 6
NEW_CHAT = "[start a new chat]"

# Roles, "user" or "assistant", with what each said.
History = list[tuple[str, str]]


def openai(handle: Handler, store: Store) -> Blueprint:
    routes = Blueprint("openai", url_prefix="/v1")
    routes.on_request(require_key)

    async def models(request: Request) -> HTTPResponse:
        everyone = await asyncio.to_thread(store.personas)
        return response.json({"object": "list", "data": list(map(_model, everyone))})

    async def model(request: Request, name: str) -> HTTPResponse:
        name = checked_text(unquote(name), "model")
        return response.json(_model(await asyncio.to_thread(resolve, store, name)))

    async def complete(request: Request) -> HTTPResponse:
        fields = body(request, MAX_HISTORY_BYTES)
        if not (name := text_field(fields, "model").strip()):
            raise GreenroomError('There is no "model"; give a persona from GET /v1/models.')
        history = _history(fields.get("messages"))
        persona = await asyncio.to_thread(resolve, store, name)
        reply = await _reply(handle, persona, history)
        return _completion(persona, reply, streamed=fields.get("stream") is True)

    routes.add_route(models, "/models")
    routes.add_route(model, "/models/<name>")
    routes.add_route(complete, "/chat/completions", methods=["POST"])
    return routes


def _model(persona: Persona) -> dict[str, Any]:
    about = {"object": "model", "created": 0, "owned_by": "greenroom"}
    return {"id": persona.slug, "name": persona.name, **about}


def _history(given: object) -> History:
    """Up to the visitor's last message. System prompts are dropped: a persona takes no orders."""
    if not given or not isinstance(given, list) or not all(isinstance(m, dict) for m in given):
        raise GreenroomError('"messages" must be a list of objects, each with a role and content.')
    history = [(m["role"], _content(m)) for m in given if m.get("role") in ("user", "assistant")]
    history = [(role, text) for role, text in history if text.lower() != NEW_CHAT]
    while history and history[-1][0] != "user":
        history.pop()
    if history:
        messages.checked_message(history[-1][1], "content")
    return history


def _content(message: dict[str, Any]) -> str:
    if not isinstance(parts := message.get("content"), list):
        return text_field(message, "content").strip()
    return " ".join(text_field(part, "text") for part in parts if isinstance(part, dict)).strip()


async def _reply(handle: Handler, persona: Persona, history: History) -> Collector:
    conversations, seconds = load_conversations(), settings().conversation_seconds
    scratch = f"openai:{messages.new_conversation_id()}"

    def key(said: History) -> str:
        return f"openai:{hashlib.sha256(json.dumps([persona.slug, said]).encode()).hexdigest()}"

    def resume() -> bool:
        slots = conversations.get(key(history[:-1]))
        conversations.put(scratch, slots or {}, seconds)
        return slots is not None

    def keep(text: str) -> None:
        conversations.put(key([*history, ("assistant", text)]), conversations.get(scratch), seconds)
        conversations.delete(scratch)

    asked = [text for role, text in history if role == "user"]
    asked = [text for text in asked if 0 < len(text) <= wording.MAX_MESSAGE_LENGTH]
    if not asked:
        reply = await messages.start(handle, scratch, persona)
    else:
        for text in asked[-1:] if await asyncio.to_thread(resume) else asked[-REPLAYED - 1 :]:
            reply = await messages.say(handle, scratch, text, default_persona=persona.slug)
    await asyncio.to_thread(keep, reply.text.strip())
    return reply


def _completion(persona: Persona, reply: Collector, *, streamed: bool) -> HTTPResponse:
    about = {
        "id": f"chatcmpl-{messages.new_conversation_id()}",
        "created": int(time.time()),
        "model": persona.slug,
    }
    message = {"role": "assistant", "content": reply.text}
    if not streamed:
        choice = {"index": 0, "message": message, "logprobs": None, "finish_reason": "stop"}
        usage = dict.fromkeys(("prompt_tokens", "completion_tokens", "total_tokens"), 0)
        rest = {"choices": [choice], "usage": usage, "facts": reply.facts}
        return response.json(about | {"object": "chat.completion"} | rest)
    # The reply is whole before its first word could be sent, so it goes as one chunk.
    chunks = [
        about
        | {"object": "chat.completion.chunk"}
        | {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}
        for delta, reason in ((message, None), ({}, "stop"))
    ]
    chunks[-1]["facts"] = reply.facts
    events = "".join(f"data: {data}\n\n" for data in (*map(json.dumps, chunks), "[DONE]"))
    return response.text(events, content_type="text/event-stream")
