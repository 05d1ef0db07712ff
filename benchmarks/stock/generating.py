"""The obvious build of Greenroom: look a fact up by its words, and call `generate` on it."""

from typing import Any

from rasa_sdk import Action

from benchmarks.baselines import merged_gpt2, rewrite_freely, with_transformers
from benchmarks.stock.servers import question_sets
from models.adapters import REWRITER
from models.matcher.lexical import Bm25
from models.rewriter.gpt2 import load_rewriter
from models.rewriter.records import Record


class Generating(Action):
    def __init__(self) -> None:
        self._persona = question_sets()[0]
        self._bm25 = Bm25(self._persona.facts)
        self._generate = with_transformers(merged_gpt2(REWRITER.folder()))

    def name(self) -> str:
        return "action_answer"

    def run(self, dispatcher: Any, tracker: Any, domain: Any) -> list[Any]:
        fact = self._persona.facts[self._bm25.scores(tracker.latest_message["text"]).argmax()]
        record = Record(self._persona.speaker, fact, "")
        (text,) = rewrite_freely(self._generate, load_rewriter("none"), [record])
        dispatcher.utter_message(text=text)
        return []
