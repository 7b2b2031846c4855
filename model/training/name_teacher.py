"""Fine-tunes a second RoBERTa on names alone, from world and US news: name_teacher.py WORK."""

import sys
from pathlib import Path

from corpus import read_prepared
from teacher import train

if __name__ == "__main__":
    work = Path(sys.argv[1])
    world, us, dressed = (list(read_prepared(work, name)) for name in ("names.train", "names.us", "dressed"))
    # Two passes over the world's names, each with its own share of the rest.
    train([world + us[half::4] + dressed[half::6] for half in (0, 1)], work)
