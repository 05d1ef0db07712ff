"""`greenroom serve` against stock Rasa, both through Rasa's REST protocol, in one run.

Usage: python -m benchmarks.serving [SOAK_CONVERSATIONS]
"""

import asyncio
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from itertools import cycle, islice

import aiohttp
import psutil

from benchmarks.stock.servers import question_sets, stock_bot, stock_model
from bot.evaluation.client import Client, scratch_store, served
from knowledge import wording
from models.matcher.corpus import QuestionSet

REST = "/webhooks/rest/webhook"
# A time "at turn N" is the median of the 20 turns around it, which ask the same 20 questions.
WINDOW = 20
AT_ONCE, TURNS_EACH, SOAK_CONVERSATIONS = 100, 10, 2000
SETS = question_sets()

Figures = dict[str, float]


def main() -> None:
    soak = int(sys.argv[1]) if sys.argv[1:] else SOAK_CONVERSATIONS
    stock_model()
    started = time.perf_counter()
    with stock_bot("constant") as (address, processes):
        stock = _measure(address, processes, started)
    with stock_bot("generating") as (address, _):
        obvious = _median_at(list(_long_conversation(address, "long", 100)), 100)
    with tempfile.TemporaryDirectory() as folder:
        url = scratch_store(folder, SETS)
        with served(url) as client:  # Stores the embeddings and the rewrites.
            _crowd(client.address, "warm", range(4 * len(SETS)))
        started = time.perf_counter()
        with served(url) as client:
            server = [psutil.Process(client.process_id)]
            ours = _measure(client.address, server, started)
            print(f"{'':32}{'Greenroom':>10}{'stock':>10}{'ratio':>8}")
            for name, value in ours.items():
                print(f"{name:32}{value:10.2f}{stock[name]:10.2f}{value / stock[name]:8.2f}")
            ratio = obvious / ours["ms at turn 100"]
            print(
                f"With generate: {obvious:.0f} ms at turn 100, {ratio:.1f} times ours", flush=True
            )
            for first in range(0, soak, AT_ONCE):
                _crowd(client.address, "soak", range(first, first + AT_ONCE))
                turns = (first + AT_ONCE) * TURNS_EACH
                print(f"After {turns:,} more turns: {_megabytes(server):.0f} MB", flush=True)


def _measure(address: str, processes: list[psutil.Process], started: float) -> Figures:
    next(_long_conversation(address, "first", 1))
    figures = {"seconds to first reply": time.perf_counter() - started}
    times = list(_long_conversation(address, "long", 300))
    figures |= {f"ms at turn {turn}": _median_at(times, turn) for turn in (10, 100, 300)}
    figures["turn 300 against turn 10"] = _median_at(times, 300) / _median_at(times, 10)
    figures[f"turns a second, {AT_ONCE} at once"] = _crowd(address, "crowd", range(AT_ONCE))
    return figures | {"MB": _megabytes(processes)}


def _message(sender: str, persona: QuestionSet, text: str) -> dict[str, object]:
    return {"sender": sender, "message": text, "metadata": {"persona": persona.speaker.name}}


def _long_conversation(address: str, sender: str, turns: int) -> Iterator[float]:
    client, persona = Client(address, 0), SETS[0]
    for question in islice(cycle(persona.questions[:WINDOW]), turns + WINDOW // 2):
        started = time.perf_counter()
        (_,) = client.post(REST, _message(sender, persona, question.text))
        yield 1000 * (time.perf_counter() - started)


def _median_at(times: list[float], turn: int) -> float:
    return statistics.median(times[turn - WINDOW // 2 : turn + WINDOW // 2])


def _crowd(address: str, prefix: str, numbers: range) -> float:
    """Turns a second. An error, or a reply that belongs to another conversation, ends the run."""

    async def converse(session: aiohttp.ClientSession, number: int) -> None:
        persona, sender = SETS[number % len(SETS)], f"{prefix}-{number}"
        skip = number // len(SETS) * TURNS_EACH
        for question in islice(cycle(persona.questions), skip, skip + TURNS_EACH):
            async with session.post(REST, json=_message(sender, persona, question.text)) as answer:
                (reply,) = await answer.json()
            if reply["recipient_id"] != sender or _is_anothers(reply["text"], persona):
                raise RuntimeError(f"{sender} was told {reply}")

    async def run() -> None:
        async with aiohttp.ClientSession(f"http://{address}", raise_for_status=True) as session:
            await asyncio.gather(*(converse(session, number) for number in numbers))

    started = time.perf_counter()
    asyncio.run(run())
    return len(numbers) * TURNS_EACH / (time.perf_counter() - started)


def _is_anothers(reply: str, persona: QuestionSet) -> bool:
    """Whether a reply has a name that only other personas' facts have, or is an apology."""
    reply = reply.partition(wording.PERSONAS.partition("{")[0])[0]  # That line names everyone.
    return reply == wording.FAILURE or bool(_names(reply) & _foreign_names(persona.speaker.name))


@cache
def _foreign_names(persona: str) -> set[str]:
    names = {one.speaker.name: _names(" ".join(one.facts)) for one in SETS}
    own = " ".join(fact for one in SETS if one.speaker.name == persona for fact in one.facts)
    return {name for name in set().union(*names.values()) if name not in f"{persona} {own}"}


def _names(text: str) -> set[str]:
    return set(re.findall(r"(?<=[a-z] )[A-Z][a-z]{3,}", text))


def _megabytes(processes: list[psutil.Process]) -> float:
    return float(sum(process.memory_info().rss for process in processes) / 1e6)


if __name__ == "__main__":
    main()
