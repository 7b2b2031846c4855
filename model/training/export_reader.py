"""Writes the reader's weights, as src/worker/encoder.ts reads them: export_reader.py WORK MODEL_FOLDER.

It also prints the scores of an invented input, which test/unit/network.test.ts holds the product to.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save_file

from reader import Reader

Tensors = dict[str, NDArray[Any]]

# These are as in src/kernel/transformer.ts and src/worker/pieces.ts.
PANEL, MOST_PIECES = 8, 256


def in_bytes(rows: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.abs(rows).max(axis=1) / np.float32(127)
    return np.round(rows / scales[:, None]).astype(np.int8), scales


def linear(name: str, *layers: torch.nn.Linear) -> Tensors:
    """Layers with one input become one. Its matrix goes from (output, input) to (panel, pair of inputs, output, 2)."""
    rows, scales = in_bytes(torch.cat([layer.weight for layer in layers]).numpy())
    panels = rows.reshape(-1, PANEL, rows.shape[1] // 2, 2).transpose(0, 2, 1, 3)
    return {f"{name}.weights": panels, f"{name}.scales": scales, f"{name}.bias": torch.cat([layer.bias for layer in layers]).numpy()}


def norm(layer: torch.nn.LayerNorm) -> NDArray[np.float32]:
    return torch.cat([layer.weight, layer.bias]).numpy()


def tensors_of(reader: Reader) -> Tensors:
    embeddings = reader.encoder.embeddings
    rows, scales = in_bytes(embeddings.word_embeddings.weight.numpy())
    tensors: Tensors = {
        "words.rows": rows,
        "words.scales": scales,
        "positions": (embeddings.position_embeddings.weight[:MOST_PIECES] + embeddings.token_type_embeddings.weight[0]).numpy(),
        "parts": reader.part.weight.numpy(),
        "referents": reader.referent.weight.numpy(),
        "input_norm": norm(embeddings.LayerNorm),
        "head": reader.head.weight[0].numpy(),
        "powers": reader.powers.numpy(),
    }
    for i, layer in enumerate(reader.encoder.encoder.layer):
        attention = layer.attention
        tensors |= linear(f"{i}.project", attention.self.query, attention.self.key, attention.self.value)
        tensors |= linear(f"{i}.combine", attention.output.dense)
        tensors |= linear(f"{i}.widen", layer.intermediate.dense)
        tensors |= linear(f"{i}.narrow", layer.output.dense)
        tensors |= {f"{i}.first_norm": norm(attention.output.LayerNorm), f"{i}.second_norm": norm(layer.output.LayerNorm)}
    return {name: np.ascontiguousarray(values) for name, values in tensors.items()}


if __name__ == "__main__":
    trained = Reader().eval().requires_grad_(False)
    trained.load_state_dict(torch.load(Path(sys.argv[1]) / "reader.pt"))
    save_file(tensors_of(trained), Path(sys.argv[2]) / "reader.safetensors")
    steps = torch.arange(21)[None]
    print([round(score, 2) for score in trained.scores(2000 + 37 * steps, steps % 4, steps % 6).flatten().tolist()])
