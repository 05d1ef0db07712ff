"""fastcoref (Otmazgin et al., 2022) as the resolver."""

import logging
import os
import warnings
from threading import Lock
from unittest.mock import patch

import numpy as np

from models.errors import GreenroomError
from models.rewriter import lexicon
from models.rewriter.passages import Passage
from models.rewriter.references import Span, find_names
from models.rewriter.rules import possessive_end
from models.rewriter.speaker import PRONOUN_FORMS
from models.rewriter.words import Words, split

os.environ["USE_TF"] = "0"  # Or transformers imports Rasa's TensorFlow.

try:
    with patch("logging.basicConfig"):  # fastcoref calls it on import.
        import datasets
        import fastcoref
except ImportError as error:
    raise GreenroomError(
        f"The fastcoref back end needs {error.name}, which is not installed; run `make install` "
        "in a checkout, or install Greenroom with its `coref` extra."
    ) from error

# Clusters come without a score, so every verdict gets these log odds.
ODDS = 4.0


class FastCoref:
    """Threads may share one."""

    def __init__(self, name_or_folder: str) -> None:
        logging.getLogger("fastcoref").setLevel(logging.ERROR)
        datasets.disable_progress_bars()
        try:
            self._model = fastcoref.FCoref(
                os.path.expanduser(name_or_folder),  # noqa: PTH111  It may be a name on the hub.
                device="cpu",
                nlp=None,
                enable_progress_bar=False,
            )
        except (OSError, ValueError, AttributeError) as error:
            raise GreenroomError(
                f"Could not load an F-coref model from {name_or_folder}; set GREENROOM_FASTCOREF "
                "to one's name on huggingface.co, or to its folder."
            ) from error
        self._lock = Lock()

    def odds(self, passage: Passage) -> np.ndarray:
        """A pronoun is the persona's if its cluster holds the name, and not if only other nouns."""
        speaker, words = passage.speaker, passage.words
        # The name comes first, for facts that have only pronouns.
        tokens = Words([*split(f"{speaker.name}: {passage.context}"), *words])
        with self._lock, warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            found = self._model.predict([word.text for word in tokens], is_split_into_words=True)
        names = set(find_names(tokens, speaker))
        names |= {Span(start, possessive_end(tokens, end)) for start, end in names}
        odds = np.zeros(len(tokens))
        for cluster in found.get_clusters(as_strings=False):
            spans = {Span(*span) for span in cluster if span}
            pronouns = [n for n, end in spans if end == n + 1 and tokens[n].key in lexicon.SINGULAR]
            if len(pronouns) < len(spans):
                own = [n for n in pronouns if tokens[n].key in PRONOUN_FORMS[speaker.pronouns]]
                odds[own] = ODDS if spans & names else -ODDS
        return odds[-len(words) :]
