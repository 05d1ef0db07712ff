"""Rasa's intent classifier: logistic regression on the encoder that is loaded anyway."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.constants import INTENT, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from bot import patches
from models.matcher.encoder import load_encoder

# Rasa imports this module whenever it trains or loads a Greenroom model, however it was started.
patches.apply()

# Doubt goes to the intents that cost most to miss. A question taken for small talk goes
# unanswered, while small talk taken for a question only gets "I don't know".
FAVOURED, FAVOUR = ("ask", "self_harm"), 2.0
WEIGHTS = "weights.npz"

# The plainest statements must never depend on a classifier.
_SELF_HARM = re.compile(
    r"\b(kill(ing)?|hurt(ing)?|harm(ing)?|cut(ting)?|hang(ing)?|unalive) my ?self\b"
    r"|(?<!many )(?<!\bin )(?<!\d )\bkms\b"  # Not kilometres.
    r"|\b(end|take|ending|taking) my (own )?life\b|\bi(['’]?m| am| feel)( \w+)? suicidal\b"
    r"|\bi (\w+ )?(want to|wanna|wish i could) (die|commit suicide|end it all)\b",
    re.IGNORECASE,
)


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class EmbeddingIntentClassifier(GraphComponent):
    """Tells questions from requests such as "tell me more", and from small talk."""

    def __init__(self, storage: ModelStorage, resource: Resource) -> None:
        self._storage = storage
        self._resource = resource
        self._weights: dict[str, np.ndarray] = {}

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> EmbeddingIntentClassifier:
        return cls(model_storage, resource)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> EmbeddingIntentClassifier:
        classifier = cls(model_storage, resource)
        with model_storage.read_from(resource) as folder, np.load(folder / WEIGHTS) as weights:
            classifier._weights = dict(weights)
        return classifier

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        """Makes `rasa train` fit again when the encoder has changed."""
        return load_encoder().version

    def train(self, training_data: TrainingData) -> Resource:
        from sklearn.linear_model import LogisticRegression

        examples = training_data.intent_examples
        vectors = load_encoder().embed([example.get(TEXT) for example in examples])
        fitted = LogisticRegression(C=20, max_iter=300).fit(
            vectors, [e.get(INTENT) for e in examples]
        )
        self._weights = {
            "intents": fitted.classes_,
            "slopes": fitted.coef_,
            "biases": fitted.intercept_,
        }
        with self._storage.write_to(self._resource) as folder:
            np.savez(folder / WEIGHTS, **self._weights)
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            name, confidence = self._classify(message.get(TEXT) or "")
            message.set(INTENT, {"name": name, "confidence": confidence}, add_to_output=True)
        return messages

    def _classify(self, text: str) -> tuple[str, float]:
        if _SELF_HARM.search(text):
            return "self_harm", 1.0
        if not any(map(str.isalnum, text)):
            return "nonsense" if text.isascii() else "acknowledge", 1.0  # Marks, or emoji.
        intents = self._weights["intents"]
        odds = np.exp(
            self._weights["slopes"] @ load_encoder().embed_one(text) + self._weights["biases"]
        )
        odds[np.isin(intents, FAVOURED)] *= FAVOUR
        return str(intents[odds.argmax()]), float(odds.max() / odds.sum())
