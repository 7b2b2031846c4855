"""Links an article's tagged spans. The teacher and the student both end in this; src/engine/resolver/ is its twin."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from batches import Batch, opens
from sequences import run_apart

LAYERS = ["names", "words", "frame", "post"]
# A node's kind is its class, counted through those layers.
FIRST_KINDS = [0, 4, 5, 9]
CONTENT, CUE, SOURCE, RELAY, DESCRIPTION, ROLE, KINDS = 4, 5, 6, 7, 8, 9, 11
QUESTIONS = ["referent", "cue", "relay", "partner"]
SORTS = 6
# In nodes: how far back and ahead a referent may be, and how far the answer to another question.
BACK, AHEAD, NEAR = 300, 100, 32
PAIR_FEATURES = [21, 9, 9, 8, 7]
BESIDE = 5
PAIR, UNITS = 96, 128
NEVER = -1e4


@dataclass
class Nodes:
    """Tagged spans in text order. Each field is (article, node), and `real` tells nodes from padding."""

    real: Tensor
    first: Tensor
    last: Tensor
    layer: Tensor
    kind: Tensor
    # How many nodes of its layer end in its last word, and the first of the longest among them: "Ana Dov" for "Dov".
    alike: Tensor
    fullest: Tensor

    def label(self, batch: Batch, field: str) -> Tensor:
        """What the node's middle token has in the node's own layer."""
        return torch.stack([batch[f"{layer}.{field}"] for layer in LAYERS])[self.layer, self.middle]

    @property
    def middle(self) -> Tensor:
        return (self.first + self.last + 1) // 2

    def of(self, *kinds: int) -> Tensor:
        return self.real & torch.isin(self.kind, self.kind.new_tensor(kinds))

    @property
    def ahead(self) -> Tensor:
        """For (asker, candidate): how many nodes further on the candidate is."""
        rank = torch.arange(self.real.shape[1], device=self.real.device)
        return rank[None, :] - rank[:, None]


def find_nodes(tags: Tensor, batch: Batch) -> Nodes:
    """From a tag for each (layer, token)."""
    classes = (tags + 1) // 2
    starts = (tags > 0) & ((tags % 2 == 1) | (classes != classes.roll(1, 1)) | opens(batch, "paragraph"))
    ends = (tags > 0) & (starts | (tags == 0)).roll(-1, 1)
    (layer, first), last = starts.nonzero().T, ends.nonzero()[:, 1]
    order = (first * len(LAYERS) + layer).argsort()
    layer, first, last = layer[order], first[order], last[order]
    counts = batch["article"][first].bincount(minlength=int(batch["article"][-1]) + 1)
    real = torch.arange(max(1, int(counts.max())), device=tags.device) < counts[:, None]
    kind = tags.new_tensor(FIRST_KINDS)[layer] + classes[layer, first] - 1
    first, last, layer, kind = (tags.new_zeros(real.shape).masked_scatter(real, field) for field in (first, last, layer, kind))
    key = batch["key"][last]
    alike = (key[:, :, None] == key[:, None]) & (layer[:, :, None] == layer[:, None]) & real[:, None]
    return Nodes(real, first, last, layer, kind, alike.sum(2), (alike * (last - first + 1)[:, None]).argmax(2))


def candidates(nodes: Nodes) -> Tensor:
    """For (article, asker, candidate, question): whether the candidate may be the answer."""
    name, phrase, content = nodes.of(0, 1, 2, 3), nodes.of(SOURCE, DESCRIPTION), nodes.of(CONTENT)
    ahead = nodes.ahead

    def pairs(askers: Tensor, answers: Tensor) -> Tensor:
        return askers[:, :, None] & answers[:, None, :]

    earlier = (pairs(name, name) | pairs(phrase, phrase)) & (ahead < 0)
    referent = earlier | pairs(phrase | nodes.of(ROLE, ROLE + 1), name) | pairs(content, name | phrase)
    near = [pairs(content, answers) & (ahead.abs() <= NEAR) for answers in (nodes.of(CUE), nodes.of(RELAY), name)]
    return torch.stack([referent & (ahead >= -BACK) & (ahead <= AHEAD), *near], -1)


def magnitude(count: Tensor, most: int) -> Tensor:
    """The number of binary digits."""
    return torch.bucketize(count, 2 ** torch.arange(most, device=count.device), right=True)


def pair_features(nodes: Nodes, batch: Batch, article: Tensor, i: Tensor, j: Tensor) -> Tensor:
    first, last, other_first, other_last = nodes.first[article, i], nodes.last[article, i], nodes.first[article, j], nodes.last[article, j]
    gap = magnitude(other_first - last, 10) - magnitude(first - other_last, 10)
    key = batch["key"]
    fullest = nodes.fullest[article, j]
    before = [start - step for start in (other_first, nodes.first[article, fullest]) for step in range(1, BESIDE + 1)]
    after = [end + step for end in (other_last, nodes.last[article, fullest]) for step in range(1, BESIDE + 1)]
    beside = torch.stack(before + after).clamp(0, len(key) - 1)
    is_beside = ((key[beside] == key[last]) & (batch["article"][beside] == article)).any(0)
    sources = nodes.of(SOURCE).cumsum(1)
    values = [
        gap + 10,
        *((batch[unit][other_first] - batch[unit][first]).clamp(-4, 4) + 4 for unit in ("sentence", "paragraph")),
        (key[last] == key[other_last]) + 2 * (key[first] == key[other_first]) + 4 * is_beside,
        (sources[article, i] - sources[article, j]).abs().clamp(max=6),
    ]
    return torch.cat([value[:, None] == torch.arange(size, device=key.device) for value, size in zip(values, PAIR_FEATURES)], 1).float()


@dataclass
class Links:
    # (article, asker, candidate, question), where a last candidate stands for none.
    scores: Tensor
    allowed: Tensor
    sorts: Tensor


class Resolver(nn.Module):
    def __init__(self, vector: int, dropout: float) -> None:
        super().__init__()
        self.kind, self.step, self.count = nn.Embedding(KINDS, 16), nn.Embedding(4, 8), nn.Embedding(6, 8)
        inputs = 4 * vector + 32
        self.lstm = nn.LSTM(inputs, UNITS, 2, bidirectional=True, dropout=dropout)
        self.drop = nn.Dropout(dropout)
        self.head = nn.Linear(inputs + 2 * UNITS, 4 * PAIR + len(QUESTIONS) + SORTS)
        self.pair = nn.Linear(sum(PAIR_FEATURES), PAIR, bias=False)
        self.score = nn.Linear(2 * PAIR, len(QUESTIONS), bias=False)

    def describe(self, vectors: Tensor, nodes: Nodes, batch: Batch) -> Tensor:
        """Each real node's first, last and mean vectors, and its fullest form's first; its kind, how far on it is, and how common."""
        sentence, paragraph = batch["sentence"][nodes.first], batch["paragraph"][nodes.first]
        step = (sentence != sentence.roll(1, 1)) + (paragraph - paragraph.roll(1, 1)).clamp(0, 2)
        step[:, 0] = 3
        fields = (nodes.first, nodes.last, nodes.first.gather(1, nodes.fullest), nodes.kind, step, nodes.alike)
        first, last, fullest, kind, step, count = (field[nodes.real] for field in fields)
        totals = vectors.T.contiguous().cumsum(1).T
        opening, closing = vectors.index_select(0, first), vectors.index_select(0, last)
        mean = (totals.index_select(0, last) - totals.index_select(0, first) + opening) / (last - first + 1)[:, None]
        features = torch.cat([self.kind(kind), self.step(step), self.count(magnitude(count, 5))], 1).tanh()
        return torch.cat([opening, closing, mean, vectors.index_select(0, fullest), features], 1)

    def forward(self, vectors: Tensor, nodes: Nodes, batch: Batch) -> Links:
        inputs = self.drop(self.describe(vectors, nodes, batch))
        states = run_apart(self.lstm, inputs, nodes.real.nonzero()[:, 1] == 0)
        asks, answers, rest = self.head(torch.cat([inputs, self.drop(states)], 1)).split(2 * PAIR, 1)
        allowed = candidates(nodes)
        article, i, j = allowed.any(-1).nonzero().T
        row = nodes.real.flatten().cumsum(0).view_as(nodes.real) - 1
        ask, answer = asks.index_select(0, row[article, i]), answers.index_select(0, row[article, j])
        joint = (ask[:, :PAIR] + answer[:, :PAIR] + self.pair(pair_features(nodes, batch, article, i, j))).relu()
        scores = vectors.new_zeros(allowed.shape).index_put(
            (article, i, j), self.score(torch.cat([joint, ask[:, PAIR:] * answer[:, PAIR:]], 1))
        )
        none, sorts = rest.new_zeros(*row.shape, rest.shape[1]).index_put((nodes.real,), rest).split([len(QUESTIONS), SORTS], -1)
        return Links(torch.cat([scores.masked_fill(~allowed, NEVER), none[:, :, None]], 2), allowed, sorts)
