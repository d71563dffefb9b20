"""The `arithmetic` verifier, with no model, on its case files. All of them are model-labelled."""

from collections import Counter

from lastlook import Gate, use
from tests.data import CASES, read_lines


def status(case):
    draft = case["draft"].replace("‹", "").replace("›", "")
    with Gate(use("arithmetic", rules=case["rules"], labels=case.get("labels"))) as gate:
        return gate.check(draft, facts=case["facts"]).status


def main():
    print("| Cases | Wrong accepted | Right failed | Right accepted |\n|---|---|---|---|")
    for path in sorted([*CASES.glob("amounts*.jsonl"), *CASES.glob("messages*.jsonl")]):
        cases = read_lines(path)
        sizes = Counter(case["right"] for case in cases)
        counts = Counter((case["right"], status(case)) for case in cases)
        columns = [(False, "verified"), (True, "failed"), (True, "verified")]
        print(f"| {path.name} |", *(f"{counts[one]} of {sizes[one[0]]} |" for one in columns))
