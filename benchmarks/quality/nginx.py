"""The `nginx` verifier on the given cases and on rounds of further drafts, all model-labelled."""

from benchmarks.rounds import report, rounds
from lastlook import Gate, use
from tests.data import CASES, read_lines


def batches():
    return {"nginx": read_lines(CASES / "nginx.jsonl"), **rounds("nginx")}


def main():
    with Gate(use("nginx")) as gate:
        report(batches(), lambda case: gate.check(case["draft"]))
