"""BERT, RoBERTa and MPNet."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto

from models.graphs.builder import FUSED, Graph, Weights

# Query, key, value, output projection and normalisation.
_ATTENTION = {
    "bert": ("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"),
    "mpnet": ("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"),
}
_ATTENTION["roberta"] = _ATTENTION["bert"]


def write_encoder(weights: Weights, config: dict[str, Any], folder: Path) -> None:
    """Write a graph from padded tokens to hidden states or, if it has a classifier, to scores."""
    graph = Graph(weights, epsilon=config["layer_norm_eps"])
    kind = config["model_type"]
    places = weights["embeddings.position_embeddings.weight"]
    x = graph.node("Gather", weights["embeddings.word_embeddings.weight"], "ids")
    if kind != "bert":
        places = places[config["pad_token_id"] + 1 :]
    if kind == "mpnet":
        distance_bias = _distance_bias(
            graph, weights["encoder.relative_attention_bias.weight"], len(places)
        )
    else:
        types = graph.node("Gather", weights["embeddings.token_type_embeddings.weight"], "types")
        x, distance_bias = graph.node("Add", x, types), ""
    x = graph.norm(
        graph.node("Add", x, graph.node("Gather", places, "positions")), "embeddings.LayerNorm"
    )
    for layer in range(config["num_hidden_layers"]):
        name = f"encoder.layer.{layer}"
        *projections, output, norm = (f"{name}.attention.{part}" for part in _ATTENTION[kind])
        attended = graph.node(
            "MultiHeadAttention",
            *(graph.linear(x, projection, int8=True) for projection in projections),
            *("", "mask", distance_bias),
            domain=FUSED,
            num_heads=config["num_attention_heads"],
        )
        x = graph.norm(graph.node("Add", x, graph.linear(attended, output, int8=True)), norm)
        wide = graph.node(
            "Gelu", graph.linear(x, f"{name}.intermediate.dense", int8=True), domain=FUSED
        )
        x = graph.node("Add", x, graph.linear(wide, f"{name}.output.dense", int8=True))
        x = graph.norm(x, f"{name}.output.LayerNorm")
    if kind == "roberta":  # The tagger scores each token.
        x = graph.linear(x, "classifier")
    elif "classifier.weight" in weights:
        first_token = graph.node("Gather", x, np.array(0), axis=1)
        x = graph.linear(
            graph.node("Tanh", graph.linear(first_token, "pooler.dense")), "classifier"
        )
    graph.save(folder, ["ids", "types", "mask", "positions"], [x], input_type=TensorProto.INT32)


def _distance_bias(graph: Graph, table: np.ndarray, longest: int) -> str:
    """MPNet's attention bias: T5's buckets, exact up to 8 tokens apart and logarithmic to 128."""
    offsets = np.arange(-longest, longest + 1)
    distance = np.abs(offsets)
    far = 8 + (np.log2(np.maximum(distance, 8) / 8) * 2).astype(int)
    buckets = np.where(distance < 8, distance, np.minimum(far, 15)) + 16 * (offsets > 0)
    rows = graph.node("Unsqueeze", "positions", np.array([1]))
    offset = graph.node("Add", graph.node("Sub", "positions", rows), np.array(longest, np.int32))
    return graph.node("Gather", table[buckets].T[None], offset, axis=2)
