"""Fine-tunes the reader on the examples that excerpts.ts wrote: reader.py WORK EPOCHS.

It scores each piece, and an answer's score is the log-sum of its pieces'. The product multiplies the reader's chances by
the ranker's, each raised to a learned power, so the loss covers both the reader alone and that product.
"""

import json
import random
import sys
import zlib
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel

ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"
PARTS, REFERENTS = 4, 6
BATCH, PEAK_RATE, WARM_UP = 12, 1.2e-4, 40
HELD_OUT_ONE_IN = 16
IMPOSSIBLE = -1e4

Example = dict[str, Any]


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(ENCODER, add_pooling_layer=False, attention_probs_dropout_prob=0.0)
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        size = self.encoder.config.hidden_size
        self.part, self.referent = nn.Embedding(PARTS, size), nn.Embedding(REFERENTS, size)
        for table in (self.part, self.referent):
            nn.init.normal_(table.weight, std=0.02)
            table.weight.data[0] = 0
        self.head = nn.Linear(size, 1, bias=False)
        self.powers = nn.Parameter(torch.tensor([0.8, 0.5]))

    def scores(self, ids: Tensor, parts: Tensor, referents: Tensor) -> Tensor:
        inputs = self.encoder.embeddings.word_embeddings(ids) + self.part(parts) + self.referent(referents)
        return self.head(self.encoder(inputs_embeds=inputs, attention_mask=ids != 0).last_hidden_state)

    def forward(self, batch: list[Example]) -> tuple[Tensor, Tensor]:
        """Each answer's log chance by the reader alone, and together with the ranker."""
        ids, parts, referents, answers = (
            padded([[piece[field] for piece in example["pieces"]] for example in batch], -1 if field == "answer" else 0)
            for field in ("id", "part", "referent", "answer")
        )
        scores = self.scores(ids, parts, referents)
        chances = padded([example["chances"] for example in batch], 0)
        stands_for = answers[:, :, None] == torch.arange(chances.shape[1])
        alone = torch.where(stands_for, scores, IMPOSSIBLE).logsumexp(1).log_softmax(1)
        together = self.powers[0] * chances.clamp(min=1e-9).log() + self.powers[1] * alone
        return alone, together.log_softmax(1)


def padded(rows: list[list[Any]], filler: float) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)


def loss_of(log_chances: Tensor, batch: list[Example]) -> Tensor:
    right = padded([example["right"] for example in batch], 0)
    return -torch.where(right, log_chances, IMPOSSIBLE).logsumexp(1).clamp(min=-20).mean()


def batches(examples: list[Example]) -> list[list[Example]]:
    """Examples of like length go together, which saves padding."""
    ordered = sorted(examples, key=lambda example: len(example["pieces"]) + 8 * random.random())
    groups = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    return random.sample(groups, len(groups))


@torch.no_grad()
def report(reader: Reader, examples: list[Example]) -> str:
    """The mean loss and the share right, for the ranker, the reader and the two together."""
    totals = torch.zeros(3, 2)
    for batch in batches(examples):
        right = padded([example["right"] for example in batch], 0)
        ranker = padded([example["chances"] for example in batch], 0).clamp(min=1e-9).log()
        for row, log_chances in enumerate((ranker, *reader(batch))):
            totals[row, 0] += loss_of(log_chances, batch) * len(batch)
            totals[row, 1] += right.gather(1, log_chances.argmax(1, keepdim=True)).sum()
    return str((totals / len(examples)).round(decimals=3).tolist())


def train(work: Path, epochs: int) -> None:
    random.seed(1)
    torch.manual_seed(1)
    examples = [json.loads(line) for line in (work / "excerpts.jsonl").read_text().splitlines()]
    is_held = [zlib.crc32(example["article"].encode()) % HELD_OUT_ONE_IN == 0 for example in examples]
    held = [example for example, out in zip(examples, is_held) if out]
    rounds = [batches([example for example, out in zip(examples, is_held) if not out]) for _ in range(epochs)]
    steps = sum(map(len, rounds))

    reader = Reader()
    added = [reader.part.weight, reader.referent.weight, reader.head.weight, reader.powers]
    optimizer = torch.optim.AdamW([{"params": reader.encoder.parameters()}, {"params": added, "lr": 1.5e-3}], PEAK_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / WARM_UP, 1 - step / steps))
    for epoch, own in enumerate(rounds):
        reader.train()
        for batch in own:
            alone, together = reader(batch)
            (loss_of(alone, batch) + loss_of(together, batch)).backward()
            nn.utils.clip_grad_norm_(reader.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        torch.save(reader.state_dict(), work / "reader.pt")
        print(f"epoch {epoch + 1}: {report(reader.eval(), held)}, powers {reader.powers.tolist()}", flush=True)


if __name__ == "__main__":
    train(Path(sys.argv[1]), int(sys.argv[2]))
