"""Putting the channels of credentials.yml on a server, Rasa's own connectors behind guards."""

from rasa.core.channels.channel import InputChannel, UserMessage
from sanic import Sanic

from bot.messages import Handler, checked_message, say
from bot.serving import access
from bot.serving.refusals import explain, refuse
from models.errors import GreenroomError


class OwnChannel(InputChannel):
    """A channel that checks its own input and its own callers."""


def register(channels: list[InputChannel], app: Sanic, route: str | None) -> None:
    """In place of Rasa's function of this name, for `greenroom serve` and `rasa run` alike."""

    async def handle(message: UserMessage) -> None:
        await app.ctx.agent.handle_message(message)

    for channel in channels:
        if isinstance(channel, OwnChannel) or channel.name() == "cmdline":
            routes = channel.blueprint(handle)
        else:
            routes = channel.blueprint(_guarded(handle, channel.name()))
            # Most connectors believe whatever sender a request names.
            routes.on_request(access.require_key)
        app.blueprint(routes, url_prefix=f"{route or '/'}{channel.url_prefix()}")
    app.ctx.input_channels = channels
    app.exception(GreenroomError)(refuse)
    app.on_request(access.check_origin)
    app.on_response(access.add_headers)


def _guarded(handle: Handler, name: str) -> Handler:
    async def on_message(message: UserMessage) -> None:
        try:
            text = checked_message(message.text, "message")
            said = (await say(handle, f"{name}:{message.sender_id}", text)).text
        except GreenroomError as error:
            said = explain(error)[1]
        await message.output_channel.send_response(message.sender_id, {"text": said})

    return on_message
