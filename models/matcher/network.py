"""Running a compiled encoder over texts, or over pairs of texts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from models.runtime import open_session

MAX_TOKENS = 192


class Network:
    """Threads may share one. A run takes one core: two side by side do more than one on two."""

    def __init__(self, folder: Path) -> None:
        self.version = folder.name
        self._session = open_session(folder, threads=1)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.no_padding()

    def run(self, texts: Sequence[str | tuple[str, str]]) -> tuple[np.ndarray, np.ndarray]:
        """The graph's output, and the mask that tells tokens from padding."""
        encodings = [
            self._tokenizer.encode(*([text] if isinstance(text, str) else text)) for text in texts
        ]
        ids, types, mask = np.zeros((3, len(texts), max(map(len, encodings))), np.int32)
        for row, encoding in enumerate(encodings):
            filled = row, slice(len(encoding))
            ids[filled], types[filled], mask[filled] = encoding.ids, encoding.type_ids, 1
        positions = np.arange(ids.shape[1], dtype=np.int32)
        inputs = {"ids": ids, "types": types, "mask": mask, "positions": positions}
        return self._session.run(None, inputs)[0], mask
