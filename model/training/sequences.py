"""Runs a BiLSTM on sequences of many lengths. On a processor, PyTorch's packed sequences take several times as long."""

import torch
from torch import Tensor, nn

# A sequence is padded to the length of a longer one if it has this share of it, or if that one has little company.
FILL, FEWEST = 0.72, 6


def similar(lengths: Tensor) -> list[Tensor]:
    """Groups of sequences of about one length, the longest first."""
    groups: list[list[int]] = []
    sizes = lengths.tolist()
    for index in lengths.argsort(descending=True, stable=True).tolist():
        if groups and (sizes[index] > FILL * sizes[groups[-1][0]] or len(groups[-1]) < FEWEST):
            groups[-1].append(index)
        else:
            groups.append([index])
    return [torch.tensor(group) for group in groups]


def places(first: Tensor, lengths: Tensor, backward: bool) -> Tensor:
    """For (step, sequence), the row to read; -1 past the end."""
    steps = torch.arange(int(lengths.max()))[:, None]
    return torch.where(steps < lengths, first + (lengths - 1 - steps if backward else steps), -1)


def one_way(weights: list[Tensor], rows: Tensor, grids: list[Tensor]) -> Tensor:
    order = torch.cat([grid.flatten() for grid in grids])
    states = []
    for grid, part in zip(grids, rows.index_select(0, order.clamp(min=0)).split([grid.numel() for grid in grids]), strict=True):
        start = rows.new_zeros(1, grid.shape[1], weights[1].shape[1])
        own = torch.lstm(part.view(*grid.shape, -1), (start, start), weights, True, 1, 0.0, torch.is_grad_enabled(), False, False)
        states.append(own[0].flatten(0, 1))
    return torch.cat(states).index_select(0, order.argsort()[-len(rows) :])


def run_apart(lstm: nn.LSTM, rows: Tensor, starts: Tensor) -> Tensor:
    """The sequences lie end to end, and `starts` is true for the first row of each."""
    first = starts.nonzero()[:, 0]
    lengths = first.diff(append=first.new_tensor([len(rows)]))
    groups = similar(lengths)
    ways = [[places(first[group], lengths[group], backward) for group in groups] for backward in (False, True)]
    for layer in range(lstm.num_layers):
        rows = nn.functional.dropout(rows, lstm.dropout, lstm.training and layer > 0)
        rows = torch.cat([one_way(lstm.all_weights[2 * layer + side], rows, grids) for side, grids in enumerate(ways)], 1)
    return rows
