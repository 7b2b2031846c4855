"""Trains the other student design, for the model card's comparison: minilm.py WORK LAYERS EPOCHS.

It is all-MiniLM-L6-v2 cut to its first layers, with the product's shape, position and gazetteer features added to each piece.
"""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from examples import HEADS, POSITION, Passage, load
from precision import autocast
from student import batches, distillation_loss, report

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SHAPE, PEAK_RATE = POSITION - 1, 3e-4
tokenizer = AutoTokenizer.from_pretrained(ENCODER)


class CutMiniLM(nn.Module):
    def __init__(self, layers: int) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            ENCODER, num_hidden_layers=layers, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        size = self.encoder.config.hidden_size
        self.extras = nn.Embedding(3 * 512, size)
        nn.init.zeros_(self.extras.weight)
        self.head = nn.Linear(size, HEADS[1].stop)

    def forward(self, ids: Tensor, extras: Tensor) -> Tensor:
        inputs = self.encoder.embeddings.word_embeddings(ids) + self.extras(extras).sum(2)
        return self.head(self.encoder(inputs_embeds=inputs, attention_mask=ids != 0).last_hidden_state)

    def score(self, batch: list[Passage]) -> Tensor:
        """Each word's scores are those of its first piece, laid out as the BiLSTM's are."""
        encoded = tokenizer(
            [passage.words for passage in batch], is_split_into_words=True, padding=True, truncation=True, return_tensors="pt"
        )
        owners = np.maximum.accumulate(
            [[-1 if word is None else word for word in encoded.word_ids(row)] for row in range(len(batch))], axis=1
        )
        extras = np.stack([passage.features[owner, SHAPE:] for passage, owner in zip(batch, owners)]) % 512 + [0, 512, 1024]
        firsts = np.stack([np.searchsorted(owner, range(len(batch[0].words))) for owner in owners]).clip(max=owners.shape[1] - 1)
        with autocast():
            scores = self(encoded["input_ids"], torch.from_numpy(extras))
        return scores[torch.arange(len(batch))[:, None], torch.from_numpy(firsts)].transpose(0, 1).float()


def train(work: Path, layers: int, epochs: int) -> None:
    random = np.random.default_rng(1)
    torch.manual_seed(1)
    passages = [passage for name in ("names.train", "wikinews", "us") for passage in load(work, name, with_words=True)]
    dev = [load(work, name, gold_share=1, with_words=True) for name in ("names.dev", "quotes.dev")]
    student = CutMiniLM(layers).train()
    rates = [(student.encoder, PEAK_RATE), (student.extras, 2e-3), (student.head, 2e-3)]
    optimizer = torch.optim.AdamW([{"params": part.parameters(), "lr": rate} for part, rate in rates], fused=True)
    steps = [batch for _ in range(epochs) for batch in batches([passages[i] for i in random.permutation(len(passages))])]
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 30, 1 - step / len(steps)))
    began = time.time()
    for index in random.permutation(len(steps)):
        distillation_loss(student.score(steps[index]), steps[index]).backward()
        nn.utils.clip_grad_norm_(student.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    print(f"{report(student.eval().score, dev[0], dev[1])} ({time.time() - began:.0f} s)", flush=True)
    example = (torch.ones(16, 48, dtype=torch.long), torch.ones(16, 48, 3, dtype=torch.long))
    torch.onnx.export(student, example, work / "minilm.float.onnx", input_names=["ids", "extras"], dynamo=False)
    quantize_dynamic(work / "minilm.float.onnx", work / "minilm.onnx", weight_type=QuantType.QInt8)


if __name__ == "__main__":
    train(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
