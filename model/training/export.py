"""Writes the student's weights, as src/worker/network.ts reads them, with its vocabulary: export.py WORK MODEL_FOLDER."""

import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save_file

from student import INPUT_RANGE, Student

Tensors = dict[str, NDArray[Any]]

# These two are as in src/kernel/lstm.ts.
ONE, PANEL = 8192, 16
# With weights up to this, no row of inputs can overflow a 32-bit sum.
WEIGHT_RANGE = 381


def table(name: str, rows: NDArray[np.float32]) -> Tensors:
    scale = np.float32(min(np.abs(rows).max(), INPUT_RANGE) / 127)
    return {f"{name}.rows": np.round(rows / scale).clip(-127, 127).astype(np.int8), f"{name}.scale": np.array([scale])}


def whole_panels(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.concatenate([rows, np.zeros((-len(rows) % PANEL, *rows.shape[1:]), np.float32)])


def matrix(name: str, weights: NDArray[np.float32]) -> Tensors:
    """From (output, input) to (panel, pair of inputs, output, 2), with a scale for each output."""
    scales = np.abs(weights).max(axis=1) / np.float32(WEIGHT_RANGE)
    panels = whole_panels(np.round(weights / scales[:, None])).reshape(-1, PANEL, weights.shape[1] // 2, 2).transpose(0, 2, 1, 3)
    return {f"{name}.weights": np.ascontiguousarray(panels, np.int16), f"{name}.scales": whole_panels(scales / np.float32(ONE))}


def tensors_of(student: Student) -> Tensors:
    weights = {name: values.numpy() for name, values in student.state_dict().items()}
    tensors = table("word", student.project(student.vectors).numpy())
    for name in ("hashed", "position", "place"):
        tensors |= table(name, weights[f"{name}.weight"])
    for layer in range(len(student.layers)):
        inputs, states, input_biases, state_biases = (
            [weights[f"layers.{layer}.{part}_l0{side}"] for side in ("", "_reverse")]
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        tensors |= matrix(f"{layer}.input", np.concatenate(inputs))
        tensors |= matrix(f"{layer}.forward", states[0]) | matrix(f"{layer}.backward", states[1])
        tensors[f"{layer}.bias"] = np.concatenate(input_biases) + np.concatenate(state_biases)
    return tensors | matrix("head", weights["head.weight"]) | {"head.bias": whole_panels(weights["head.bias"])}


def export(work: Path, target: Path) -> None:
    student = Student(np.load(work / "vectors.npy")).requires_grad_(False)
    student.load_state_dict(torch.load(work / "student.pt"))
    save_file(tensors_of(student), target / "tagger.safetensors")
    shutil.copy(work / "words.tsv", target)


if __name__ == "__main__":
    export(Path(sys.argv[1]), Path(sys.argv[2]))
