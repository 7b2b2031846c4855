"""Chooses the student's words and their pretrained vectors: vocabulary.py WORK."""

import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import spacy


def main(work: Path) -> None:
    vocab = spacy.load("en_core_web_lg", exclude=["tagger", "parser", "ner", "lemmatizer"]).vocab
    counts = Counter(json.loads((work / "counts.json").read_text(encoding="utf-8")))
    rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    seen = [word for word, count in counts.most_common() if word in rows and (count > 1 or word.islower())]
    # Names need a long tail. The product tries other letter cases of a word, so one form of each is enough.
    covered = {word.lower() for word in seen}
    words = seen + sorted(word for word in rows if word.istitle() and word.isalpha() and word.lower() not in covered)
    vectors = np.asarray(vocab.vectors.data)[[rows[word] for word in words]]
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    np.save(work / "vectors.npy", np.vstack([np.zeros_like(vectors[:1]), vectors]))
    lines = sorted(f"{word}\t{row}" for row, word in enumerate(words, 1))
    (work / "words.tsv").write_text("\n".join(lines), encoding="utf-8")
    print(f"{len(words)} words, {len(seen)} of them from the corpus")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
