"""Puts the teacher's answers wherever the corpus has no label."""

from pathlib import Path

import torch
from torch import Tensor, nn

from batches import DEVICE, UNLABELLED, Batch, Tokens
from objective import Tagged, nodes_of
from resolver import CONTENT, LAYERS, SOURCE, Nodes, Resolver

# Where there is a label, the teacher's chances have the rest.
LABEL_SHARE = 0.6


def entities(nodes: Nodes, chances: Tensor) -> Tensor:
    """Numbers each node by the first mention of its likeliest referent, summed over every chain that leads there."""
    size = nodes.real.shape[1]
    is_name, onward, none = (nodes.layer == 0)[..., None], chances[..., :size], chances[..., size:]
    # A name's choice is made outright, so that its entity is one and the same for all that point at it.
    onward = torch.where(is_name, nn.functional.one_hot(onward.argmax(2), size) * (none < 0.5), onward)
    ends = torch.diag_embed(1 - onward.sum(2))
    for _ in range(6):
        ends, onward = ends + onward @ ends, onward @ onward
    return ends.argmax(2) + 1


class Silver:
    """Fills in the tokens' columns, and keeps each token's chances of every tag."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.chances = torch.zeros(tokens.table.shape[1], sum(tokens.layer_sizes.values()), dtype=torch.half, device=DEVICE)

    def add(self, batch: Batch, tagged: Tagged, resolver: Resolver) -> None:
        scores, vectors = tagged
        answers = {f"{layer}.tag": scores[layer].argmax(1) for layer in self.tokens.layer_sizes}
        nodes = nodes_of(scores, batch)
        if nodes.real.any():
            answers |= self.links(batch, nodes, resolver, vectors)
        for name, answer in answers.items():
            self.tokens.column(name)[batch["at"]] = torch.where(batch[name] == UNLABELLED, answer, batch[name]).int()
        chances = {layer: self.blend(own, batch[f"{layer}.tag"]) for layer, own in scores.items()}
        # Only words in marks are asked whether they are speech.
        chances["marks"] *= batch["position"][:, None] % 2
        self.chances[batch["at"]] = torch.cat(list(chances.values()), 1).half()

    @staticmethod
    def blend(scores: Tensor, labels: Tensor) -> Tensor:
        chances = scores.softmax(1)
        labelled = nn.functional.one_hot(labels.clamp(min=0), scores.shape[1]).float()
        return torch.lerp(chances, labelled, LABEL_SHARE * (labels != UNLABELLED)[:, None])

    @staticmethod
    def links(batch: Batch, nodes: Nodes, resolver: Resolver, vectors: Tensor) -> dict[str, Tensor]:
        """The resolver's answers, in the columns that targets.ts makes of labels."""
        links = resolver(vectors, nodes, batch)
        entity = entities(nodes, links.scores[..., 0].softmax(2))
        chosen = links.scores.argmax(2)

        def answer(question: int, values: Tensor) -> Tensor:
            return nn.functional.pad(values, (0, 1)).gather(1, chosen[..., question])

        def on_tokens(layer: int, values: Tensor) -> Tensor:
            own = nodes.real & (nodes.layer == layer)
            edges = torch.zeros(len(vectors) + 1, dtype=torch.long, device=DEVICE)
            return edges.index_add(0, nodes.first[own], values[own]).index_add(0, nodes.last[own] + 1, -values[own]).cumsum(0)[:-1]

        after, paragraph = batch["index"][nodes.last] + 1, batch["paragraph"][nodes.first]
        cue = answer(1, after)
        has_own_source = (cue > 0) | (answer(0, paragraph) == paragraph)
        parts = {
            "source": answer(0, after * nodes.of(SOURCE)) * has_own_source,
            "cue": cue,
            "relay": answer(2, after),
            "partner": answer(3, entity),
        }
        return {
            **{f"{name}.entity": on_tokens(layer, entity) for layer, name in enumerate(LAYERS)},
            **{f"{name}.sort": on_tokens(layer, links.sorts.argmax(2)) for layer, name in enumerate(LAYERS)},
            **{f"words.{part}": on_tokens(1, values * nodes.of(CONTENT)) for part, values in parts.items()},
        }

    def save(self, work: Path) -> None:
        torch.save({"table": self.tokens.table, "chances": self.chances}, work / "silver.pt")
