"""The `equations` verifier on GSM8K, on BIG-Bench Mistake, and on model-labelled drafts."""

import re
import sys
from collections import Counter

import yaml

from lastlook import Draft
from lastlook_verifiers.equations import equations
from tests.data import CASES, public, read_lines

OUTCOMES = ("passed", "failed", "unsure", "skipped")
# A true step beside each case, so that a case which goes unread cannot hide behind "skipped".
TRUE_STEP = "First, 2 + 2 = 4.\n\n"


def rounds():
    paths = sorted(CASES.glob("equations-round-*.yaml"))
    return {path.stem: yaml.safe_load(path.read_text(encoding="utf-8")) for path in paths}


def labelled(cases):
    """`right` drafts must pass alone, and `neutral` ones beside a true step; `wrong` ones must not."""
    return {
        "right": cases["right"],
        "no calculation, beside a true step": [TRUE_STEP + text for text in cases["neutral"]],
        "wrong, beside a true step": [TRUE_STEP + text for text in cases["wrong"]],
    }


def solutions():
    return [re.sub("<<.*?>>", "", row["answer"]) for row in read_lines(public("gsm8k") / "test.jsonl")]


def with_one_slip(texts):
    """Each solution with one added to the result of its last annotated calculation."""
    for text in texts:
        if results := list(re.finditer(r"<<[^<>]*[-+*/][^<>]*=(\d+)>>\1(?![\d,.]?\d)", text)):
            last = results[-1]
            yield re.sub("<<.*?>>", "", f"{text[: last.start()]}{int(last[1]) + 1}{text[last.end() :]}")


def traces(mistaken):
    rows = read_lines(public("bigbench-mistake") / "multistep_arithmetic.jsonl")
    return ["\n".join(row["steps"]) for row in rows if (row["mistake_index"] is not None) == mistaken]


def report(name, texts, show=()):
    verify = equations()
    verdicts = [verify(Draft(text)) for text in texts]
    counts = Counter(verdict.outcome for verdict in verdicts)
    print(f"| {name} | {len(texts)} | {' | '.join(str(counts[outcome]) for outcome in OUTCOMES)} |")
    for text, verdict in zip(texts, verdicts, strict=True):
        if verdict.outcome in show:
            said = (
                verdict.findings[0].message if verdict.findings else repr(text.removeprefix(TRUE_STEP)[:200])
            )
            print(f"{name}: {verdict.outcome}: {said}", file=sys.stderr)


def main():
    print(f"| Drafts | Count | {' | '.join(OUTCOMES)} |\n|---|---|---|---|---|---|")
    for name, cases in rounds().items():
        for label, texts in labelled(cases).items():
            report(f"{name}: {label}", texts, OUTCOMES[:1] if label.startswith("wrong") else OUTCOMES[1:])
    human = solutions()
    report("GSM8K, first half", human[:660], ["failed"])
    report("GSM8K, second half", human[660:], ["failed"])
    annotated = [row["answer"] for row in read_lines(public("gsm8k") / "test.jsonl")]
    report("GSM8K, one result changed", list(with_one_slip(annotated)))
    report("BIG-Bench Mistake, with a mistake", traces(True))
    report("BIG-Bench Mistake, labelled as without", traces(False), ["failed"])
