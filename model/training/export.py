"""Writes the student as an 8-bit ONNX model, with its vocabulary: export.py WORK MODEL_FOLDER.

The runtime quantises an LSTM's inputs and states by their range over a whole batch, so a passage's tags would depend
on its neighbours. Two constant inputs and two saturated units pin those ranges, and the dependence goes.
"""

import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from examples import FEATURES, HEADS, POSITION
from student import HIDDEN, INPUT_RANGE, Student

UNITS, SATURATED = HIDDEN + 2, 30.0
GATE_ORDER = [0, 3, 1, 2]  # PyTorch's input, forget, cell, output, in ONNX's order


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Inputs are earlier outputs' names, or arrays. Returns the output's name."""
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
            names.append(value if isinstance(value, str) else self.constants[-1].name)
        self.nodes.append(helper.make_node(operator, names, [f"v{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def embed(self, table: NDArray[np.float32], start: int, end: int) -> str:
        scale = np.float32(min(np.abs(table).max(), INPUT_RANGE) / 127)
        ids = self.add("Slice", "features", [start], [end], [2])
        rows = self.add("Gather", np.round(table / scale).clip(-127, 127).astype(np.int8), ids)
        return self.add("Reshape", self.add("Mul", self.add("Cast", rows, to=TensorProto.FLOAT), scale), [0, 0, -1])

    def pin(self, states: str, bound: float) -> str:
        for value in (bound * 1.01, -bound * 1.01):
            states = self.add("Pad", states, [0, 0, 0, 0, 0, 1], np.float32(value))
        return states

    def lstm(self, states: str, layer: nn.Module, pinned_inputs: bool) -> str:
        def gates(name: str) -> NDArray[np.float32]:
            both = np.stack([getattr(layer, name + side).detach().numpy() for side in ("", "_reverse")])
            return np.pad(both.reshape(2, 4, HIDDEN, -1)[:, GATE_ORDER], ((0, 0), (0, 0), (0, 2), (0, 0)))

        def columns(weights: NDArray[np.float32]) -> NDArray[np.float32]:
            return np.pad(weights.reshape(2, 4 * UNITS, -1), ((0, 0), (0, 0), (0, 2)))

        bias = (gates("bias_ih_l0") + gates("bias_hh_l0"))[..., 0]
        bias[:, :, HIDDEN:] = SATURATED
        bias[:, 3, -1] = -SATURATED
        weights = gates("weight_ih_l0")
        weights = columns(widen(weights) if pinned_inputs else weights)
        biases = np.pad(bias.reshape(2, -1), ((0, 0), (0, 4 * UNITS)))
        output = self.add(
            "LSTM", states, weights, columns(gates("weight_hh_l0")), biases, "lengths", direction="bidirectional", hidden_size=UNITS
        )
        return self.add("Reshape", self.add("Transpose", output, perm=[0, 2, 1, 3]), [0, 0, -1])


def widen(weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """Gives zero weight to the saturated units of the layer below."""
    return np.insert(weights, [HIDDEN, HIDDEN, 2 * HIDDEN, 2 * HIDDEN], 0, axis=-1)


def export(work: Path, target: Path) -> None:
    student = Student(np.load(work / "vectors.npy")).requires_grad_(False)
    student.load_state_dict(torch.load(work / "student.pt"))
    graph = Graph()
    tables = [student.project(student.vectors), student.hashed.weight, student.position.weight, student.place.weight]
    bounds = [0, 1, POSITION, POSITION + 1, FEATURES]
    states = graph.add("Concat", *(graph.embed(t.numpy(), a, b) for t, a, b in zip(tables, bounds, bounds[1:])), axis=2)
    states = graph.lstm(graph.pin(states, INPUT_RANGE), student.layers[0], pinned_inputs=False)
    states = graph.lstm(graph.pin(states, 1), student.layers[1], pinned_inputs=True)
    scores = graph.add("Add", graph.add("MatMul", states, widen(student.head.weight.numpy()).T), student.head.bias.numpy())
    heads = [graph.add("Softmax", graph.add("Slice", scores, [head.start], [head.stop], [2]), axis=2) for head in HEADS]
    graph.nodes.append(helper.make_node("Concat", heads, ["chances"], axis=2))
    inputs = [
        helper.make_tensor_value_info("features", TensorProto.INT32, ["tokens", "passages", FEATURES]),
        helper.make_tensor_value_info("lengths", TensorProto.INT32, ["passages"]),
    ]
    output = helper.make_tensor_value_info("chances", TensorProto.FLOAT, ["tokens", "passages", HEADS[1].stop])
    whole = helper.make_graph(graph.nodes, "tagger", inputs, [output], graph.constants)
    onnx.save(helper.make_model(whole, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), work / "float.onnx")
    quantize_dynamic(work / "float.onnx", target / "tagger.onnx", ["LSTM"], per_channel=True, weight_type=QuantType.QInt8)
    shutil.copy(work / "words.tsv", target)


if __name__ == "__main__":
    export(Path(sys.argv[1]), Path(sys.argv[2]))
