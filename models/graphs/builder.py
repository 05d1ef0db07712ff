"""Collecting the nodes of an ONNX graph."""

from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

# Named arrays. Every matrix of a linear layer is laid out as (input, output).
Weights = dict[str, np.ndarray]
FUSED = "com.microsoft"
_ZERO = np.array(128, np.uint8)
_HADAMARD = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32) / 2**0.5] * 5)


class Graph:
    """Each method adds nodes, and returns the name of the value that they compute."""

    def __init__(self, weights: Weights, *, epsilon: float) -> None:
        self._weights = weights
        self._epsilon = epsilon
        self._constants: list[onnx.TensorProto] = []
        self.nodes: list[onnx.NodeProto] = []

    def node(self, op: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [self._constant(x) if isinstance(x, np.ndarray) else x for x in inputs]
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(op, names, [output], **attributes))
        return output

    def more_outputs(self, *names: str) -> tuple[str, ...]:
        """Name further outputs of the last node."""
        self.nodes[-1].output.extend(names)
        return names

    def linear(self, x: str, name: str, *, int8: bool = False) -> str:
        matrix, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        if not int8:
            return self.node("Add", self.node("MatMul", x, matrix), bias)
        # Each token is scaled by itself, so that one with large activations does not coarsen the
        # others, and no result depends on the rest of the batch. Weights get seven bits, because
        # with eight the sums overflow on processors without VNNI.
        largest = self.node("ReduceMax", self.node("Abs", x), axes=[-1])
        unit = np.array(1 / 127, np.float32)
        levels = self.node("QuantizeLinear", self.node("Div", x, largest), unit, _ZERO)
        steps = np.abs(matrix).max(axis=0) / 63
        inputs = levels, np.round(matrix / steps).astype(np.int8), unit, steps, _ZERO
        product = self.node("MatMulIntegerToFloat", *inputs, domain=FUSED)
        return self.node("Add", self.node("Mul", product, largest), bias)

    def rotated_linear(self, x: str, name: str) -> str:
        """An 8-bit linear layer for inputs with a few huge features, such as GPT-2's.

        A rotation spreads those over their neighbours, and its inverse goes into the weights
        (QuaRot, Ashkboos et al., 2024). That halves the rounding error.
        """
        matrix = self._weights[f"{name}.weight"]
        blocks = matrix.reshape(-1, len(_HADAMARD), matrix.shape[1])
        self._weights[f"{name}.weight"] = (_HADAMARD @ blocks).reshape(matrix.shape)
        blocked = self.node("Reshape", x, np.array([-1, len(_HADAMARD)]))
        rotated = self.node("MatMul", blocked, _HADAMARD)
        rows = self.node("Reshape", rotated, np.array([1, -1, len(matrix)]))
        return self.linear(rows, name, int8=True)

    def norm(self, x: str, name: str) -> str:
        scale, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self.node("LayerNormalization", x, scale, bias, epsilon=self._epsilon)

    def save(self, folder: Path, inputs: list[str], outputs: list[str], *, input_type: int) -> None:
        graph = helper.make_graph(
            self.nodes,
            "greenroom",
            [helper.make_tensor_value_info(name, input_type, None) for name in inputs],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        onnx.save(model, folder / "model.onnx", save_as_external_data=True, location="model.data")

    def _constant(self, array: np.ndarray) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return self._constants[-1].name
