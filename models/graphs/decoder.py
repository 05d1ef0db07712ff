"""GPT-2."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto

from models.graphs.builder import FUSED, Graph, Weights


def write_decoder(weights: Weights, config: dict[str, Any], folder: Path) -> None:
    """Write the layers, with a key-value cache, and the two embedding tables beside them.

    There is no output layer: the caller multiplies by only the few tokens that it would allow.
    """
    graph = Graph(weights, epsilon=config["layer_norm_epsilon"])
    layers = range(config["n_layer"])
    x = "embeddings"
    for layer in layers:
        name = f"h.{layer}"
        packed = graph.rotated_linear(graph.norm(x, f"{name}.ln_1"), f"{name}.attn.c_attn")
        query = graph.node("Split", packed, axis=-1)
        key, value = graph.more_outputs(f"key{layer}", f"value_of{layer}")
        attended = graph.node(
            "MultiHeadAttention",
            *(query, key, value, "", "", "", f"past{2 * layer}", f"past{2 * layer + 1}"),
            domain=FUSED,
            num_heads=config["n_head"],
            unidirectional=1,
        )
        graph.more_outputs(f"present{2 * layer}", f"present{2 * layer + 1}")
        x = graph.node("Add", x, graph.rotated_linear(attended, f"{name}.attn.c_proj"))
        wide = graph.rotated_linear(graph.norm(x, f"{name}.ln_2"), f"{name}.mlp.c_fc")
        wide = graph.node("FastGelu", wide, domain=FUSED)
        x = graph.node("Add", x, graph.rotated_linear(wide, f"{name}.mlp.c_proj"))
    caches = range(2 * len(layers))
    inputs = ["embeddings", *(f"past{n}" for n in caches)]
    outputs = [graph.norm(x, "ln_f"), *(f"present{n}" for n in caches)]
    graph.save(folder, inputs, outputs, input_type=TensorProto.FLOAT)
    np.save(folder / "tokens.npy", weights["wte.weight"])
    np.save(folder / "positions.npy", weights["wpe.weight"])
