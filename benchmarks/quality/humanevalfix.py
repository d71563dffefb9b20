"""The pytest verifier on HumanEvalFix: each task's right solution, and the same with a bug put in."""

import tempfile
from collections import Counter
from pathlib import Path

from lastlook import Gate, use
from tests import data


def tasks():
    return data.read_lines(data.public("humanevalfix") / "humanevalpack-python.jsonl")


def verdicts(gate, project, task):
    """The results for the right and the buggy solution."""
    # The data set's tests end by calling check(), which pytest is to do.
    tests = task["test"].rstrip().removesuffix(call := f"check({task['entry_point']})")
    (project / "test_task.py").write_text(
        f"from solution import *\n{tests}\n\ndef test_task():\n    {call}\n", encoding="utf-8"
    )
    drafts = (task["prompt"] + task[body] for body in ("canonical_solution", "buggy_solution"))
    return [gate.check(f"Here is the function:\n\n```python\n{code}\n```\n") for code in drafts]


def main():
    right, buggy, reasons, lengths = Counter(), Counter(), Counter(), []
    with tempfile.TemporaryDirectory() as folder:
        options = {"project": folder, "target": "solution.py", "timeout": 10}
        with Gate(use("pytest", **options, env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})) as gate:
            for task in tasks():
                good, bad = verdicts(gate, Path(folder), task)
                right[good.status] += 1
                buggy[bad.status] += 1
                reasons.update({finding.code for finding in bad.findings})
                lengths.append(sum(len(finding.message) for finding in bad.findings))
                if (good.status, bad.status) != ("verified", "failed"):
                    print(f"missed: {task['task_id']}: {good.status}, {bad.status}: {good.findings}")
    print(f"right solutions: {dict(right)}\nbuggy solutions: {dict(buggy)}, by {dict(reasons)}")
    print(f"characters of feedback: median {sorted(lengths)[len(lengths) // 2]}, most {max(lengths)}")
