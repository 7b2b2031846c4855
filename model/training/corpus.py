"""Reads the corpus folder and turns its labelled spans into tags."""

import gzip
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Article = dict[str, Any]
Span = tuple[int, int]

# Tag 0 is "outside"; class i has the tags 2i + 1 (begins) and 2i + 2 (continues).
NAME_CLASSES = ["person", "place", "organization", "facility"]
# "other" marks beliefs, wishes and denied statements, which the product does not report.
QUOTE_CLASSES = ["content", "cue", "source", "otherContent", "otherCue", "otherSource"]
NAME_TAGS = 2 * len(NAME_CLASSES) + 1
QUOTE_TAGS = 2 * len(QUOTE_CLASSES) + 1
UNLABELLED = -100


def read(folder: Path, name: str) -> list[Article]:
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_prepared(work: Path, name: str) -> Iterator[Article]:
    """A set as prepare.ts wrote it, with tokens and features."""
    with (work / f"{name}.jsonl").open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def name_spans(article: Article) -> Iterator[tuple[Span, int]]:
    for mention in article["mentions"]:
        yield (mention["start"], mention["end"]), NAME_CLASSES.index(mention["type"])


def quote_spans(article: Article) -> Iterator[tuple[Span, int]]:
    """In painting order: speech covers the rest, and an outer quote covers one inside it."""

    def rank(quote: Article) -> tuple[bool, int]:
        return quote["speech"], sum(span["end"] - span["start"] for span in quote["spans"])

    for quote in sorted(article["quotes"], key=rank):
        for part, field in enumerate(("spans", "cue", "source")):
            for span in quote[field]:
                yield (span["start"], span["end"]), part + (0 if quote["speech"] else 3)


def tags(tokens: Sequence[Span], spans: Iterator[tuple[Span, int]]) -> NDArray[np.int64]:
    """One tag a token. A token belongs to any span that it overlaps."""
    starts, ends = np.array(tokens, dtype=np.int64).reshape(-1, 2).T
    result = np.zeros(len(tokens), dtype=np.int64)
    for (start, end), kind in spans:
        first, last = np.searchsorted(ends, start, "right"), np.searchsorted(starts, end, "left")
        if first < last:
            result[first:last] = 2 * kind + 2
            result[first] = 2 * kind + 1
    return result


def gold_tags(article: Article, tokens: Sequence[Span]) -> NDArray[np.int64]:
    """Two columns, names and quotes; UNLABELLED where the article has no such labels."""
    missing = np.full(len(tokens), UNLABELLED)
    names = tags(tokens, name_spans(article)) if "mentions" in article else missing
    quotes = tags(tokens, quote_spans(article)) if "quotes" in article else missing
    return np.stack([names, quotes], axis=1)
