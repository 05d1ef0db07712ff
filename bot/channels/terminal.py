"""Chat in a terminal, typed or piped."""

import re
import sys
from collections.abc import AsyncIterator

from bot.dialogue import Dialogue
from bot.messages import Collector, checked_message, new_conversation_id, say, start
from knowledge.entities import Persona
from knowledge.store import Store
from models.errors import GreenroomError

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


async def chat(dialogue: Dialogue, store: Store, persona: Persona) -> bool:
    """Hold one conversation; tell whether every message was accepted."""

    def show(reply: Collector) -> None:
        nonlocal persona
        persona = store.persona(reply.persona) or persona
        # An imported fact must not be able to send commands to the terminal.
        print(_CONTROL.sub("", f"{persona.name}: {reply.text}"), flush=True)

    sender = f"terminal:{new_conversation_id()}"
    is_typed, accepted = sys.stdin.isatty(), True
    show(await start(dialogue.handle_message, sender, persona))
    async for line in _typed_lines() if is_typed else _piped_lines():
        if not line.strip():
            continue
        try:
            reply = await say(dialogue.handle_message, sender, checked_message(line, "message"))
        except GreenroomError as error:
            print(error, file=sys.stderr)
            accepted = False
            continue
        show(reply)
        if is_typed and reply.intent == "goodbye":
            break
    return accepted or is_typed


async def _typed_lines() -> AsyncIterator[str]:
    from prompt_toolkit import PromptSession

    session: PromptSession[str] = PromptSession([("bold", "You: ")])
    try:
        while True:
            yield await session.prompt_async()
    except (EOFError, KeyboardInterrupt):
        return


async def _piped_lines() -> AsyncIterator[str]:
    for line in sys.stdin:
        yield line.rstrip("\r\n")
