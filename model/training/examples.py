"""The students' training passages: features, with gold and teacher labels blended."""

import base64
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpus import NAME_TAGS, QUOTE_TAGS, UNLABELLED, gold_tags, read_prepared

FEATURES, POSITION = 8, 6
HEADS = (slice(0, NAME_TAGS), slice(NAME_TAGS, NAME_TAGS + QUOTE_TAGS))
GOLD_SHARE = 0.6
US_ODDS = np.array([1, 12, 12, 3, 3, 2, 2, 2, 2])  # by name tag
PERSON, PLACE = 1, 3  # the tags that begin them


@dataclass
class Passage:
    features: NDArray[np.int32]
    targets: NDArray[np.float16]
    # For each head, 0 where there is no label, and more where people made it.
    weights: tuple[float, ...]
    words: list[str]


def load(work: Path, name: str, gold_share: float = GOLD_SHARE, with_words: bool = False) -> list[Passage]:
    """Takes the teacher's labels where label.py has written them."""
    teacher_file = work / f"{name}.teacher.npy"
    taught = np.load(teacher_file) if teacher_file.exists() else None
    passages, offset = [], 0
    for article in read_prepared(work, name):
        features = np.frombuffer(base64.b64decode(article["features"]), np.int32).reshape(-1, FEATURES)
        if taught is not None and offset >= len(taught):
            break
        targets = np.zeros((len(features), HEADS[1].stop), np.float16) if taught is None else taught[offset : offset + len(features)]
        offset += len(features)
        weights = []
        for head, gold in zip(HEADS, gold_tags(article, article["tokens"]).T):
            labelled = len(gold) > 0 and gold[0] != UNLABELLED
            if labelled:
                share = 1.0 if taught is None else gold_share
                targets[:, head] = (1 - share) * targets[:, head] + share * np.eye(head.stop - head.start)[gold]
            weights.append(1.5 if labelled else float(taught is not None))
        words = [article["text"][start:end] for start, end in article["tokens"]] if with_words else []
        passages += [Passage(features[a:b], targets[a:b], tuple(weights), words[a:b]) for a, b in article["passages"]]
    return passages


def embolden(passages: list[Passage]) -> list[Passage]:
    """The teacher learned names from world news. On US politics it is timid, giving even a president's surname half a chance."""
    for passage in passages:
        names = passage.targets[:, HEADS[0]] * US_ODDS
        passage.targets[:, HEADS[0]] = names / names.sum(1, keepdims=True)
    return passages


def name_runs(tags: NDArray[np.int64], begin: int) -> list[tuple[int, int]]:
    runs = []
    for start in np.flatnonzero(tags == begin).tolist():
        end = start + 1
        while end < len(tags) and tags[end] == begin + 1:
            end += 1
        runs.append((start, end))
    return runs


class NameSwapper:
    """Replaces names with others of their type and length, so that the student reads context and learns rare names."""

    def __init__(self, passages: list[Passage], towns: list[Passage], random: np.random.Generator) -> None:
        self.random = random
        self.runs = {id(passage): self.sure_names(passage) for passage in passages}
        pools: dict[tuple[int, int], dict[bytes, NDArray[np.int32]]] = {}
        known = [(kind, p.features[a:b]) for p in passages for kind, a, b in self.runs[id(p)]]
        for kind, name in known + [(PLACE, town.features) for town in towns]:
            # A surname serves alone too.
            for form in (name, name[-1:]) if kind == PERSON else (name,):
                pools.setdefault((kind, len(form)), {})[form[:, :POSITION].tobytes()] = form
        self.pools = {key: list(pool.values()) for key, pool in pools.items()}

    @staticmethod
    def sure_names(passage: Passage) -> list[tuple[int, int, int]]:
        chances = passage.targets[:, HEADS[0]]
        tags = chances.argmax(1)
        return [(kind, a, b) for kind in (PERSON, PLACE) for a, b in name_runs(tags, kind) if chances[a:b].max(1).min() > 0.9]

    def swap(self, passage: Passage) -> NDArray[np.int32]:
        features = passage.features.copy()
        for kind, start, end in self.runs[id(passage)]:
            if self.random.random() < (0.35 if kind == PERSON else 0.12):
                pool = self.pools[kind, end - start]
                features[start:end] = pool[self.random.integers(len(pool))]
                features[start, POSITION] = passage.features[start, POSITION]
                features[start + 1 : end, POSITION] = features[start + 1 : end, POSITION] & 4 | features[start, POSITION] & 1
        return features


def name_f1(found: list[NDArray[np.int64]], gold: list[NDArray[np.int64]]) -> str:
    """Exact spans of people, places and organizations, straight from the tags."""
    figures = []
    for begin in (1, 3, 5):
        a, b = ({(i, run) for i, tags in enumerate(side) for run in name_runs(tags, begin)} for side in (found, gold))
        figures.append(f"{200 * len(a & b) / (len(a) + len(b)):.1f}")
    return " ".join(figures)


def content_f1(found: list[NDArray[np.int64]], gold: list[NDArray[np.int64]], passages: list[Passage]) -> str:
    """Tokens of reported speech outside quotation marks."""
    a, b = np.concatenate(found), np.concatenate(gold)
    counted = (np.concatenate([p.features[:, POSITION] for p in passages]) & 1 == 0) & ~np.isin(b, (7, 8))
    a, b = np.isin(a, (1, 2)) & counted, np.isin(b, (1, 2)) & counted
    return f"{200 * (a & b).sum() / (a.sum() + b.sum()):.1f}"
