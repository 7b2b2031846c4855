"""What the teacher and the student are trained towards, and how near they have come."""

from collections import Counter
from collections.abc import Callable

import torch
from torch import Tensor, nn

from batches import UNLABELLED, Batch, Tokens, grouped
from resolver import CONTENT, CUE, DESCRIPTION, LAYERS, NEVER, RELAY, ROLE, SOURCE, Links, Nodes, Resolver, find_nodes

# Each layer's tag scores, and a vector for each token.
Tagged = tuple[dict[str, Tensor], Tensor]
# A content that has less of its tokens in a statement is none.
TRUE_SHARE = 0.75


def tag_head(inputs: int, layer_sizes: dict[str, int]) -> nn.Linear:
    """It starts by tagging nothing, so that the resolver is not flooded with nodes."""
    head = nn.Linear(inputs, sum(layer_sizes.values()))
    head.bias.data = torch.cat([4 * torch.eye(size)[0] for size in layer_sizes.values()])
    return head


def nodes_of(scores: dict[str, Tensor], batch: Batch, as_labelled: bool = False) -> Nodes:
    """The tagger's own spans, or else the labelled ones wherever there are labels."""
    tags = torch.stack([scores[layer].argmax(1) for layer in LAYERS])
    labels = torch.stack([batch[f"{layer}.tag"] for layer in LAYERS])
    return find_nodes(torch.where(labels != UNLABELLED, labels, tags) if as_labelled else tags, batch)


def right_answers(nodes: Nodes, batch: Batch, allowed: Tensor) -> tuple[Tensor, Tensor]:
    """Which candidates are right, as `Links.scores` has them; and for (article, asker, question), whether that is known."""
    entity = nodes.label(batch, "entity")
    content, middle = nodes.of(CONTENT), nodes.middle

    def has_entity(wanted: Tensor) -> Tensor:
        return (wanted[:, :, None] == entity[:, None]) & (wanted > 0)[:, :, None]

    def holds(part: str, kind: int) -> Tensor:
        after = batch[f"words.{part}"][middle][:, :, None]
        inside = (batch["index"][nodes.first][:, None] < after) & (after <= batch["index"][nodes.last][:, None] + 1)
        return inside & content[:, :, None] & nodes.of(kind)[:, None]

    own_source = holds("source", SOURCE)
    referent = torch.where(own_source.any(2, keepdim=True), own_source, has_entity(entity))
    right = allowed & torch.stack([referent, holds("cue", CUE), holds("relay", RELAY), has_entity(batch["words.partner"][middle])], -1)
    is_statement = content & (batch["words.sort"][middle] > 0)
    has_referent = is_statement | (nodes.real & (entity > 0)) | (nodes.of(ROLE, ROLE + 1) & (entity == 0))
    return torch.cat([right, ~right.any(2, keepdim=True)], 2), torch.stack([has_referent, *[is_statement] * 3], -1)


def right_sorts(nodes: Nodes, batch: Batch) -> Tensor:
    inside = (batch["words.tag"] > 0).cumsum(0)
    share = (inside[nodes.last] - inside[nodes.first] + (batch["words.tag"][nodes.first] > 0)) / (nodes.last - nodes.first + 1)
    sort = nodes.label(batch, "sort")
    sort = sort.masked_fill(nodes.of(CONTENT) & (share < TRUE_SHARE) & (sort > 0), 0)
    is_sorted = nodes.of(CONTENT, ROLE, ROLE + 1) | (nodes.of(SOURCE, DESCRIPTION) & (nodes.label(batch, "entity") > 0))
    return sort.masked_fill(~is_sorted, UNLABELLED)


def link_loss(resolver: Resolver, vectors: Tensor, nodes: Nodes, batch: Batch) -> Tensor:
    """Any mention of the right speaker is a right answer."""
    if not nodes.real.any():
        return vectors.new_zeros(())
    links: Links = resolver(vectors, nodes, batch)
    right, known = right_answers(nodes, batch, links.allowed)
    missed = links.scores.logsumexp(2) - links.scores.masked_fill(~right, NEVER).logsumexp(2)
    sorts = nn.functional.cross_entropy(
        links.sorts.flatten(0, 1), right_sorts(nodes, batch).flatten(), ignore_index=UNLABELLED, reduction="sum"
    )
    return 2 * (missed * known).sum() + sorts


@torch.no_grad()
def report(tag: Callable[[Batch], Tagged], resolver: Resolver, tokens: Tokens) -> str:
    """On the articles held aside: each layer's F1 by tokens, and the share of right referents for the tagger's own spans."""
    counts: Counter[str] = Counter()
    for excerpts in grouped(tokens.whole("aside"), 8000):
        batch = tokens.batch(excerpts)
        scores, vectors = tag(batch)
        for layer in tokens.layer_sizes:
            labelled = batch[f"{layer}.tag"] != UNLABELLED
            found, wanted = (scores[layer].argmax(1)[labelled] + 1) // 2, (batch[f"{layer}.tag"][labelled] + 1) // 2
            counts.update(
                {layer: 2 * int(((found == wanted) & (wanted > 0)).sum()), f"all {layer}": int((found > 0).sum() + (wanted > 0).sum())}
            )
        nodes = nodes_of(scores, batch)
        if not nodes.real.any():
            continue
        links = resolver(vectors, nodes, batch)
        right, known = right_answers(nodes, batch, links.allowed)
        is_right = right.gather(2, links.scores.argmax(2, keepdim=True))[:, :, 0, 0]
        for name, kind in (("content", CONTENT), ("source", SOURCE), ("role", ROLE)):
            asked = known[..., 0] & nodes.of(kind)
            counts.update({name: int(is_right[asked].sum()), f"all {name}": int(asked.sum())})
    return ", ".join(f"{name} {100 * count / max(1, counts[f'all {name}']):.1f}" for name, count in counts.items() if "all" not in name)
