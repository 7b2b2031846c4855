"""Has the teacher give every token its tag probabilities: label.py WORK [SET...]."""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from corpus import NAME_TAGS, QUOTE_TAGS, Article, read_prepared
from precision import autocast
from teacher import Teacher, padded, pieces, windows

SETS = ["names.dev", "quotes.dev", "wikinews", "names.train", "us"]
GROUP, BATCH = 200, 20


def label(teacher: Teacher, articles: list[Article]) -> list[NDArray[np.float16]]:
    encoded = [pieces(article["text"]) for article in articles]
    outputs = [np.zeros((len(ids), NAME_TAGS + QUOTE_TAGS), np.float16) for ids, _ in encoded]
    jobs = [(i, window) for i, article in enumerate(articles) for window in windows(article["text"], encoded[i][1])]
    jobs.sort(key=lambda job: len(outputs[job[0]][job[1]]))
    for first in range(0, len(jobs), BATCH):
        batch = jobs[first : first + BATCH]
        scores = teacher(padded([encoded[i][0][window] for i, window in batch])).float()
        chances = torch.cat([head.softmax(-1) for head in scores.split([NAME_TAGS, QUOTE_TAGS], -1)], -1).numpy()
        for row, (i, window) in zip(chances, batch):
            outputs[i][window] = row[1 : len(outputs[i][window]) + 1]
    # A token takes the probabilities of the piece that holds its first character.
    firsts = [
        np.searchsorted([end for _, end in spans], [start for start, _ in a["tokens"]], "right") for a, (_, spans) in zip(articles, encoded)
    ]
    return [output[np.minimum(first, len(output) - 1)] for output, first in zip(outputs, firsts)]


def main(work: Path, names: list[str]) -> None:
    teacher = Teacher()
    teacher.load_state_dict(torch.load(work / "teacher.pt"))
    teacher.eval()
    for name in names:
        began = time.time()
        articles = list(read_prepared(work, name))
        done: list[NDArray[np.float16]] = []
        for first in range(0, len(articles), GROUP):
            with torch.inference_mode(), autocast():
                done += label(teacher, articles[first : first + GROUP])
            np.save(work / f"{name}.teacher.npy", np.concatenate(done))
        print(f"{name}: {sum(map(len, done))} tokens in {time.time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or SETS)
