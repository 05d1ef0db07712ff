"""The changes to Rasa 3.6.21 that no extension point offers. tests/bot/test_patches.py has each."""

from functools import cache, wraps
from typing import Any

from rasa.core.actions.action import RemoteAction
from rasa.nlu.classifiers.regex_message_handler import RegexMessageHandler
from rasa.shared.nlu.training_data.message import Message
from rasa.utils.endpoints import EndpointConfig
from rasa_sdk.executor import ActionExecutor


class InProcessEndpoint(EndpointConfig):
    """Stands in for an action server."""

    def __init__(self) -> None:
        super().__init__()
        self._executor = ActionExecutor()
        self._executor.register_package("actions")

    async def request(self, *args: Any, **kwargs: Any) -> Any:
        return await self._executor.run(kwargs["json"])


@cache
def apply() -> None:
    _run_actions_in_process()
    _trust_action_results()
    _read_slashes_as_text()
    _guard_channels()


def _run_actions_in_process() -> None:
    """Rasa ignores `type:` on the action endpoint, and an action server has no authentication."""
    original, endpoint = RemoteAction.__init__, cache(InProcessEndpoint)

    def initialise(self: RemoteAction, name: str, action_endpoint: EndpointConfig | None) -> None:
        original(self, name, action_endpoint or endpoint())

    RemoteAction.__init__ = initialise


def _trust_action_results() -> None:
    """Rasa checks its own JSON schema again for every reply, which takes longer than the turn."""
    RemoteAction._validate_action_result = lambda self, result: True


def _read_slashes_as_text() -> None:
    """Rasa's recipe always adds a component that obeys "/restart" and '/intent{"slot": 1}'."""

    @wraps(RegexMessageHandler.process)  # Rasa wires the graph by the method's signature.
    def process(
        self: RegexMessageHandler, messages: list[Message], domain: Any = None
    ) -> list[Message]:
        return messages

    RegexMessageHandler.process = process


def _guard_channels() -> None:
    """Rasa's channels share conversation ids and check nothing, so three are replaced."""
    from rasa.core import channels

    from bot.channels import connectors, rest, slack, socketio

    own = rest.RestChannel, slack.SlackChannel, socketio.SocketChannel
    channels.BUILTIN_CHANNELS.update({channel.name(): channel for channel in own})
    channels.channel.register = connectors.register
