"""The `arithmetic` verifier, with no model, on its case files. All of them are model-labelled."""

from collections import Counter

from lastlook import Gate, use
from tests.data import cases

TOPICS = ["amounts", "messages"]


def check(case, **options):
    draft = case["draft"].replace("‹", "").replace("›", "")
    with Gate(use("arithmetic", rules=case["rules"], labels=case.get("labels")), **options) as gate:
        return gate.check(draft, facts=case["facts"])


def row(name, results):
    """`results` are pairs of a case and its result."""
    sizes = Counter(case["right"] for case, _ in results)
    shares = {
        False: sum(result.accepted for case, result in results if not case["right"]),
        None: sum(result.status == "failed" for case, result in results if case["right"]),
        True: sum(result.accepted for case, result in results if case["right"]),
    }
    return " | ".join(
        ["", name, *(f"{n} of {sizes[right is not False]}" for right, n in shares.items()), ""]
    ).strip()


def main():
    print("| Cases | Wrong accepted | Right failed | Right accepted |\n|---|---|---|---|")
    for topic in TOPICS:
        print(row(topic, [(case, check(case)) for case in cases(topic)]))
