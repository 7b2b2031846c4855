"""Trains the tagger and the resolver together: train.py WORK EPOCHS."""

import copy
import sys
import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from batches import UNLABELLED, Batch, Excerpt, Tokens, grouped
from networks import Networks
from objective import link_loss, nodes_of, report
from start import started
from variation import Variation

# How many times an epoch takes each set's articles. The last three have no statements, and keep up names and marks.
STATEMENTS, INVENTED, OTHERS = {"statements": 1}, {"invented": 2.5}, {"names": 0.3, "dressed": 0.3, "marks": 0.1}
LAYER_WEIGHTS = {"words": 1.0, "frame": 1.5, "post": 1.5, "marks": 0.5, "furniture": 0.7}
NAMES_WEIGHT = 2.5
# Where a name is labelled, the starting tagger's chances have the rest.
LABEL_SHARE = 0.6
BATCH_TOKENS, PEAK_RATE = 3500, 2.5e-3


class NameChances:
    """Most articles have few of their names labelled, so the starting tagger stands in."""

    def __init__(self, start: Networks, tokens: Tokens) -> None:
        self.start, self.tokens = copy.deepcopy(start).eval(), tokens
        self.chances = torch.zeros(tokens.table.shape[1], tokens.layer_sizes["names"], dtype=torch.half)

    @torch.no_grad()
    def of(self, batch: Batch) -> Tensor:
        if not self.chances[batch["at"]].any(1).all():
            self.chances[batch["at"]] = self.start(self.tokens.forms[batch["form"]], batch)[0]["names"].softmax(1).half()
        chances, labels = self.chances[batch["at"]].float(), batch["names.tag"]
        labelled = nn.functional.one_hot(labels.clamp(min=0), chances.shape[1]).float()
        return torch.lerp(chances, labelled, LABEL_SHARE * (labels != UNLABELLED)[:, None])


def epoch_steps(tokens: Tokens, variation: Variation, random: np.random.Generator) -> list[list[Excerpt]]:
    """Each step has one kind of article, since short ones would be padded to the length of long ones."""

    def drawn(shares: Mapping[str, float]) -> list[Excerpt]:
        excerpts = tokens.draw(shares, random)
        return [excerpts[i] for i in random.permutation(len(excerpts))]

    # Where only an article's opening has its names labelled, the rest teaches nothing.
    named = (tokens.column("names.tag") != UNLABELLED).numpy()
    ends = {start: max(1, int(named[start : start + size].sum())) for start, _, size in tokens.whole("names")}
    steps = [
        *grouped([variation.crop(excerpt) for excerpt in drawn(STATEMENTS)], BATCH_TOKENS),
        *grouped(drawn(INVENTED), BATCH_TOKENS // 3),
        *grouped([(start, 0, ends.get(start, size)) for start, _, size in drawn(OTHERS)], BATCH_TOKENS),
    ]
    return [steps[i] for i in random.permutation(len(steps))]


def loss_on(networks: Networks, batch: Batch, names: Tensor, variation: Variation, as_labelled: bool) -> Tensor:
    batch["names.tag"] = names.argmax(1)
    scores, vectors = networks(variation.features(batch), batch)
    loss = NAMES_WEIGHT * nn.functional.cross_entropy(scores["names"], names, reduction="sum")
    for layer, weight in LAYER_WEIGHTS.items():
        loss = loss + weight * nn.functional.cross_entropy(scores[layer], batch[f"{layer}.tag"], ignore_index=UNLABELLED, reduction="sum")
    if (batch["words.tag"] != UNLABELLED).any():
        loss = loss + link_loss(networks.resolver, vectors, nodes_of(scores, batch, as_labelled), batch)
    return loss / BATCH_TOKENS


def main(work: Path, epochs: int) -> None:
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    random = np.random.default_rng(1)
    tokens = Tokens(work)
    networks = started(work, tokens.layer_sizes)
    names, variation = NameChances(networks, tokens), Variation(tokens, random)
    optimizer = torch.optim.AdamW(networks.parameters(), betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    began = time.time()
    for epoch in range(epochs):
        networks.train()
        steps = epoch_steps(tokens, variation, random)
        for step, excerpts in enumerate(steps):
            progress = (epoch + step / len(steps)) / epochs
            batch = tokens.batch(excerpts)
            # The resolver learns more and more from the tagger's own spans, with their mistakes.
            as_labelled = random.random() > min(0.7, 2 * progress - 0.15)
            loss_on(networks, batch, names.of(batch), variation, as_labelled).backward()
            nn.utils.clip_grad_norm_(networks.parameters(), 1.0)
            optimizer.param_groups[0]["lr"] = PEAK_RATE * min(60 * progress + 0.05, 1, 1.2 * (1 - progress))
            optimizer.step()
            optimizer.zero_grad()
        networks.eval()
        figures = report(lambda batch: networks(tokens.forms[batch["form"]], batch), networks.resolver, tokens)
        print(f"epoch {epoch + 1}, {time.time() - began:.0f} s: {figures}", flush=True)
        torch.save(networks.state_dict(), work / "networks.pt")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
