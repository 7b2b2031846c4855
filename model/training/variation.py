"""Varies the training articles."""

import numpy as np
import torch
from torch import Tensor

from batches import DEVICE, Batch, Excerpt, Tokens

CROPPED, SWAPPED_SURNAMES, UNKNOWN_WORDS = 0.1, 0.25, 0.04
COMMON_ROWS = 3000


class Variation:
    """Makes the tagger read context and not names, and cope with a few paragraphs alone."""

    def __init__(self, tokens: Tokens, random: np.random.Generator) -> None:
        self.tokens, self.random = tokens, random
        self.paragraphs = tokens.column("paragraph").cpu().numpy()
        at = self.is_surname(tokens.column("names.tag")).nonzero()[:, 0]
        self.surnames = torch.stack([tokens.column("form")[at], tokens.column("place")[at]], 1).unique(dim=0).long()

    @staticmethod
    def is_surname(tags: Tensor) -> Tensor:
        return ((tags == 1) | (tags == 2)) & (tags.roll(-1) != 2)

    def crop(self, excerpt: Excerpt) -> Excerpt:
        start, _, size = excerpt
        if self.random.random() > CROPPED:
            return excerpt
        paragraphs = self.paragraphs[start : start + size]
        first = self.random.integers(paragraphs[-1] + 1)
        return start, int(paragraphs.searchsorted(first)), int(paragraphs.searchsorted(first + self.random.integers(1, 6)))

    def features(self, batch: Batch) -> Tensor:
        """A surname is swapped for the same other one throughout a batch. This changes the batch's gazetteer classes."""
        lot = batch["key"] * int(self.random.integers(1, 2**30)) % 1_000_003
        swapped = self.is_surname(batch["names.tag"]) & (lot % 100 < 100 * SWAPPED_SURNAMES)
        form, place = self.surnames[lot % len(self.surnames)].T
        batch["place"] = torch.where(swapped, place, batch["place"])
        features = self.tokens.forms[torch.where(swapped, form, batch["form"])]
        features[:, 0] *= (torch.rand(len(features), device=DEVICE) > UNKNOWN_WORDS) | (features[:, 0] < COMMON_ROWS)
        return features
