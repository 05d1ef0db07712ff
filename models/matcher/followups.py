"""Telling from its words alone that a question does not lean on the fact last told.

Such a question is matched without that fact, which takes half the time.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from models.matcher.corpus import QuestionSet

FILE = "followups.json"
# Log odds. Below this lie two thirds of the questions that stand alone, and 2% of follow-ups.
SURELY_ALONE = -3.9
_BIAS = ""


def stands_alone(question: str) -> bool:
    weights = _weights()
    return weights[_BIAS] + sum(weights.get(f, 0) for f in _features(question)) < SURELY_ALONE


def train_followups(sets: Sequence[QuestionSet], out: Path) -> None:
    """Logistic regression on words, pairs of words and length."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    questions = [question for one in sets if not one.is_held_out for question in one.questions]
    counter = CountVectorizer(analyzer=_features, min_df=8)
    fitted = LogisticRegression(max_iter=300).fit(
        counter.fit_transform(question.text for question in questions),
        [question.after is not None for question in questions],
    )
    weights = zip(counter.get_feature_names_out(), fitted.coef_[0], strict=True)
    rounded = {name: round(w, 2) for name, w in [(_BIAS, fitted.intercept_[0]), *weights]}
    out.mkdir(parents=True, exist_ok=True)
    (out / FILE).write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


def _features(question: str) -> set[str]:
    words = re.findall(r"\w+", question.lower())
    return {*words, *map(" ".join, pairwise(["^", *words, "$"])), f"#{min(len(words), 10)}"}


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads((Path(__file__).parent / "weights" / FILE).read_bytes())
    return weights
