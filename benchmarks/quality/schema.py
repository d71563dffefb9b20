"""The `schema` verifier on the JSON Schema Test Suite."""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.data import public
from tests.verifiers.public_sets import DRAFTS, REFUSALS, suite


def main():
    print("| Suite | Tests | Outcomes |\n|---|---|---|")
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
