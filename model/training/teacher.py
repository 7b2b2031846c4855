"""Fine-tunes RoBERTa on the labelled names and quotes: teacher.py CORPUS WORK."""

import random
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from corpus import NAME_TAGS, QUOTE_TAGS, UNLABELLED, Article, Span, gold_tags, read
from precision import autocast

ENCODER = "FacebookAI/roberta-base"
WINDOW, BATCH, FROZEN_LAYERS, PEAK_RATE = 190, 8, 3, 7e-5
START, PAD, END = 0, 1, 2
# RoBERTa spends two or three pieces on a curly mark. Each replacement keeps the offsets.
PLAIN = str.maketrans("“”‘’\u00a0", "\"\"'' ")
tokenizer = AutoTokenizer.from_pretrained(ENCODER)


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            ENCODER, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.head = nn.Linear(self.encoder.config.hidden_size, NAME_TAGS + QUOTE_TAGS)

    def forward(self, ids: Tensor) -> Tensor:
        return self.head(self.encoder(ids, attention_mask=ids != PAD).last_hidden_state)


def pieces(text: str) -> tuple[list[int], list[Span]]:
    encoded = tokenizer(text.translate(PLAIN), add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    kept = [(i, span) for i, span in zip(encoded["input_ids"], encoded["offset_mapping"]) if span[0] < span[1]]
    return [i for i, _ in kept], [span for _, span in kept]


def windows(text: str, spans: list[Span]) -> Iterator[slice]:
    """Cuts at a paragraph's end where it can, else at a sentence's."""
    start = 0
    while start < len(spans):
        end = start + WINDOW
        if end < len(spans):
            cuts = range(end, start + WINDOW // 2, -1)
            ends = (cut for mark in (r"\n", r"[.?!]") for cut in cuts if re.match(mark, text[spans[cut - 1][0]]))
            end = next(ends, end)
        yield slice(start, end)
        start = end


def padded(rows: list[list[int]]) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor([START, *row, END]) for row in rows], True, PAD)


def batches(articles: list[Article]) -> list[tuple[Tensor, Tensor]]:
    examples = []
    for article in articles:
        ids, spans = pieces(article["text"])
        gold = gold_tags(article, spans)
        gold[[article["text"][start:end].isspace() for start, end in spans]] = UNLABELLED
        examples += [(ids[window], gold[window]) for window in windows(article["text"], spans)]
    examples.sort(key=lambda example: len(example[0]) + 12 * random.random())
    result = []
    for first in range(0, len(examples), BATCH):
        group = examples[first : first + BATCH]
        batch = padded([row for row, _ in group])
        labels = np.full((*batch.shape, 2), UNLABELLED)
        for row, (_, gold) in enumerate(group):
            labels[row, 1 : len(gold) + 1] = gold
        result.append((batch, torch.from_numpy(labels)))
    return result


def train(epochs: list[list[Article]], work: Path) -> None:
    random.seed(1)
    torch.manual_seed(1)
    batched = [batches(articles) for articles in epochs]
    steps = [batch for epoch in batched for batch in random.sample(epoch, len(epoch))]
    teacher = Teacher().train()
    for frozen in (teacher.encoder.embeddings, teacher.encoder.encoder.layer[:FROZEN_LAYERS]):
        frozen.requires_grad_(False)
    groups = [{"params": [p for p in teacher.encoder.parameters() if p.requires_grad]}, {"params": teacher.head.parameters(), "lr": 1e-3}]
    optimizer = torch.optim.AdamW(groups, lr=PEAK_RATE, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 60, 1 - step / len(steps)))
    began, losses = time.time(), []
    for step, (ids, labels) in enumerate(steps, 1):
        with autocast():
            heads = teacher(ids).float().flatten(0, 1).split([NAME_TAGS, QUOTE_TAGS], dim=1)
        totals = [nn.functional.cross_entropy(h, labels[..., i].flatten(), reduction="sum") for i, h in enumerate(heads)]
        loss = (2 * totals[0] + totals[1]) / (BATCH * WINDOW)
        loss.backward()
        nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 10 == 0:
            print(f"{step}/{len(steps)} loss {np.mean(losses[-10:]):.3f} {time.time() - began:.0f} s", flush=True)
        if step % 200 == 0 or step == len(steps):
            torch.save(teacher.state_dict(), work / "teacher.pt")


if __name__ == "__main__":
    names, quotes = (read(Path(sys.argv[1]), name) for name in ("names.train", "quotes.train"))
    # One pass over the quotes, two over the names.
    train([names + quotes[half::2] for half in (0, 1)], Path(sys.argv[2]))
