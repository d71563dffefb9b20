"""The `arithmetic` verifier on the given cases and on rounds of further drafts, all model-labelled."""

import re
import sys
from itertools import combinations

import yaml

from lastlook import Gate, use
from tests.data import CASES, read_lines

_MARKED = re.compile(r"‹([^›]*)›")


def given():
    for case in read_lines(CASES / "amounts.jsonl"):
        yield case | {"options": {"rules": case["rules"]}}


def round_of(path):
    """The drafts as written, less the ‹marks› around the figures that `mutations` changes."""
    for group in yaml.load(path.read_text(encoding="utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        options = {"rules": ["amount = total - paid"]} | {
            key: group[key] for key in ("rules", "labels", "locale") if key in group
        }
        for kind in ("right", "wrong"):
            for number, draft in enumerate(group.get(kind, ()), 1):
                yield {
                    "id": f"{path.stem.removeprefix('amounts-')} {group['id']} {kind} {number}",
                    "options": options,
                    "facts": group["facts"],
                    "marked": draft,
                    "draft": _MARKED.sub(r"\1", draft),
                    "right": kind == "right",
                }


def mutations(case):
    """Wrong drafts from a right one: a digit changed, one figure in another's place, or two swapped."""
    parts = _MARKED.split(case["marked"])
    places = range(1, len(parts), 2)

    def changed(changes):
        name = ", ".join(f"figure {at // 2 + 1} is {text}" for at, text in changes.items())
        draft = "".join(changes.get(at, part) for at, part in enumerate(parts))
        return case | {"id": f"{case['id']}: {name}", "draft": draft, "right": False}

    for at in places:
        yield changed({at: re.sub(r"\d", lambda digit: str(int(digit[0]) % 9 + 1), parts[at], count=1)})
        yield from (changed({at: other}) for other in dict.fromkeys(parts[1::2]) if _differ(other, parts[at]))
    for one, other in combinations(places, 2):
        if _differ(parts[one], parts[other]):
            yield changed({one: parts[other], other: parts[one]})


def _differ(first, second):
    return first.lstrip("$") != second.lstrip("$")


def batches():
    rounds = {path.stem: list(round_of(path)) for path in sorted(CASES.glob("amounts-round-*.yaml"))}
    return {"amounts": list(given()), **rounds}


def check(case):
    with Gate(use("arithmetic", **case["options"])) as gate:
        return gate.check(case["draft"], facts=case["facts"])


def _count(cases, status):
    results = [(case, check(case)) for case in cases]
    for case, result in results:
        if result.accepted != case["right"]:
            print(case["id"], result.status, result.reason, sep=" | ", file=sys.stderr)
    return f"{sum(result.status == status for _, result in results)} of {len(results)}"


def main():
    print("| Cases | Right ones verified | Wrong ones accepted | Mutations accepted |\n|---|---|---|---|")
    for name, cases in batches().items():
        right = [case for case in cases if case["right"]]
        wrong = [case for case in cases if not case["right"]]
        mutated = [each for case in right if "marked" in case for each in mutations(case)]
        print(f"| {name} |", " | ".join(_count(group, "verified") for group in (right, wrong, mutated)), "|")
