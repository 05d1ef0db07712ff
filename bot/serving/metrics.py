"""What Prometheus can read at /metrics. No label holds a visitor's words or a conversation's id."""

from prometheus_client import Counter, Gauge, Histogram
from rasa.core.channels.channel import UserMessage

RESPONSES = Counter("greenroom_http_responses", "HTTP responses.", ["route", "status"])
WAITING = Gauge("greenroom_turns_waiting", "Messages being answered, or waiting to be.")
_TURNS = Counter("greenroom_turns", "Turns, by whether a fact was told.", ["channel", "told"])
_SECONDS = Histogram("greenroom_turn_seconds", "A turn's time, waiting included.", ["channel"])


def record_turn(message: UserMessage, seconds: float) -> None:
    channel = message.sender_id.partition(":")[0]
    _TURNS.labels(channel, "fact" if message.output_channel.facts else "none").inc()
    _SECONDS.labels(channel).observe(seconds)
