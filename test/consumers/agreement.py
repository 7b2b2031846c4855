"""Reads cases as JSON, each a list of coders' values, and prints each one's kappa and alpha."""

import json
import math
import sys
import warnings

import krippendorff
from sklearn.metrics import cohen_kappa_score

Coders = list[list[int | None]]


def kappa(coders: Coders) -> float:
    if len(coders) != 2:
        return math.nan
    pairs = [pair for pair in zip(*coders, strict=True) if None not in pair]
    return float(cohen_kappa_score(*zip(*pairs, strict=True)))


def alpha(coders: Coders) -> float:
    data = [[math.nan if value is None else value for value in own] for own in coders]
    try:
        return float(krippendorff.alpha(data, level_of_measurement="nominal"))
    except ValueError:  # Only one value was used.
        return math.nan


def figures(coders: Coders) -> list[float | None]:
    return [None if math.isnan(one) else one for one in (kappa(coders), alpha(coders))]


warnings.simplefilter("ignore")
json.dump([figures(case) for case in json.load(sys.stdin)], sys.stdout)
