"""The `email` verifier on its cases, all model-labelled."""

from collections import Counter

from lastlook import Gate, use
from tests.data import cases


def main():
    print("| Cases | Drafts | Verified | Unsure | Failed |\n|---|---|---|---|---|")
    for topic in ("emails-whole",):
        counts = Counter()
        for case in cases(topic):
            with Gate(use("email", must_state=case.get("must_state", ()))) as gate:
                counts[case["right"], gate.check(case["draft"], facts=case["facts"]).status] += 1
        for right in (True, False):
            row = [counts[right, status] for status in ("verified", "unverified", "failed")]
            print(f"| {topic}, {'right' if right else 'wrong'} | {sum(row)} | {' | '.join(map(str, row))} |")
