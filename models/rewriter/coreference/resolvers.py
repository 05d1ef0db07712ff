"""The coreference back ends, and the choice among them."""

import os
from collections.abc import Callable
from functools import cache
from typing import Protocol

import numpy as np

from models.adapters import TAGGER, adapter_version
from models.errors import GreenroomError
from models.rewriter.coreference.tagger import Tagger
from models.rewriter.passages import Passage
from models.runtime import compiled

BACK_ENDS = ("tagger", "fastcoref", "none")

# A resolver's opinion of one passage, worked out only if it is asked for.
Odds = Callable[[], np.ndarray]


class Resolver(Protocol):
    def odds(self, passage: Passage) -> np.ndarray:
        """For each word, the log odds that the change of speaker changes it; 0 for no opinion."""


class NoResolver:
    def odds(self, passage: Passage) -> np.ndarray:
        return np.zeros(len(passage.words))


def lazy_odds(resolver: Resolver, passage: Passage) -> Odds:
    return cache(lambda: resolver.odds(passage))


def chosen_back_end() -> str:
    name = os.environ.get("GREENROOM_COREF", "").strip().lower() or BACK_ENDS[0]
    if name not in BACK_ENDS:
        raise GreenroomError(f"GREENROOM_COREF is {name!r}; use {', '.join(BACK_ENDS)}.")
    return name


def resolver_version(back_end: str) -> str:
    """What a back end's opinions depend on, besides the code."""
    if back_end == "tagger":
        return adapter_version(TAGGER.folder())
    return _fastcoref_model() if back_end == "fastcoref" else ""


def load_resolver(back_end: str, *, threads: int = 0) -> Resolver:
    if back_end == "tagger":
        return Tagger(compiled(TAGGER.base, TAGGER.folder()), threads=threads)
    if back_end == "fastcoref":
        from models.rewriter.coreference.fcoref import FastCoref

        return FastCoref(_fastcoref_model())
    return NoResolver()


def _fastcoref_model() -> str:
    return os.environ.get("GREENROOM_FASTCOREF") or "biu-nlp/f-coref"
