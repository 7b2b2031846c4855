"""Distils the shipped tagger and resolver, together, from the labels and the teacher's answers: student.py WORK EPOCHS."""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from batches import DEVICE, Batch, Tokens, grouped
from networks import Networks
from objective import link_loss, nodes_of, report
from variation import Variation

# How many times an epoch takes each set's articles.
SHARES = {"statements": 1.5, "invented": 4, "names": 1.5, "marks": 1, "unlabelled": 1, "dressed": 1}
LAYER_WEIGHTS = {"names": 2.5, "words": 1.0, "frame": 1.5, "post": 1.5, "marks": 0.7, "furniture": 0.4}
BATCH_TOKENS, PEAK_RATE = 32_000, 4e-3


def optimizers_for(networks: Networks) -> list[torch.optim.Optimizer]:
    """Muon for the inner matrices, and Adam for the tables, the biases and the last layers."""
    parameters = dict(networks.named_parameters())
    inner = [name for name in parameters if "lstm.weight" in name or name in ("vector.weight", "resolver.head.weight")]
    return [
        torch.optim.Muon([parameters[name] for name in inner], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW([parameters[name] for name in parameters if name not in inner], betas=(0.9, 0.98), weight_decay=0.03, fused=True),
    ]


def loss_on(networks: Networks, features: Tensor, batch: Batch, chances: Tensor, as_labelled: bool) -> Tensor:
    scores, vectors = networks(features, batch)
    wanted = dict(zip(scores, chances.split(list(networks.layer_sizes.values()), 1), strict=True))
    loss = link_loss(networks.resolver, vectors, nodes_of(scores, batch, as_labelled), batch)
    for layer, weight in LAYER_WEIGHTS.items():
        loss = loss - weight * (scores[layer].log_softmax(1) * wanted[layer]).sum()
    return loss / BATCH_TOKENS


def main(work: Path, epochs: int) -> None:
    torch.manual_seed(1)
    torch.set_float32_matmul_precision("high")
    random = np.random.default_rng(1)
    tokens = Tokens(work)
    silver = torch.load(work / "silver.pt", DEVICE)
    tokens.table = silver["table"]
    variation = Variation(tokens, random)
    networks = Networks(np.load(work / "vectors.npy"), tokens.layer_sizes).to(DEVICE)
    optimizers = optimizers_for(networks)
    began = time.time()
    for epoch in range(epochs):
        drawn = tokens.draw(SHARES, random)
        steps = list(grouped([variation.crop(drawn[i]) for i in random.permutation(len(drawn))], BATCH_TOKENS))
        networks.train()
        for step, excerpts in enumerate(steps):
            progress = (epoch + step / len(steps)) / epochs
            batch = tokens.batch(excerpts)
            # The resolver learns more and more from the tagger's own spans, with their mistakes.
            as_labelled = random.random() > min(0.8, 2 * progress - 0.15)
            loss_on(networks, variation.features(batch), batch, silver["chances"][batch["at"]], as_labelled).backward()
            nn.utils.clip_grad_norm_(networks.parameters(), 1.0)
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = PEAK_RATE * min(progress * 40 + 0.02, 1, 1.4 * (1 - progress))
                optimizer.step()
            networks.zero_grad()
        networks.eval()
        figures = report(lambda batch: networks(tokens.forms[batch["form"]], batch), networks.resolver, tokens)
        print(f"epoch {epoch + 1}, {len(steps)} steps, {time.time() - began:.0f} s: {figures}", flush=True)
        torch.save(networks.state_dict(), work / "networks.pt")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
