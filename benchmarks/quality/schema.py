"""The `schema` verifier on wrapped answers, all model-labelled, and on the JSON Schema Test Suite."""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from lastlook import Draft, Gate, use
from lastlook_verifiers._json_text import parse
from lastlook_verifiers.schema import schema
from lastlook_verifiers.schema._shape import pieces
from tests.data import CASES, public, read_lines

DRAFTS = {
    "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
    "draft7": "http://json-schema.org/draft-07/schema#",
}
SUITE_REMOTES = "http://localhost:1234/"
REFUSALS = {
    "never fetched": "refused on loading: a remote $ref",
    "unknown $schema": "refused on loading: a meta-schema of its own",
}


def batches():
    given = [c | {"schema": c["verifiers"][0]["schema"]} for c in read_lines(CASES / "schema.jsonl")]
    return {"schema": given, **{p.stem: list(round_of(p)) for p in sorted(CASES.glob("schema-round-*.yaml"))}}


def round_of(path):
    for group in yaml.safe_load(path.read_text(encoding="utf-8")):
        for label in ("right", "wrong"):
            for number, draft in enumerate(group[label], 1):
                name = f"{path.stem}-{group['id']}-{label}-{number}"
                yield {"id": name, "schema": group["schema"], "draft": draft, "right": label == "right"}


def check(case):
    return Gate(use("schema", schema=case["schema"])).check(case["draft"])


def suite(files, draft, folder, *, formats=False, saved=False):
    """Each test's name and outcome. With `saved`, the suite's remote schemas are files in the folder."""
    here = f"{folder.as_uri()}/" if saved else SUITE_REMOTES
    remotes = public("json-schema-test-suite") / "remotes"
    for remote in remotes.rglob("*.json") if saved else ():
        copy = folder / remote.relative_to(remotes)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(remote.read_text(encoding="utf-8").replace(SUITE_REMOTES, here), encoding="utf-8")
    for file in sorted(files):
        for group in parse(file.read_text(encoding="utf-8")).value:
            given = group["schema"]
            given = {"$schema": DRAFTS[draft]} | given if isinstance(given, dict) else given
            path = folder / "under-test.json"
            path.write_text("".join(pieces(given)).replace(SUITE_REMOTES, here), encoding="utf-8")
            for test, outcome in zip(group["tests"], outcomes(path, group["tests"], formats), strict=True):
                yield f"{file.stem}: {group['description']}: {test['description']}", outcome


def outcomes(path, tests, formats):
    try:
        verify = schema(path, formats)
    except ValueError as error:
        return [next((name for cue, name in REFUSALS.items() if cue in str(error)), str(error))] * len(tests)
    passed = [verify(Draft("".join(pieces(test["data"])))).outcome == "passed" for test in tests]
    return [
        "agrees" if ours == test["valid"] else "accepts invalid data" if ours else "rejects valid data"
        for ours, test in zip(passed, tests, strict=True)
    ]


def main():
    print("| Cases | Right ones verified | Wrong ones accepted |\n|---|---|---|")
    for name, cases in batches().items():
        accepted = {True: [], False: []}
        for case in cases:
            result = check(case)
            accepted[case["right"]].append(result.accepted)
            if result.accepted != case["right"]:
                print(case["id"], result.status, json.dumps(case["draft"]), result.reason, file=sys.stderr)
        print(f"| {name} |", " | ".join(f"{sum(group)} of {len(group)}" for group in accepted.values()), "|")

    print("\n| Suite | Tests | Outcomes |\n|---|---|---|")
    for draft in DRAFTS:
        tests = public("json-schema-test-suite") / "tests" / draft
        for part, pattern, options in (
            ("required", "*.json", {}),
            ("required, remote schemas saved as files", "*.json", {"saved": True}),
            ("optional formats", "optional/format/*.json", {"formats": True}),
            ("other optional", "optional/*.json", {"saved": True}),
        ):
            with tempfile.TemporaryDirectory() as folder:
                results = list(suite(tests.glob(pattern), draft, Path(folder), **options))
            counts = Counter(outcome for _, outcome in results)
            summary = "; ".join(f"{count} {outcome}" for outcome, count in counts.most_common())
            print(f"| {draft}, {part} | {len(results)} | {summary} |")
            for name, outcome in results:
                if outcome != "agrees" and outcome not in REFUSALS.values():
                    print(f"{draft} {name}: {outcome}", file=sys.stderr)
