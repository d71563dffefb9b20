"""Where the cases and the public data sets are."""

import json
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"


def public(name):
    """The folder of a public data set. These stay outside the project, under their own licences."""
    folder = ROOT.parent / "shared" / "data" / name
    if not folder.is_dir():
        raise FileNotFoundError(f"the data set ../shared/data/{name} is absent")
    return folder


def read_lines(path):
    with Path(path).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def cases(topic):
    """The cases in `cases/TOPIC.*` and `cases/TOPIC-*.*`, each with the exact `status` that it must get.

    A right draft is `verified` and a wrong one `failed`, unless the case gives its status. In YAML, a right
    draft's `wrong` list makes wrong ones, by one replacement each: `[old, new]` or `[old, new, status]`.
    """
    paths = sorted([*CASES.glob(f"{topic}.*"), *CASES.glob(f"{topic}-*.*")])
    found = [case for path in paths for case in (read_lines if path.suffix == ".jsonl" else _groups)(path)]
    assert found, f"there are no cases of {topic}"
    return [{"status": "verified" if case["right"] else "failed"} | case for case in found]


def _groups(path):
    for group in yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader):
        shared = {key: value for key, value in group.items() if key not in ("drafts", "wrong", "status")}
        for number, entry in enumerate(group.get("drafts", [group]), 1):
            name, draft = f"{group['id']}-{number}", entry["right"]
            yield shared | {
                "id": name,
                "draft": draft,
                "right": True,
                "status": entry.get("status", "verified"),
            }
            for old, new, *status in entry.get("wrong", ()):
                assert old in draft, f"{name} does not contain {old!r}"
                wrong = {"id": f"{name}: {old!r} to {new!r}", "draft": draft.replace(old, new, 1)}
                yield shared | wrong | {"right": False, "status": status[0] if status else "failed"}
