"""Slack's Events API: direct messages and mentions."""

import asyncio
import html
import logging
import os
import re
from typing import Any

from sanic import Blueprint, Request, response
from sanic.exceptions import Unauthorized
from sanic.response import HTTPResponse
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.signature import SignatureVerifier
from slack_sdk.web.async_client import AsyncWebClient

from bot.channels.connectors import OwnChannel
from bot.dialogue import OverloadedError
from bot.messages import Handler, checked_message, say
from bot.queues import Queues
from bot.serving.refusals import MAX_HISTORY_BYTES, body, explain
from bot.settings import settings
from knowledge.conversations import load_conversations
from models.errors import GreenroomError
from models.files import text_field

DAY = 24 * 3600  # Slack's last retry of an event comes within a day.
CHANNEL_PERSONA_SECONDS = 3650 * DAY
RETRIES = 5
SHUTDOWN_SECONDS = 20
logger = logging.getLogger(__name__)


class SlackChannel(OwnChannel):
    """A thread, or a direct message channel, is one conversation."""

    @classmethod
    def name(cls) -> str:
        return "slack"

    @classmethod
    def from_credentials(cls, credentials: dict[str, Any] | None) -> "SlackChannel":
        given = credentials or {}
        token = given.get("slack_token") or os.environ.get("SLACK_BOT_TOKEN")
        secret = given.get("slack_signing_secret") or os.environ.get("SLACK_SIGNING_SECRET")
        if not token or not secret:
            raise GreenroomError(
                "Slack needs a token and a secret; set SLACK_BOT_TOKEN and SLACK_SIGNING_SECRET."
            )
        return cls(token.strip(), secret.strip(), os.environ.get("SLACK_API_URL"))

    def __init__(self, token: str, secret: str, api_url: str | None = None) -> None:
        self._verifier = SignatureVerifier(secret)
        # Only a 429 is retried: after a broken connection the message may have been posted.
        self._client = AsyncWebClient(
            token,
            base_url=api_url or AsyncWebClient.BASE_URL,
            retry_handlers=[AsyncRateLimitErrorRetryHandler(RETRIES)],
        )
        self._answering: set[asyncio.Task[None]] = set()
        self._queues = Queues()

    def blueprint(self, on_new_message: Handler) -> Blueprint:
        routes = Blueprint("slack")

        async def receive(request: Request) -> HTTPResponse:
            if not self._is_signed(request):
                raise Unauthorized("The signature is not Slack's; check SLACK_SIGNING_SECRET")
            fields = body(request, MAX_HISTORY_BYTES)
            if fields.get("type") == "url_verification":
                return response.json({"challenge": text_field(fields, "challenge")})
            event = fields.get("event")
            if isinstance(event, dict) and _is_for_the_bot(event):
                # Shielded, since an event that is claimed must be answered even if Slack hangs up.
                await asyncio.shield(self._accept(on_new_message, fields, event))
            return response.text("")

        async def finish(*_: object) -> None:
            if self._answering:
                await asyncio.wait(self._answering, timeout=SHUTDOWN_SECONDS)

        routes.add_route(receive, "/webhook", methods=["POST"])
        routes.after_server_stop(finish)
        return routes

    def _is_signed(self, request: Request) -> bool:
        proof = (
            request.headers.get(f"x-slack-{name}") for name in ("request-timestamp", "signature")
        )
        try:
            return bool(self._verifier.is_valid(request.body, *proof))
        except (ValueError, TypeError):
            return False

    async def _accept(self, handle: Handler, fields: dict[str, Any], event: dict[str, Any]) -> None:
        """Take an event on, or raise so that Slack sends it again."""
        if len(self._answering) >= settings().max_waiting:
            raise OverloadedError
        place = f"{text_field(fields, 'team_id')}:{text_field(event, 'channel')}"
        # A retry, and a message that also comes as a mention, have the same timestamp.
        claim = f"slack-event:{place}:{text_field(event, 'ts')}"
        async with self._queues[place]:  # Keeps the order of arrival.
            if await asyncio.to_thread(load_conversations().claim, claim, DAY):
                task = asyncio.create_task(self._answer(handle, place, event))
                self._answering.add(task)
                task.add_done_callback(self._answering.discard)

    async def _answer(self, handle: Handler, place: str, event: dict[str, Any]) -> None:
        is_direct = event.get("channel_type") == "im" or event["channel"].startswith("D")
        thread = event.get("thread_ts") or (None if is_direct else event["ts"])
        sender = f"slack:{place}:{thread or ''}"
        async with self._queues[sender]:  # A reply that Slack holds up is not overtaken.
            try:
                text = await _reply(handle, sender, f"slack-persona:{place}", event)
            except Exception as error:
                text = explain(error)[1]
            try:
                await self._client.chat_postMessage(
                    channel=event["channel"],
                    thread_ts=thread,
                    text=html.escape(text, quote=False),
                    **dict.fromkeys(
                        ("mrkdwn", "link_names", "unfurl_links", "unfurl_media"), False
                    ),
                )
            except SlackApiError as error:
                logger.error("Slack refused a reply: %s", error.response.get("error"))
            except Exception:
                logger.exception("Slack could not be reached")


async def _reply(handle: Handler, sender: str, persona_key: str, event: dict[str, Any]) -> str:
    """A persona chosen outside a thread becomes the channel's, and speaks in its new threads."""
    conversations = load_conversations()
    usual = (await asyncio.to_thread(conversations.get, persona_key) or {}).get("persona", "")
    text = checked_message(plain_text(text_field(event, "text")) or "hello", "text")
    reply = await say(handle, sender, text, default_persona=usual)
    if reply.switched and not event.get("thread_ts"):
        chosen = {"persona": reply.persona}
        await asyncio.to_thread(conversations.put, persona_key, chosen, CHANNEL_PERSONA_SECONDS)
    return reply.text


def plain_text(markup: str) -> str:
    """Slack's message text without its mentions, and with links as they were typed."""
    text = re.sub(r"<[@!][^<>]*>[:,]?", "", markup)
    text = re.sub(r"<(?:[^<>|]*\|)?([^<>]*)>", r"\1", text)
    return " ".join(text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").split())


def _is_for_the_bot(event: dict[str, Any]) -> bool:
    """A person's own new message: not a bot's, an edit, or a notice such as a join."""
    is_direct = event.get("type") == "message" and event.get("channel_type") == "im"
    return (
        (is_direct or event.get("type") == "app_mention")
        and event.get("subtype") in (None, "file_share", "thread_broadcast")
        and not event.get("bot_id")
        and all(text_field(event, name) for name in ("user", "channel", "ts"))
    )
