"""The `equations` verifier on GSM8K, BIG-Bench Mistake and ProcessBench."""

import json
import re
from collections import Counter

from lastlook import Draft
from lastlook_verifiers.equations import equations
from tests.data import public, read_lines

OUTCOMES = ("passed", "failed", "unsure", "skipped")


def without_notes(solution):
    return re.sub("<<.*?>>", "", solution)


def with_one_slip(solutions):
    """Each solution with one added to the result of its last annotated calculation."""
    for text in solutions:
        if results := list(re.finditer(r"<<[^<>]*[-+*/][^<>]*=(\d+)>>\1(?![\d,.]?\d)", text)):
            last = results[-1]
            yield without_notes(f"{text[: last.start()]}{int(last[1]) + 1}{text[last.end() :]}")


def traces(mistaken):
    rows = read_lines(public("bigbench-mistake") / "multistep_arithmetic.jsonl")
    return ["\n".join(row["steps"]) for row in rows if (row["mistake_index"] is not None) == mistaken]


def competition_solutions(right, held_out=True):
    """The verifier was tuned on the solutions with an even number. The odd ones are held out."""
    files = sorted(public("processbench").glob("*.json"))
    rows = [row for file in files for row in json.loads(file.read_text(encoding="utf-8"))]
    return [
        "\n\n".join(row["steps"])
        for row in rows
        if int(row["id"].rpartition("-")[2]) % 2 == held_out and (row["label"] < 0) == right
    ]


def report(name, texts):
    verify = equations()
    counts = Counter(verify(Draft(text)).outcome for text in texts)
    print(f"| {name} | {counts.total()} | {' | '.join(str(counts[outcome]) for outcome in OUTCOMES)} |")


def main():
    print(f"| Drafts | Count | {' | '.join(OUTCOMES)} |\n|---|---|---|---|---|---|")
    human = [row["answer"] for row in read_lines(public("gsm8k") / "test.jsonl")]
    report("GSM8K", map(without_notes, human))
    report("GSM8K, one result changed", with_one_slip(human))
    report("BIG-Bench Mistake, with a mistake", traces(True))
    report("BIG-Bench Mistake, labelled as without", traces(False))
    report("ProcessBench, held-out half, right", competition_solutions(True))
    report("ProcessBench, held-out half, with a wrong step", competition_solutions(False))
