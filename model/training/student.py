"""Distils the shipped BiLSTM from gold and teacher labels: student.py WORK EPOCHS [adapt].

With "adapt" it goes on from the saved student, gently, with the teacher's US names corrected.
"""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from examples import HEADS, POSITION, NameSwapper, Passage, content_f1, embolden, load, name_f1
from precision import autocast

BUCKETS, VECTOR, HASHED, SMALL, HIDDEN = 40_000, 88, 24, 8, 160
VECTOR_GAIN = 12
# Inputs are clipped to this, which gives the 8-bit model a fixed range.
INPUT_RANGE = 3.0
BATCH_TOKENS, PEAK_RATE, DROPOUT, UNKNOWN_WORDS = 2500, 3e-3, 0.15, 0.04
# The labelled quotes teach nothing about names, so each epoch takes only this share of them.
QUOTES_SHARE = 0.5


class Student(nn.Module):
    vectors: Tensor

    def __init__(self, vectors: NDArray[np.float32]) -> None:
        super().__init__()
        self.register_buffer("vectors", torch.from_numpy(vectors) * VECTOR_GAIN, persistent=False)
        self.project = nn.Linear(vectors.shape[1], VECTOR, bias=False)
        self.hashed = nn.Embedding(BUCKETS, HASHED)
        self.position, self.place = nn.Embedding(8, SMALL), nn.Embedding(11, SMALL)
        nn.init.normal_(self.hashed.weight, std=0.1)
        inputs = (VECTOR + 5 * HASHED + 2 * SMALL, 2 * HIDDEN)
        self.layers = nn.ModuleList(nn.LSTM(size, HIDDEN, bidirectional=True) for size in inputs)
        self.head = nn.Linear(2 * HIDDEN, HEADS[1].stop)

    def drop(self, states: Tensor) -> Tensor:
        """One mask for a whole passage."""
        return states * nn.functional.dropout(torch.ones_like(states[:1]), DROPOUT, self.training)

    def forward(self, features: Tensor) -> Tensor:
        """From (tokens, passages, features) to (tokens, passages, tags)."""
        parts = [self.project(self.vectors[features[..., 0]]), self.hashed(features[..., 1:POSITION]).flatten(2)]
        parts += [self.position(features[..., POSITION]), self.place(features[..., POSITION + 1])]
        states = torch.cat([part.float() for part in parts], -1).clamp(-INPUT_RANGE, INPUT_RANGE)
        for layer in self.layers:
            states = layer(self.drop(states))[0]
        return self.head(self.drop(states))


def batches(passages: list[Passage]) -> Iterator[list[Passage]]:
    """Passages of one length, so that nothing is padded."""
    by_length: dict[int, list[Passage]] = {}
    for passage in passages:
        by_length.setdefault(len(passage.features), []).append(passage)
    for length, group in by_length.items():
        count = -(-len(group) * length // BATCH_TOKENS)
        yield from (group[i::count] for i in range(count))


def distillation_loss(scores: Tensor, batch: list[Passage]) -> Tensor:
    targets = torch.from_numpy(np.stack([passage.targets for passage in batch], 1)).float()
    weights = torch.tensor([passage.weights for passage in batch]) * torch.tensor([2.5, 1.0])
    losses = [-(scores[..., head].float().log_softmax(-1) * targets[..., head]).sum((0, 2)) for head in HEADS]
    return (torch.stack(losses, 1) * weights).sum() / BATCH_TOKENS


def report(score: Callable[[list[Passage]], Tensor], names: list[Passage], quotes: list[Passage]) -> str:
    def tags(passages: list[Passage], head: slice) -> tuple[list[NDArray[np.int64]], list[NDArray[np.int64]], list[Passage]]:
        groups = list(batches(passages))
        with torch.inference_mode():
            found = [row for group in groups for row in score(group)[..., head].argmax(-1).T.numpy()]
        ordered = [passage for group in groups for passage in group]
        return found, [passage.targets[:, head].argmax(1) for passage in ordered], ordered

    return f"names {name_f1(*tags(names, HEADS[0])[:2])} paraphrases {content_f1(*tags(quotes, HEADS[1]))}"


def score(student: Student, passages: list[Passage]) -> Tensor:
    return student(torch.from_numpy(np.stack([passage.features for passage in passages], 1)).long())


def fit(student: Student, work: Path, core: list[Passage], quotes: list[Passage], epochs: int, rate: float) -> None:
    """Saves the student, and prints its figures, after each epoch."""
    random = np.random.default_rng(1)
    dev = load(work, "names.dev", gold_share=1), load(work, "quotes.dev", gold_share=1)
    swapper = NameSwapper(core + quotes, load(work, "towns"), random)
    optimizer = torch.optim.AdamW(student.parameters(), PEAK_RATE, (0.9, 0.98), weight_decay=0.03, fused=True)
    began = time.time()
    for epoch in range(epochs):
        chosen = core + [passage for passage in quotes if random.random() < QUOTES_SHARE]
        steps = list(batches([chosen[i] for i in random.permutation(len(chosen))]))
        student.train()
        for step, index in enumerate(random.permutation(len(steps))):
            progress = (epoch + step / len(steps)) / epochs
            optimizer.param_groups[0]["lr"] = rate * min(progress * 50 + 0.01, 1, 1.5 * (1 - progress))
            features = np.stack([swapper.swap(passage) for passage in steps[index]], 1)
            features[..., 0] *= (random.random(features.shape[:2]) > UNKNOWN_WORDS) | (features[..., 0] < 3000)
            with autocast():
                scores = student(torch.from_numpy(features).long())
            distillation_loss(scores, steps[index]).backward()
            nn.utils.clip_grad_norm_(student.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
        student.eval()
        figures = report(lambda group: score(student, group), *dev)
        print(f"epoch {epoch + 1}: {figures} ({time.time() - began:.0f} s)", flush=True)
        torch.save(student.state_dict(), work / "student.pt")


def train(work: Path, epochs: int, adapt: bool) -> None:
    torch.manual_seed(1)
    us = load(work, "us")
    core = load(work, "names.train") + load(work, "wikinews") + (embolden(us) if adapt else us)
    student = Student(np.load(work / "vectors.npy"))
    if adapt:
        student.load_state_dict(torch.load(work / "student.pt"))
    fit(student, work, core, load(work, "quotes.train"), epochs, PEAK_RATE / 3 if adapt else PEAK_RATE)


if __name__ == "__main__":
    train(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:] == ["adapt"])
