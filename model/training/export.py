"""Writes the trained weights, as src/worker/ reads them, with their vocabulary: export.py WORK MODEL_FOLDER."""

import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save_file

from networks import INPUT_RANGE, VECTOR_GAIN

Weights = dict[str, NDArray[np.float32]]
Tensors = dict[str, NDArray[Any]]

# These two are as in src/kernel/lstm.ts.
ONE, PANEL = 8192, 16
# With weights up to this, no row of inputs can overflow a 32-bit sum.
WEIGHT_RANGE = 215


def table(name: str, rows: NDArray[np.float32]) -> Tensors:
    scale = np.float32(min(np.abs(rows).max(), INPUT_RANGE) / 127)
    return {f"{name}.rows": np.round(rows / scale).clip(-127, 127).astype(np.int8), f"{name}.scale": np.array([scale])}


def whole_panels(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.concatenate([rows, np.zeros((-len(rows) % PANEL, *rows.shape[1:]), np.float32)])


def matrix(name: str, weights: NDArray[np.float32], bias: NDArray[np.float32] | None = None) -> Tensors:
    """From (output, input) to (panel, pair of inputs, output, 2), with a scale for each output."""
    scales = np.abs(weights).max(axis=1) / np.float32(WEIGHT_RANGE)
    panels = whole_panels(np.round(weights / scales[:, None])).reshape(-1, PANEL, weights.shape[1] // 2, 2).transpose(0, 2, 1, 3)
    tensors: Tensors = {f"{name}.weights": np.ascontiguousarray(panels, np.int16), f"{name}.scales": whole_panels(scales / np.float32(ONE))}
    return tensors if bias is None else tensors | {f"{name}.bias": whole_panels(bias)}


def network(name: str, weights: Weights, lstm: str, heads: list[str]) -> Tensors:
    """An LSTM's layers, and its heads as one matrix."""
    head_weights, head_biases = (np.concatenate([weights[f"{head}.{part}"] for head in heads]) for part in ("weight", "bias"))
    tensors = matrix(f"{name}.head", head_weights, head_biases)
    for layer in range(sum(key.startswith(f"{lstm}.weight_ih") for key in weights) // 2):
        inputs, states, input_biases, state_biases = (
            [weights[f"{lstm}.{part}_l{layer}{side}"] for side in ("", "_reverse")]
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        tensors |= matrix(f"{name}.{layer}.input", np.concatenate(inputs), np.concatenate(input_biases) + np.concatenate(state_biases))
        tensors |= matrix(f"{name}.{layer}.forward", states[0]) | matrix(f"{name}.{layer}.backward", states[1])
    return tensors


def tensors_of(weights: Weights, vectors: NDArray[np.float32]) -> Tensors:
    tensors = table("word", vectors * VECTOR_GAIN @ weights["project.weight"].T)
    for name in ("hashed", "position", "place"):
        tensors |= table(name, weights[f"{name}.weight"])
    for name in ("kind", "step", "count"):
        tensors |= table(name, np.tanh(weights[f"resolver.{name}.weight"]))
    tensors |= network("tagger", weights, "lstm", ["head", "vector"]) | network("resolver", weights, "resolver.lstm", ["resolver.head"])
    return tensors | {"pair": np.ascontiguousarray(weights["resolver.pair.weight"].T), "score": weights["resolver.score.weight"]}


def export(work: Path, target: Path) -> None:
    weights = {name: values.numpy() for name, values in torch.load(work / "networks.pt", "cpu").items()}
    save_file(tensors_of(weights, np.load(work / "vectors.npy")), target / "weights.safetensors")
    shutil.copy(work / "words.tsv", target)


if __name__ == "__main__":
    export(Path(sys.argv[1]), Path(sys.argv[2]))
