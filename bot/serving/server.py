"""The HTTP server: the web page, /v1, and the channels of credentials.yml."""

import asyncio
import logging
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from rasa.core.channels.channel import InputChannel
from rasa.core.run import create_http_input_channels
from rasa.shared.exceptions import RasaException
from sanic import Sanic

from bot.channels.api import api
from bot.channels.connectors import register
from bot.channels.openai import openai
from bot.channels.slack import SlackChannel
from bot.channels.web import web
from bot.dialogue import TURNS_AT_ONCE, Dialogue
from bot.serving import logs
from bot.serving.access import is_loopback
from bot.serving.health import health
from bot.serving.refusals import MAX_BODY_BYTES, MAX_HISTORY_BYTES, refuse
from knowledge.conversations import load_conversations
from knowledge.database import StoreError
from knowledge.host import Host
from models.errors import GreenroomError
from models.files import read_text

SWEEP_SECONDS = 600
THREADS = TURNS_AT_ONCE + 8  # The others wait on the database.
logger = logging.getLogger(__name__)


def serve(
    dialogue: Dialogue, host: Host, *, address: str, port: int, credentials: Path, log_level: str
) -> None:
    """Answer until interrupted, and then finish what was begun. Port 0 takes any free port."""
    app = Sanic("greenroom", configure_logging=False)
    app.config.update(REQUEST_MAX_SIZE=MAX_HISTORY_BYTES, WEBSOCKET_MAX_SIZE=MAX_BODY_BYTES)
    app.config.RESPONSE_TIMEOUT = 600  # A persona's first turn embeds all its facts.
    app.ctx.agent = dialogue
    app.after_server_stop(_cancel_tasks)  # These run in reverse order, so this one is the last.
    app.on_request(logs.note_arrival)
    app.on_response(logs.log_response)
    app.exception(Exception)(refuse)
    own = api(dialogue, host), openai(dialogue.handle_message, host.store), health(host.store)
    app.blueprint([*own, web()])
    register(_channels(credentials), app, "/webhooks/")
    listener = _listen(address, port)
    bound, port = listener.getsockname()[:2]
    app.ctx.is_public = not is_loopback(bound)
    url = f"http://{f'[{address}]' if ':' in address else address}:{port}"

    async def started(app: Sanic, loop: asyncio.AbstractEventLoop) -> None:
        loop.set_default_executor(ThreadPoolExecutor(THREADS))
        app.ctx.sweeping = loop.create_task(_sweep())
        print(f"Serving on {url}", file=sys.stderr, flush=True)

    app.after_server_start(started)
    logs.log_as_json(log_level)
    app.run(sock=listener, access_log=False, motd=False, backlog=1024)
    logger.info("stopped")


def _channels(credentials: Path) -> list[InputChannel]:
    read_text(credentials)  # Names a file that is missing.
    try:
        channels = create_http_input_channels(None, str(credentials))
    except (RasaException, ValueError, AttributeError) as error:
        # Rasa's message can quote the file, and so a token.
        raise GreenroomError(
            f"Rasa cannot use {credentials} ({type(error).__name__}); check its YAML, the names "
            "of its channels, their settings, and the variables that it names."
        ) from error
    has_slack = any(isinstance(channel, SlackChannel) for channel in channels)
    if not has_slack and any(map(os.environ.get, ("SLACK_BOT_TOKEN", "SLACK_SIGNING_SECRET"))):
        channels.append(SlackChannel.from_credentials(None))
    return channels


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise GreenroomError(
            f"Cannot listen on {address}, port {port} ({cause}); "
            "choose another with --host or --port."
        ) from error


async def _sweep() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        with suppress(StoreError):
            await asyncio.to_thread(load_conversations().sweep)


async def _cancel_tasks(*_: object) -> None:
    """End the sweep and Socket.IO's timers, which would otherwise be destroyed mid-wait."""
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
