"""The `nginx` verifier on the model-labelled cases, with this machine's nginx."""

from collections import Counter

from lastlook import Gate, use
from tests.data import cases


def main():
    with Gate(use("nginx")) as gate:
        counts = Counter((case["right"], gate.check(case["draft"]).status) for case in cases("nginx"))
    for (right, status), count in sorted(counts.items()):
        print(f"{'right' if right else 'wrong'} and {status}: {count}")
