"""The `table` verifier: on model-labelled reports, on figures changed at random, and on `quintd-owid`."""

import random
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from benchmarks.rounds import report
from lastlook import Gate, use
from lastlook_verifiers.figures import read_figures
from tests.data import CASES, public, read_lines


def batches():
    given = [case for case in read_lines(CASES / "reports.jsonl") if "files" in case]
    found = {"reports": [case | {"csv": case["files"]["sales.csv"]} for case in given]}
    for path in sorted(CASES.glob("reports-round-*.yaml")):
        found[path.stem] = list(_round(yaml.safe_load(path.read_text(encoding="utf-8"))))
    return found


def _round(groups):
    for group in groups:
        for number, (draft, *changes) in enumerate(group["reports"], 1):
            case = {"id": f"{group['id']}-{number}", "csv": group["csv"], "draft": draft, "right": True}
            yield case
            for change in changes:
                old, new = change.split(" => ")
                if old not in draft:
                    raise ValueError(f"{case['id']} does not contain {old!r}")
                wrong = draft.replace(old, new, 1)
                yield case | {"id": f"{case['id']}: {change}", "draft": wrong, "right": False}


def check(case):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "data.csv")).write_text(case["csv"], encoding="utf-8")
        with Gate(use("table", file=file, optional=True)) as gate:
            return gate.check(case["draft"])


def captions():
    folder = public("quintd-owid")
    for case in read_lines(folder / "reports.jsonl"):
        yield case | {
            "csv": (folder / "tables" / case["table"]).read_text(encoding="utf-8"),
            "draft": case["text"],
        }


def by_chance(cases, each=5):
    """Move one figure of a verified report by 3% to 50%. Returns how many still pass, of how many."""
    chance, passed, tried = random.Random(0), 0, 0
    for case in (case for case in cases if check(case).accepted):
        text = case["draft"]
        figures = [
            f for f in read_figures(text) if f.value and not (f.text.isdigit() and 1900 < f.value < 2100)
        ]
        for figure in chance.choices(figures, k=each) if figures else ():
            factor = 1 + chance.choice([-1, 1]) * chance.uniform(0.03, 0.5)
            value = round(figure.value * type(figure.value)(factor) / figure.step) * figure.step
            if value != figure.value and (spelt := figure.respell(value)):
                start, end = figure.number_span
                tried += 1
                passed += check(case | {"draft": text[:start] + spelt + text[end:]}).accepted
    return passed, tried


def against_labels(cases):
    judged = [(check(case).attempt.checks[0].outcome, case) for case in cases]
    print("\nquintd-owid:", dict(Counter(status for status, _ in judged)))
    print(
        "\n| Labels | Reports | Precision of `failed` | Recall | Labelled wrong, and verified |"
        "\n|---|---|---|---|---|"
    )

    def wrong(case, by):
        return any(span["type"] == 0 for span in case[f"{by}_spans"])

    agreed = [(status, case) for status, case in judged if wrong(case, "human") == wrong(case, "gpt4")]
    for name, group in (("Crowd workers", judged), ("Where they and GPT-4 agree", agreed)):
        bad = [status for status, case in group if wrong(case, "human")]
        failed, caught = sum(status == "failed" for status, _ in group), bad.count("failed")
        print(
            f"| {name} | {len(group)} | {caught} of {failed} | {caught} of {len(bad)} "
            f"| {bad.count('passed')} of {len(bad)} |"
        )


def main():
    every = batches()
    report(every, check)
    right = [case for cases in every.values() for case in cases if case["right"]]
    print(
        "\nChanged at random and still verified: {} of {} (reports)".format(*by_chance(right, 10)), end=", "
    )
    print("{} of {} (quintd-owid)".format(*by_chance(captions(), 10)))
    against_labels(list(captions()))
