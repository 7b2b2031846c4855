"""Lists given names that clearly go with "she" or "he" in the corpus: given_names.py CORPUS MODEL_FOLDER."""

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

SETS = ["names.train", "quotes.train", "speakers.train", "unlabelled.us", "unlabelled.wikinews"]
# Two capitalised words, and the first pronoun that follows with no other name or quotation between.
NAME_THEN_PRONOUN = re.compile(r"\b([A-Z][a-z]+) ([A-Z][a-z]+)(?=[^A-Z\"“”\n]{0,120}?\b(?:(she|her|She)|he|his|him|He)\b)")
NAME = re.compile(r"(?=\b([A-Z][a-z]+) ([A-Z][a-z]+))")
HONORIFIC = re.compile(r"\bM(r|rs|s)\.? ([A-Z][a-z]+)\b(?! [A-Z])")
SURNAME = re.compile(r"(?<=[a-z.] )(?:[A-Z][a-z]+\.? )+([A-Z][a-z]+)\b(?! [A-Z])")
AGREEMENT = 0.8
# A word that ends a name this many times as often as it begins one is a surname.
SURNAME_ODDS = 3


def texts(corpus: Path) -> Iterator[str]:
    for name in SETS:
        with gzip.open(corpus / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            yield from (json.loads(line)["text"] for line in lines)


def main(corpus: Path, target: Path) -> None:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    forms: Counter[str] = Counter()
    begins: Counter[str] = Counter()
    ends: Counter[str] = Counter()
    for text in texts(corpus):
        forms.update(re.findall(r"[A-Za-z]+", text))
        begins.update(given for given, _ in NAME.findall(text))
        ends.update(SURNAME.findall(text))
        titles = {surname: "m" if title == "r" else "f" for title, surname in HONORIFIC.findall(text)}
        found = {(given, "f" if feminine else "m") for given, _, feminine in NAME_THEN_PRONOUN.findall(text)}
        found |= {(given, titles[surname]) for given, surname in NAME.findall(text) if surname in titles}
        for given, gender in found:
            votes[given][gender] += 1
    names = {
        given.lower(): count
        for given, count in votes.items()
        if forms[given.lower()] < forms[given] / 5 and ends[given] < SURNAME_ODDS * begins[given]
    }

    # The prior stands for the many pronouns that mean someone else, most of them "he".
    def clear(count: Counter[str], gender: str) -> bool:
        return (count["f"] + 0.5) / (count.total() + 1.4) > 0.6 if gender == "f" else (count["m"] + 1.1) / (count.total() + 1.7) > AGREEMENT

    lists = {gender: " ".join(sorted(name for name, count in names.items() if clear(count, gender))) for gender in "fm"}
    (target / "given-names.json").write_text(json.dumps(lists, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
