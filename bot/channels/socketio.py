"""The Socket.IO protocol of Rasa's chat widgets, with session ids that the server makes."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from rasa.core.channels.socketio import SocketBlueprint
from sanic import Blueprint, Request
from socketio import AsyncServer

from bot.channels.connectors import OwnChannel
from bot.messages import Handler, checked_message, new_conversation_id, say
from bot.serving.access import limit_rate
from bot.serving.refusals import MAX_BODY_BYTES, explain
from bot.settings import settings
from knowledge.conversations import load_conversations
from knowledge.host import load_host
from knowledge.names import resolve
from models.errors import GreenroomError
from models.files import text_field

MAX_WAITING = 50  # Messages on one socket; a client that sends more is cut off.


@dataclass
class Connection:
    """One socket: the request that opened it, and its conversation once it has one."""

    request: Request
    conversation: str = ""
    waiting: int = 0
    queue: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def join(self, wanted: object) -> None:
        """Go on with a conversation that this server began, or else begin one."""
        conversations = load_conversations()
        is_id = isinstance(wanted, str) and wanted.isascii() and wanted.isprintable()
        if is_id and await asyncio.to_thread(conversations.get, f"socketio:{wanted}") is not None:
            self.conversation = str(wanted)
            return
        await limit_rate(self.request)
        new = new_conversation_id()
        await asyncio.to_thread(
            conversations.put, f"socketio:{new}", {}, settings().conversation_seconds
        )
        self.conversation = new


class SocketChannel(OwnChannel):
    """A reply goes only to the socket that asked."""

    @classmethod
    def name(cls) -> str:
        return "socketio"

    @classmethod
    def from_credentials(cls, credentials: dict[str, Any] | None) -> "SocketChannel":
        """Sessions always persist. Rasa's other settings, a key among them, are refused."""
        if unknown := sorted((credentials or {}).keys() - {"session_persistence"}):
            raise GreenroomError(f"The socketio channel has no setting {unknown[0]}; remove it.")
        return cls()

    def blueprint(self, on_new_message: Handler) -> Blueprint:
        # An empty list leaves the origin to the check that every request goes through.
        server = AsyncServer(
            async_mode="sanic", cors_allowed_origins=[], max_http_buffer_size=MAX_BODY_BYTES
        )
        connections: dict[str, Connection] = {}

        async def connect(socket: str, environ: dict[str, Any], auth: object = None) -> None:
            connections[socket] = Connection(environ["sanic.request"])

        async def disconnect(socket: str, *reason: object) -> None:
            connections.pop(socket, None)

        async def confirm(connection: Connection, fields: dict[str, Any]) -> tuple[str, Any]:
            await connection.join(fields.get("session_id"))
            return "session_confirm", connection.conversation

        async def answer(connection: Connection, fields: dict[str, Any]) -> tuple[str, Any]:
            await limit_rate(connection.request)
            text, persona = checked_message(fields.get("message"), "message"), ""
            custom = fields.get("customData") or fields.get("metadata")
            if isinstance(custom, dict) and (name := text_field(custom, "persona")):
                persona = (await asyncio.to_thread(resolve, load_host().store, name)).slug
            if not connection.conversation:
                await connection.join(fields.get("session_id"))
            sender = f"socketio:{connection.conversation}"
            reply = await say(on_new_message, sender, text, default_persona=persona)
            return "bot_uttered", {"text": reply.text, "facts": reply.facts}

        def in_order(respond: Any) -> Any:
            async def on_event(socket: str, data: object = None, *more: object) -> None:
                if not (connection := connections.get(socket)):
                    return
                if connection.waiting >= MAX_WAITING:
                    await server.disconnect(socket)
                    return
                connection.waiting += 1
                async with connection.queue:
                    try:
                        event = await respond(connection, data if isinstance(data, dict) else {})
                    except Exception as error:
                        event = "bot_uttered", {"text": explain(error)[1]}
                    await server.emit(*event, to=socket)
                connection.waiting -= 1

            return on_event

        async def close(*_: object) -> None:
            for socket in list(server.eio.sockets.values()):
                await socket.close(wait=False)
            await server.shutdown()

        server.on("connect", connect)
        server.on("disconnect", disconnect)
        server.on("session_request", in_order(confirm))
        server.on("user_uttered", in_order(answer))
        routes = SocketBlueprint(server, "/socket.io", "socketio")
        routes.before_server_stop(close)
        return routes
