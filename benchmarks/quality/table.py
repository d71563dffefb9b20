"""The `table` verifier on model-labelled reports, with and without a model, and on `quintd-owid`."""

import tempfile
from collections import Counter
from pathlib import Path

from lastlook import Gate, use
from lastlook.testing import ScriptedModel
from tests.data import CASES, public, read_lines

STATUSES = ("verified", "reviewed", "unverified", "failed")


def check(case, critic=None):
    ((name, content),) = case["files"].items()
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, name)).write_text(content, encoding="utf-8")
        with Gate(use("table", file=file), critic=critic) as gate:
            return gate.check(case["draft"]).status


def captions():
    """A caption is right if the crowd workers marked nothing in it as incorrect."""
    folder = public("quintd-owid")
    for case in read_lines(folder / "reports.jsonl"):
        table = (folder / "tables" / case["table"]).read_text(encoding="utf-8")
        right = not any(span["type"] == 0 for span in case["human_spans"])
        yield {"files": {"data.csv": table}, "draft": case["text"], "right": right}


def report(name, cases, look):
    counts = Counter((case["right"], look(case)) for case in cases)
    for right in (True, False):
        row = [counts[right, status] for status in STATUSES]
        print(f"| {name}, {'right' if right else 'wrong'} | {sum(row)} | {' | '.join(map(str, row))} |")


def main():
    print(f"| Reports | Count | {' | '.join(STATUSES)} |\n|---|---|---|---|---|---|")
    cases = read_lines(CASES / "table-whole-reports.jsonl")
    report("No model", cases, check)
    report("Recorded readings", cases, lambda case: check(case, ScriptedModel(*case["replies"])))
    report("quintd-owid, no model", captions(), check)
