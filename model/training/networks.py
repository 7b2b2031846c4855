"""The shipped tagger, with the resolver on top. src/worker/network.ts runs them."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from batches import Batch, opens
from objective import Tagged, tag_head
from resolver import Resolver
from sequences import run_apart

BUCKETS, WORD, HASHED, SMALL, UNITS, DEPTH, VECTOR = 40_000, 112, 24, 8, 224, 3, 96
INPUTS = WORD + 5 * HASHED + 2 * SMALL
VECTOR_GAIN = 12
# Inputs are clipped to this, which gives the 8-bit tables a fixed range.
INPUT_RANGE = 3.0
DROPOUT = 0.15


class Networks(nn.Module):
    vectors: Tensor

    def __init__(self, vectors: NDArray[np.float32], layer_sizes: dict[str, int]) -> None:
        super().__init__()
        self.layer_sizes = layer_sizes
        self.register_buffer("vectors", torch.from_numpy(vectors) * VECTOR_GAIN, persistent=False)
        self.project = nn.Linear(vectors.shape[1], WORD, bias=False)
        self.hashed = nn.Embedding(BUCKETS, HASHED)
        self.position, self.place = nn.Embedding(8, SMALL), nn.Embedding(11, SMALL)
        nn.init.normal_(self.hashed.weight, std=0.1)
        self.lstm = nn.LSTM(INPUTS, UNITS, DEPTH, bidirectional=True, dropout=DROPOUT)
        self.drop = nn.Dropout(DROPOUT)
        self.head = tag_head(INPUTS + 2 * UNITS, layer_sizes)
        self.vector = nn.Linear(INPUTS + 2 * UNITS, VECTOR)
        self.resolver = Resolver(VECTOR, DROPOUT)

    def forward(self, features: Tensor, batch: Batch) -> Tagged:
        parts = [self.project(self.vectors[features[:, 0]]), self.hashed(features[:, 1:6]).flatten(1)]
        parts += [self.position(batch["position"]), self.place(batch["place"])]
        inputs = self.drop(torch.cat(parts, 1).clamp(-INPUT_RANGE, INPUT_RANGE))
        states = torch.cat([inputs, self.drop(run_apart(self.lstm, inputs, opens(batch, "passage")))], 1)
        scores = dict(zip(self.layer_sizes, self.head(states).split(list(self.layer_sizes.values()), 1), strict=True))
        return scores, self.vector(states).tanh()
