"""Running the compiled GPT-2."""

import json
from pathlib import Path

import numpy as np

from models.runtime import open_session

# The keys and values of each layer, for the tokens read so far.
Past = list[np.ndarray]


class Network:
    """Threads may share one.

    A token's hidden state is the same to the bit however the tokens up to it were split among
    passes, provided that each pass reads at least two: one alone takes another kernel.
    """

    def __init__(self, folder: Path, *, threads: int = 0) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        self._session = open_session(folder, threads=threads)
        self._tokens = np.load(folder / "tokens.npy", mmap_mode="r").view(np.ndarray)
        self._positions = np.load(folder / "positions.npy", mmap_mode="r").view(np.ndarray)
        shape = (1, config["n_head"], 0, config["n_embd"] // config["n_head"])
        self.no_past: Past = [np.empty(shape, np.float32)] * 2 * config["n_layer"]

    def read(self, tokens: list[int], known: int, past: Past) -> tuple[np.ndarray, Past]:
        """The hidden states of tokens that follow the first `known` positions of `past`."""
        inputs = {f"past{n}": cached[:, :, :known] for n, cached in enumerate(past)}
        embeddings = self._tokens[tokens] + self._positions[known : known + len(tokens)]
        hidden, *present = self._session.run(None, inputs | {"embeddings": embeddings[None]})
        return hidden[0], present

    def logits(self, hidden: np.ndarray, choices: list[int]) -> np.ndarray:
        return (self._tokens[choices] * hidden).sum(1)
