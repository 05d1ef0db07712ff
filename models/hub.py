"""Pretrained models, from Hugging Face or from a folder that the user chooses."""

import os
from dataclasses import dataclass
from pathlib import Path

from models.errors import GreenroomError

FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True)
class Pretrained:
    """A model's name on the hub, and the environment variable that names a local copy."""

    name: str
    variable: str

    def origin(self) -> str:
        """Where the weights come from, for cache keys. Never touches the network."""
        return os.environ.get(self.variable) or self.name

    def folder(self) -> Path:
        """A folder that holds the model's files, downloaded if need be."""
        chosen = os.environ.get(self.variable)
        if not chosen:
            return self._download()
        folder = Path(chosen).expanduser()
        if missing := [file for file in FILES if not (folder / file).is_file()]:
            raise GreenroomError(
                f"{self.variable} names {folder}, which lacks {', '.join(missing)}; "
                f"copy them there from https://huggingface.co/{self.name}."
            )
        return folder

    def _download(self) -> Path:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        def fetch(file: str) -> str:
            cached = try_to_load_from_cache(self.name, file)
            return cached if isinstance(cached, str) else hf_hub_download(self.name, file)

        try:
            files = [fetch(file) for file in FILES]
        except OSError as error:
            raise GreenroomError(
                f"Could not download {self.name} from huggingface.co; connect and try again, or "
                f"put its {', '.join(FILES)} in a folder and set {self.variable} to that folder."
            ) from error
        return Path(files[-1]).parent


GPT2 = Pretrained("openai-community/gpt2", "GREENROOM_GPT2")
ROBERTA = Pretrained("FacebookAI/roberta-base", "GREENROOM_ROBERTA")
SENTENCE_ENCODER = Pretrained("sentence-transformers/all-mpnet-base-v2", "GREENROOM_ENCODER")
CROSS_ENCODER = Pretrained("cross-encoder/ms-marco-MiniLM-L12-v2", "GREENROOM_RERANKER")
