"""Where training starts: the tagger of release 0.2, which learned names, contents, cues and sources from RoBERTa."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import load_file
from torch import Tensor

from export import ONE
from networks import INPUTS, VECTOR_GAIN, WORD, Networks

# For each of the first tags, that tagger's own: the names; "outside" and content; "outside" again, cue and source.
INHERITED_TAGS = [*range(9), 9, 10, 11, 9, 12, 13, 14, 15]


def rows_by_word(file: Path) -> dict[str, int]:
    return {word: int(row) for word, row in (line.split("\t") for line in file.read_text(encoding="utf-8").split("\n"))}


def projection(work: Path, vectors: NDArray[np.float32], projected: Tensor) -> Tensor:
    """That tagger has its word vectors only as projected, and for other words."""
    earlier, rows = rows_by_word(work / "start.tsv"), rows_by_word(work / "words.tsv")
    words = [word for word in earlier if word in rows]
    given, wanted = vectors[[rows[word] for word in words]] * VECTOR_GAIN, projected[[earlier[word] for word in words]].numpy()
    return torch.from_numpy(np.linalg.solve(given.T @ given, given.T @ wanted).T)


def started(work: Path, layer_sizes: dict[str, int]) -> Networks:
    tensors = {name: torch.from_numpy(values).float() for name, values in load_file(work / "start.safetensors").items()}

    def table(name: str) -> Tensor:
        return tensors[f"{name}.rows"] * tensors[f"{name}.scale"]

    def matrix(name: str) -> Tensor:
        return tensors[f"{name}.weights"].transpose(1, 2).flatten(2).flatten(0, 1) * tensors[f"{name}.scales"][:, None] * ONE

    vectors = np.load(work / "vectors.npy")
    networks = Networks(vectors, layer_sizes)
    weights = networks.state_dict()
    width = table("word").shape[1]
    weights["project.weight"][:width] = projection(work, vectors, table("word"))
    for name in ("hashed", "position", "place"):
        weights[f"{name}.weight"][:] = table(name)
    first = matrix("0.input")
    inputs = [torch.cat([first[:, :width], torch.zeros(len(first), WORD - width), first[:, width:]], 1), matrix("1.input")]
    for layer in (0, 1):
        for side, (direction, suffix) in enumerate((("forward", ""), ("backward", "_reverse"))):
            weights[f"lstm.weight_ih_l{layer}{suffix}"][:] = inputs[layer].chunk(2)[side]
            weights[f"lstm.weight_hh_l{layer}{suffix}"][:] = matrix(f"{layer}.{direction}")
            weights[f"lstm.bias_ih_l{layer}{suffix}"][:] = tensors[f"{layer}.bias"].chunk(2)[side]
            weights[f"lstm.bias_hh_l{layer}{suffix}"][:] = 0
    weights["head.weight"][:] = 0
    weights["head.weight"][: len(INHERITED_TAGS), INPUTS:] = matrix("head")[INHERITED_TAGS]
    weights["head.bias"][: len(INHERITED_TAGS)] = tensors["head.bias"][INHERITED_TAGS]
    return networks
