"""The four fine-tuned models: each is a pretrained base and a LoRA adapter."""

import os
from dataclasses import dataclass
from pathlib import Path

from models.cache import fingerprint
from models.errors import GreenroomError
from models.hub import CROSS_ENCODER, GPT2, ROBERTA, SENTENCE_ENCODER, Pretrained

FILES = ("adapter_config.json", "adapter_model.safetensors")
_MODELS = Path(__file__).parent


@dataclass(frozen=True)
class Tuned:
    """A base model, its shipped adapter, and the environment variable that names another."""

    base: Pretrained
    shipped: Path
    variable: str

    def folder(self) -> Path:
        folder = Path(os.environ.get(self.variable) or self.shipped).expanduser()
        if not is_adapter(folder):
            raise GreenroomError(
                f"There is no adapter in {folder}; set {self.variable} to a folder that "
                "`greenroom train` wrote, or unset it to use the shipped one."
            )
        return folder


def is_adapter(folder: Path) -> bool:
    return all((folder / file).is_file() for file in FILES)


def adapter_version(folder: Path) -> str:
    return fingerprint(*(folder / file for file in FILES))


REWRITER = Tuned(GPT2, _MODELS / "rewriter" / "weights", "GREENROOM_REWRITER_ADAPTER")
TAGGER = Tuned(
    ROBERTA, _MODELS / "rewriter" / "coreference" / "weights", "GREENROOM_TAGGER_ADAPTER"
)
ENCODER = Tuned(
    SENTENCE_ENCODER, _MODELS / "matcher" / "weights" / "encoder", "GREENROOM_ENCODER_ADAPTER"
)
RERANKER = Tuned(
    CROSS_ENCODER, _MODELS / "matcher" / "weights" / "reranker", "GREENROOM_RERANKER_ADAPTER"
)
