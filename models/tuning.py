"""The LoRA training loop that every model shares."""

import logging
import math
import os
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from models.adapters import is_adapter
from models.errors import GreenroomError
from models.hub import Pretrained

os.environ["USE_TF"] = "0"  # Or transformers imports Rasa's TensorFlow.

try:
    import peft
    import torch
    import transformers
except ImportError as error:
    raise GreenroomError(
        f"Training needs {error.name}, which is not installed; run `make install` in a checkout, "
        "or install Greenroom with its `train` extra."
    ) from error

from safetensors.torch import save_file

__all__ = ["peft", "torch", "transformers"]

Batch = TypeVar("Batch")
CHECKPOINT = "checkpoint.pt"
logger = logging.getLogger(__name__)


def load_base(kind: Any, base: Pretrained, **options: Any) -> Any:
    """A transformers model of this class, set up to train quickly on a CPU."""
    transformers.logging.set_verbosity_error()
    # The fused attention's backward pass takes longer on a CPU than all the rest together.
    return kind.from_pretrained(base.folder(), attn_implementation="eager", **options)


def add_adapter(
    model: Any, *, rank: int, seed: int, start: Path | None = None, **options: Any
) -> Any:
    """Wrap a model so that only a LoRA adapter learns: a new one, or the one in `start`."""
    torch.manual_seed(seed)
    if not start:
        return peft.get_peft_model(model, peft.LoraConfig(r=rank, lora_alpha=2 * rank, **options))
    refusal = GreenroomError(
        f"{start} holds no adapter for this model; give a folder that `greenroom train` wrote."
    )
    if not is_adapter(start):  # Or peft would look for it on the hub.
        raise refusal
    try:
        return peft.PeftModel.from_pretrained(model, str(start), is_trainable=True)
    except ValueError as error:
        raise refusal from error


def mixed_precision() -> Any:
    """bfloat16 where there is hardware for it; elsewhere it is many times slower than float32."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def fit(
    model: Any,
    *,
    batches: Callable[[random.Random], Sequence[Batch]],
    loss: Callable[[Batch], torch.Tensor],
    epochs: int,
    rate: float,
    seed: int,
    out: Path,
    revisited: float = 1.0,
    after_epoch: Callable[[], str] = str,
) -> None:
    """Train, keeping a checkpoint in `out` after each epoch and resuming from one that is there.

    Epochs after the first use only the `revisited` share of their batches.
    """
    learning = {name: p for name, p in model.named_parameters() if p.requires_grad}
    optimiser = torch.optim.AdamW(learning.values(), lr=rate, fused=True)
    out.mkdir(parents=True, exist_ok=True)
    checkpoint, first_epoch = out / CHECKPOINT, 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["weights"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        first_epoch = saved["epochs"]
        logger.info("Resuming after epoch %d", first_epoch)
    for epoch in range(first_epoch, epochs):
        model.train()
        started, total = time.monotonic(), 0.0
        todo = batches(random.Random(seed + epoch))
        if epoch:
            todo = todo[: math.ceil(revisited * len(todo))]
        for step, batch in enumerate(todo, 1):
            done = (epoch + step / (len(todo) + 1)) / epochs
            optimiser.param_groups[0]["lr"] = rate * min(done / 0.04, (1 - done) / 0.96)
            with mixed_precision():
                value = loss(batch)
            value.backward()
            torch.nn.utils.clip_grad_norm_(learning.values(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            total += value.item()
            if step % 100 == 0 or step == len(todo):
                progress = (
                    epoch + 1,
                    epochs,
                    step,
                    len(todo),
                    total / step,
                    time.monotonic() - started,
                )
                logger.info("Epoch %d of %d, step %d of %d: loss %.4f, %.0f s", *progress)
        state = {"weights": learning, "optimiser": optimiser.state_dict(), "epochs": epoch + 1}
        torch.save(state, checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)
        model.eval()
        with torch.no_grad(), mixed_precision():
            if report := after_epoch():
                logger.info("%s", report)
    model.eval()


def save_adapter(model: Any, out: Path, *, base: str) -> None:
    """Write the adapter in peft's format and half precision, in place of the checkpoint."""
    config = model.peft_config["default"]
    config.base_model_name_or_path = base
    config.save_pretrained(out)
    weights = peft.get_peft_model_state_dict(model, save_embedding_layers=False)
    save_file({name: w.half() for name, w in weights.items()}, out / "adapter_model.safetensors")
    (out / CHECKPOINT).unlink(missing_ok=True)
