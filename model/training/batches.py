"""The corpus as prepare.ts wrote it, a column for each input and target, and batches of its articles."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
UNLABELLED = -1

# A batch has the corpus's columns for its tokens, with three more: "at" is a token's place in the corpus, "index" its place
# in its article, and "article" counts the batch's articles.
Batch = dict[str, Tensor]
# An article's first token in the corpus, and the tokens to take of it.
Excerpt = tuple[int, int, int]


class Tokens:
    def __init__(self, work: Path) -> None:
        index = json.loads((work / "tokens/index.json").read_text(encoding="utf-8"))
        files = sorted((work / "tokens").glob("*.int32"))
        self.names = [file.stem for file in files]
        self.table = torch.stack([torch.from_numpy(np.fromfile(file, np.int32)).to(DEVICE) for file in files])
        self.layer_sizes: dict[str, int] = {name: 2 * len(classes) + 1 for name, classes in index["layers"].items()}
        self.words: list[str] = [form["text"] for form in index["forms"]]
        # A form's features for the student, and last a key that is equal for words that differ only in case.
        self.forms = torch.tensor([form["features"] for form in index["forms"]], device=DEVICE)
        self.sets: list[str] = [article["set"] for article in index["articles"]]
        self.sizes: list[int] = [article["tokens"] for article in index["articles"]]
        self.starts: list[int] = np.cumsum([0, *self.sizes]).tolist()

    def column(self, name: str) -> Tensor:
        return self.table[self.names.index(name)]

    def whole(self, *sets: str) -> list[Excerpt]:
        return [(start, 0, size) for start, size, name in zip(self.starts, self.sizes, self.sets) if name in sets]

    def draw(self, shares: Mapping[str, float], random: np.random.Generator) -> list[Excerpt]:
        """Each set's articles, so many times each on average."""
        return [one for name, share in shares.items() for one in self.whole(name) for _ in range(int(share + random.random()))]

    def batch(self, excerpts: list[Excerpt]) -> Batch:
        rows = [np.stack([start + np.arange(a, b), np.arange(a, b), np.full(b - a, i)]) for i, (start, a, b) in enumerate(excerpts)]
        at, index, article = torch.from_numpy(np.concatenate(rows, 1)).to(DEVICE)
        batch = dict(zip(self.names, self.table[:, at].long())) | {"at": at, "index": index, "article": article}
        return batch | {"key": self.forms[batch["form"], -1]}


def grouped(excerpts: list[Excerpt], tokens: int) -> Iterator[list[Excerpt]]:
    """In order, about so many tokens at a time."""
    group: list[Excerpt] = []
    size = 0
    for excerpt in excerpts:
        group.append(excerpt)
        size += excerpt[2] - excerpt[1]
        if size >= tokens:
            yield group
            group, size = [], 0
    if group:
        yield group


def opens(batch: Batch, unit: str) -> Tensor:
    """Whether each token is the first of its passage, paragraph or article."""
    changed = (batch[unit].diff() != 0) | (batch["article"].diff() != 0)
    return torch.cat([changed.new_ones(1), changed])
