"""Trains the exported tagger further, on labelled, dressed and second-teacher names: refine.py WORK MODEL_FOLDER EPOCHS."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from examples import HEADS, Passage, load
from export import ONE, Tensors, tensors_of
from student import HIDDEN, PEAK_RATE, VECTOR, VECTOR_GAIN, Student, batches, fit, score

# The rest of each target is the tagger's own earlier answer, which keeps what it learned from its teacher.
LABEL_SHARE = 0.85
REFINED_SHARE = 0.6
NAME_SETS = ["names.train", "names.us", "dressed", "unnamed"]


def restore(tensors: Tensors) -> Student:
    """Undoes export.py. The word vectors come back projected."""

    def table(name: str) -> NDArray[np.float32]:
        return tensors[f"{name}.rows"] * tensors[f"{name}.scale"]

    def matrix(name: str) -> NDArray[np.float32]:
        panels = tensors[f"{name}.weights"].transpose(0, 2, 1, 3)
        return panels.reshape(-1, 2 * panels.shape[2]) * tensors[f"{name}.scales"][:, None] * ONE

    tags = HEADS[1].stop
    weights = {f"{name}.weight": table(name) for name in ("hashed", "position", "place")}
    weights |= {"project.weight": np.eye(VECTOR, dtype=np.float32), "head.weight": matrix("head")[:tags], "head.bias": tensors["head.bias"][:tags]}
    for layer in (0, 1):
        inputs, biases = np.split(matrix(f"{layer}.input"), 2), np.split(tensors[f"{layer}.bias"], 2)
        for side, (direction, suffix) in enumerate((("forward", ""), ("backward", "_reverse"))):
            parts = {"weight_ih": inputs[side], "weight_hh": matrix(f"{layer}.{direction}"), "bias_ih": biases[side]}
            parts["bias_hh"] = np.zeros(4 * HIDDEN, np.float32)
            weights |= {f"layers.{layer}.{part}_l0{suffix}": values for part, values in parts.items()}
    student = Student((table("word") / VECTOR_GAIN).astype(np.float32))
    student.load_state_dict({name: torch.tensor(values, dtype=torch.float32) for name, values in weights.items()})
    return student.eval()


def blend(student: Student, passages: list[Passage], label_share: float) -> list[Passage]:
    """Mixes the student's answers into the labels. For quotes that have none, they stand alone."""
    blended = []
    for group in batches(passages):
        with torch.inference_mode():
            scores = score(student, group)
        answers = torch.cat([scores[..., head].softmax(-1) for head in HEADS], -1).numpy()
        for i, passage in enumerate(group):
            shares = np.concatenate([np.full(h.stop - h.start, label_share * bool(w)) for h, w in zip(HEADS, passage.weights)])
            targets = (shares * passage.targets + (1 - shares) * answers[:, i]).astype(np.float16)
            blended.append(replace(passage, targets=targets, weights=(passage.weights[0], passage.weights[1] or 1.0)))
    return blended


def average(before: Student, after: Student) -> Student:
    """Weights between the two keep what the first knew of world news, and most of what the second learned."""
    earlier = before.state_dict()
    after.load_state_dict({name: torch.lerp(earlier[name], values, REFINED_SHARE) for name, values in after.state_dict().items()})
    return after.requires_grad_(False)


def refine(work: Path, model: Path, epochs: int) -> None:
    torch.manual_seed(1)
    tensors = load_file(model / "tagger.safetensors")
    student = restore(tensors)
    passages = [passage for name in NAME_SETS for passage in load(work, name)]
    # The second teacher knows nothing of quotes.
    names = blend(student, [replace(passage, weights=(passage.weights[0], 0.0)) for passage in passages], LABEL_SHARE)
    fit(student, work, names, blend(student, load(work, "quotes.train"), 0.6), epochs, PEAK_RATE * 0.6)
    save_file(tensors_of(average(restore(tensors), student)), model / "tagger.safetensors")


if __name__ == "__main__":
    refine(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
