"""Runs a BiLSTM on sequences of many lengths."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence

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
    steps = torch.arange(int(lengths.max()), device=first.device)[:, None]
    return torch.where(steps < lengths, first + (lengths - 1 - steps if backward else steps), -1)


def one_way(weights: list[Tensor], rows: Tensor, grids: list[Tensor]) -> Tensor:
    order = torch.cat([grid.flatten() for grid in grids])
    states = []
    for grid, part in zip(grids, rows.index_select(0, order.clamp(min=0)).split([grid.numel() for grid in grids]), strict=True):
        start = rows.new_zeros(1, grid.shape[1], weights[1].shape[1])
        own = torch.lstm(part.view(*grid.shape, -1), (start, start), weights, True, 1, 0.0, torch.is_grad_enabled(), False, False)
        states.append(own[0].flatten(0, 1))
    return torch.cat(states).index_select(0, order.argsort()[-len(rows) :])


def run_padded(lstm: nn.LSTM, rows: Tensor, first: Tensor, lengths: Tensor) -> Tensor:
    groups = similar(lengths)
    ways = [[places(first[group], lengths[group], backward) for group in groups] for backward in (False, True)]
    for layer in range(lstm.num_layers):
        rows = nn.functional.dropout(rows, lstm.dropout, lstm.training and layer > 0)
        rows = torch.cat([one_way(lstm.all_weights[2 * layer + side], rows, grids) for side, grids in enumerate(ways)], 1)
    return rows


def run_packed(lstm: nn.LSTM, rows: Tensor, first: Tensor, lengths: Tensor) -> Tensor:
    order = pack_padded_sequence(places(first, lengths, backward=False), lengths.cpu(), enforce_sorted=False)
    states = lstm(PackedSequence(rows.index_select(0, order.data), order.batch_sizes))[0].data
    return states.index_select(0, order.data.argsort())


def run_apart(lstm: nn.LSTM, rows: Tensor, starts: Tensor) -> Tensor:
    """The sequences lie end to end, and `starts` is true for the first row of each."""
    first = starts.nonzero()[:, 0]
    lengths = first.diff(append=first.new_tensor([len(rows)]))
    # Packing is the quicker way on a GPU, and many times the slower on a processor.
    run = run_packed if rows.is_cuda else run_padded
    return run(lstm, rows, first, lengths)
