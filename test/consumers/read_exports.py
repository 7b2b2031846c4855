"""Reads one export with the tool that it is for, and prints what that tool saw: read_exports.py FORMAT PATH."""

import csv
import json
import sys
from pathlib import Path


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, strict=True))


def read_label_studio(path):
    from label_studio_sdk.label_interface import LabelInterface

    interface = LabelInterface(path.with_suffix(".config.xml").read_text(encoding="utf-8"))
    interface.validate()
    (task,) = json.loads(path.read_text(encoding="utf-8"))
    (prediction,) = task["predictions"]
    regions = {item["id"]: item for item in prediction["result"] if item["type"] == "labels"}
    words = {key: task["data"]["text"][item["value"]["start"] : item["value"]["end"]] for key, item in regions.items()}
    mislabelled = json.loads(json.dumps(prediction).replace('"Person"', '"Nobody"'))
    return {
        "valid": [interface.validate_task({"data": task["data"]}), interface.validate_prediction(prediction), interface.validate_prediction(mislabelled)],
        "said": [[words[item["from_id"]], words[item["to_id"]]] for item in prediction["result"] if item.get("labels") == ["saidBy"]],
        "notes": [item["meta"]["text"][0] for item in regions.values()],
    }


def read_brat(path):
    from pybrat.parser import BratParser

    (example,) = BratParser(error="raise").parse(path)

    def words(entity):
        return " ".join(example.text[span.start : span.end] for span in entity.spans)

    return {
        "misplaced": [entity.mention for entity in example.entities if words(entity) != entity.mention],
        "said": [[words(relation.arg1), words(relation.arg2)] for relation in example.relations],
    }


READERS = {"csv": read_csv, "label-studio": read_label_studio, "brat": read_brat}
print(json.dumps(READERS[sys.argv[1]](Path(sys.argv[2]))))
