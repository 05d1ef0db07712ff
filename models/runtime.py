"""Compiling a model once, and running it on ONNX Runtime."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import onnxruntime

from models import paths
from models.adapters import adapter_version
from models.cache import cached_folder, fingerprint
from models.hub import Pretrained

Item = TypeVar("Item")
Result = TypeVar("Result")
_COMPILER = sorted(Path(__file__).with_name("graphs").glob("*.py"))


def compiled(base: Pretrained, adapter: Path | None) -> Path:
    """The folder of a model's graph, configuration and tokenizer, with any adapter merged in."""
    title = base.name.rpartition("/")[2]
    tuning = adapter_version(adapter) if adapter else ""
    name = f"{title}-{fingerprint(base.origin(), tuning, *_COMPILER)}"
    if (paths.cache() / name).is_dir():
        return paths.cache() / name
    source = base.folder()  # Draws its own download bars, so it runs before ours.

    def build(folder: Path) -> None:
        from models.graphs.compiler import compile_model

        compile_model(source, adapter, folder)
        for file in ("config.json", "tokenizer.json"):
            shutil.copyfile(source / file, folder / file)

    return cached_folder(name, build, activity=f"Compiling {title}")


def open_session(folder: Path, *, threads: int = 0) -> onnxruntime.InferenceSession:
    """Load a compiled model. By default each run of it uses every core."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Several models share the cores, so idle threads must not keep spinning after a run.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(
        folder / "model.onnx", options, providers=["CPUExecutionProvider"]
    )


def on_every_core(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Each item's result in order, for work that runs a model on one core."""
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
