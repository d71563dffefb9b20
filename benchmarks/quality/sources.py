"""The `sources` verifier on the given cases and on rounds of further answers, all model-labelled."""

import sys

import yaml

from lastlook import Gate, use
from tests.data import CASES, read_lines


def given():
    return [case for case in read_lines(CASES / "reports.jsonl") if case["verifiers"] == [{"use": "sources"}]]


def round_of(path):
    """Each right answer, and the wrong ones that its replacements (old, new) make of it, one at a time."""
    for case in yaml.safe_load(path.read_text(encoding="utf-8")):
        passages = [{"source": name, "content": content} for name, content in case["sources"].items()]
        shared = {"facts": {"sources": passages}, "task": case.get("task", "")}
        for number, (draft, *changes) in enumerate(case["answers"], 1):
            name = f"{case['id']}-{number}"
            yield shared | {"id": name, "draft": draft, "right": True}
            for change in changes:
                old, new = change.split(" => ")
                if old not in draft:
                    raise ValueError(f"{name} does not contain {old!r}")
                yield shared | {
                    "id": f"{name}: {change}",
                    "draft": draft.replace(old, new, 1),
                    "right": False,
                }


def batches():
    rounds = {path.stem: list(round_of(path)) for path in sorted(CASES.glob("sources-round-*.yaml"))}
    return {"reports": given(), **rounds}


def check(case):
    with Gate(use("sources")) as gate:
        return gate.check(case["draft"], task=case.get("task", ""), facts=case["facts"])


def main():
    print(
        "| Cases | Right: verified | Right: failed | Wrong: accepted | Wrong: failed |\n|---|---|---|---|---|"
    )
    for name, cases in batches().items():
        right, wrong = [], []
        for case in cases:
            result = check(case)
            (right if case["right"] else wrong).append(result.status)
            if result.accepted != case["right"]:
                print(case["id"], result.status, result.reason, file=sys.stderr)
        shares = ((right, "verified"), (right, "failed"), (wrong, "verified"), (wrong, "failed"))
        print(
            f"| {name} |",
            " | ".join(f"{group.count(status)} of {len(group)}" for group, status in shares),
            "|",
        )
