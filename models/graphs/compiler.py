"""From a pretrained model's folder and an adapter to a graph on disk."""

import json
import re
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from models.errors import GreenroomError
from models.graphs.builder import Weights
from models.graphs.decoder import write_decoder
from models.graphs.encoder import write_encoder

_PREFIX = re.compile(r"^(base_model\.model\.)?(transformer\.|bert\.|roberta\.)?")


def compile_model(base: Path, adapter: Path | None, folder: Path) -> None:
    config = json.loads((base / "config.json").read_bytes())
    weights = _read(base / "model.safetensors")
    is_decoder = config.get("model_type") == "gpt2"
    if not is_decoder:  # torch.nn.Linear keeps its matrix as (output, input).
        weights = {k: w if "embeddings." in k or "_bias." in k else w.T for k, w in weights.items()}
    try:
        if adapter:
            _merge(weights, adapter)
        (write_decoder if is_decoder else write_encoder)(weights, config, folder)
    except (KeyError, ValueError) as error:
        raise GreenroomError(
            f"The model in {base} is not the one that the adapter was trained on; use that one."
        ) from error


def _read(file: Path) -> Weights:
    return {
        _PREFIX.sub("", key): w.astype(np.float32, copy=False) for key, w in load_file(file).items()
    }


def _merge(weights: Weights, adapter: Path) -> None:
    """Add a peft LoRA adapter to the weights."""
    config = json.loads((adapter / "adapter_config.json").read_bytes())
    factors = _read(adapter / "adapter_model.safetensors")
    for key, down in factors.items():
        if ".lora_A." in key:
            up, name = factors[key.replace(".lora_A.", ".lora_B.")], key.replace(".lora_A", "")
            weights[name] = weights[name] + down.T @ up.T * (config["lora_alpha"] / config["r"])
        elif ".lora_B." not in key:  # A new head, trained whole.
            weights[key] = down.T
