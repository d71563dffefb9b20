"""How often a query that shares no word with a stored fact recalls it, among 100 in each language."""

import json
import sys
import tempfile
from pathlib import Path

from lastlook import Gate
from lastlook_hooks.plugins.lessons import Lessons
from lastlook_hooks.plugins.memory import Memory
from lastlook_hooks.plugins.memory.statements import Statement
from lastlook_hooks.storage.store import Store

CASES = Path(__file__).with_name("recall.jsonl")
"""Model-written, without sight of the code."""


def measure(store, embedder, cases):
    memory, lessons = Memory()._serve(store), Lessons()._serve(store)
    with memory, lessons, Gate(embedder=embedder, plugins=[memory, lessons]):
        for at, case in enumerate(cases, 1):
            said = Statement(at, "set", case["value"], case["quote"])
            memory._of("said", "default").record({case["field"]: [said]})
            memory.set("set", case["field"], case["value"])
            lessons.add(case["quote"])
        for user in ("said", "set"):
            told = [memory.recall(user, case["query"]) for case in cases]
            found = sum(f"\n- {case['field']}: " in text for case, text in zip(cases, told, strict=True))
            shown = sum(text.count("\n") for text in told) / len(told)
            print(f"  memory, {user}: {found} of {len(cases)}, with {shown:.0f} fields in a prompt")
        found = sum(case["quote"] in lessons.before_draft(case["query"], {}, {}) for case in cases)
        print(f"  lessons: {found} of {len(cases)}", flush=True)


def main(path=CASES):
    cases = list(map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()))
    for language in sorted({case["lang"] for case in cases}):
        for embedder in (None, "builtin"):
            print(f"{language}, embedder {embedder}")
            with tempfile.TemporaryDirectory() as folder, Store(f"sqlite:///{folder}/store.db") as store:
                measure(store, embedder, [case for case in cases if case["lang"] == language])


if __name__ == "__main__":
    main(*sys.argv[1:])
