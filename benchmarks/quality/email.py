"""The `email` verifier on whole emails, model-written and model-labelled."""

from collections import Counter

from lastlook import Gate
from tests.data import cases


def main():
    with Gate("email") as gate:
        results = (
            (case, gate.check(case["draft"], facts=case["facts"])) for case in cases("emails-customers")
        )
        counts = Counter((case["right"], result.status) for case, result in results)
    print("| | Verified | Unsure | Failed |\n|---|---|---|---|")
    for right, name in ((True, "right"), (False, "wrong")):
        row = [counts[right, status] for status in ("verified", "unverified", "failed")]
        print(f"| {sum(row)} {name} emails | {' | '.join(map(str, row))} |")
