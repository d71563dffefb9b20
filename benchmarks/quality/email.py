"""The `email` verifier on the given cases and on four rounds of further drafts, all model-labelled."""

import sys

import yaml

from lastlook import Gate, use
from tests.data import CASES, read_lines


def given():
    for case in read_lines(CASES / "emails.jsonl"):
        (options,) = (entry for entry in case["verifiers"] if entry.pop("use") == "email")
        yield case | {"options": options}


def round_of(path):
    """Each right draft, and the wrong ones that its `wrong` list makes of it by one replacement each."""
    for case in yaml.safe_load(path.read_text(encoding="utf-8")):
        shared = {"options": {"must_state": case["must_state"]}, "facts": case["facts"]}
        for number, entry in enumerate(case["drafts"], 1):
            name, draft = f"{case['id']}-{number}", entry["right"]
            yield shared | {"id": name, "draft": draft, "right": True}
            for old, new in entry.get("wrong", ()):
                if old not in draft:
                    raise ValueError(f"{name} does not contain {old!r}")
                yield shared | {"id": f"{name}: {new!r}", "draft": draft.replace(old, new, 1), "right": False}


def batches():
    rounds = {path.stem: list(round_of(path)) for path in sorted(CASES.glob("emails-round-*.yaml"))}
    return {"emails": list(given()), **rounds}


def check(case):
    with Gate(use("email", **case["options"])) as gate:
        return gate.check(case["draft"], facts=case["facts"])


def main():
    print("| Cases | Right ones verified | Wrong ones accepted | Wrong ones failed |\n|---|---|---|---|")
    for name, cases in batches().items():
        right, wrong = [], []
        for case in cases:
            result = check(case)
            (right if case["right"] else wrong).append(result.status)
            if result.accepted != case["right"]:
                print(case["id"], result.status, result.reason, file=sys.stderr)
        shares = ((right, "verified"), (wrong, "verified"), (wrong, "failed"))
        print(
            f"| {name} |",
            " | ".join(f"{group.count(status)} of {len(group)}" for group, status in shares),
            "|",
        )
