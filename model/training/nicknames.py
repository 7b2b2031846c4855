"""Writes the table of given names and their familiar forms: nicknames.py CORPUS MODEL_FOLDER."""

import csv
import json
import sys
from collections import defaultdict
from pathlib import Path


def main(corpus: Path, target: Path) -> None:
    forms: dict[str, list[str]] = defaultdict(list)
    with (corpus / "nicknames.csv").open(encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows):
            if row["name1"].isalpha() and row["name2"].isalpha():
                forms[row["name1"]].append(row["name2"])
    table = {name: " ".join(sorted(familiar)) for name, familiar in sorted(forms.items())}
    (target / "nicknames.json").write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
