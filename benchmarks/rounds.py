"""Rounds of drafts: each right one, and the wrong ones that its `wrong` list makes by one replacement."""

import sys

import yaml

from tests.data import CASES


def rounds(kind):
    """By the file's stem, its cases."""
    paths = sorted(CASES.glob(f"{kind}-round-*.yaml"))
    return {path.stem: list(_cases(yaml.safe_load(path.read_text(encoding="utf-8")))) for path in paths}


def _cases(groups):
    for group in groups:
        shared = {key: value for key, value in group.items() if key not in ("drafts", "wrong")}
        for number, entry in enumerate(group.get("drafts", [group]), 1):
            name, draft = f"{group['id']}-{number}", entry["right"]
            yield shared | {"id": name, "draft": draft, "right": True}
            for old, new in entry.get("wrong", ()):
                if old not in draft:
                    raise ValueError(f"{name} does not contain {old!r}")
                wrong = draft.replace(old, new, 1)
                yield shared | {"id": f"{name}: {old!r} to {new!r}", "draft": wrong, "right": False}


def report(batches, check):
    """Print a row of scores for each batch, and each miss on standard error."""
    print("| Cases | Right ones verified | Wrong ones accepted | Wrong ones failed |\n|---|---|---|---|")
    for name, cases in batches.items():
        statuses = {True: [], False: []}
        for case in (case for case in cases if case["right"] is not None):
            result = check(case)
            statuses[case["right"]].append(result.status)
            if result.accepted != case["right"]:
                print(case["id"], result.status, [one.message for one in result.findings], file=sys.stderr)
        shares = ((statuses[True], "verified"), (statuses[False], "verified"), (statuses[False], "failed"))
        print(f"| {name} |", " | ".join(f"{all_.count(one)} of {len(all_)}" for all_, one in shares), "|")
