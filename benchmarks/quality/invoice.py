"""The `invoice` verifier on KoSIT's reference invoices, and on rounds of model-labelled drafts."""

import re
import sys
from collections import Counter
from decimal import Decimal

import yaml

from lastlook import Draft
from lastlook_verifiers.invoice import invoice
from tests.data import CASES, public

AMOUNT = re.compile(r"<\w+:(\w*Amount)\b([^>]*)>\s*(-?[\d.]+)\s*<")


def references():
    return {
        p.name: p.read_text(encoding="utf-8") for p in sorted(public("invoices-xrechnung").rglob("*.xml"))
    }


def amounts(text):
    """Every amount but the tax in the seller's own currency, which enters no total."""
    currency = re.search(r"(?:Document|Invoice)CurrencyCode[^>]*>(\w+)", text)[1]
    uncommented = re.sub(r"(?s)<!--.*?-->", lambda comment: " " * len(comment[0]), text)
    return [m for m in AMOUNT.finditer(uncommented) if "currencyID" not in m[2] or currency in m[2]]


def changed(text, match, by):
    return f"{text[: match.start(3)]}{Decimal(match[3]) + by}{text[match.end(3) :]}"


def round_of(path):
    """Each right draft, and the wrong ones that its `wrong` list makes of it by replacing text."""
    for case in yaml.safe_load(path.read_text(encoding="utf-8")):
        shared = {"options": case.get("options", {})}
        yield shared | {"id": case["id"], "draft": case["right"], "right": True}
        for pairs in case["wrong"]:
            draft = case["right"]
            for old, new in zip(pairs[::2], pairs[1::2], strict=True):
                if old not in draft:
                    raise ValueError(f"{case['id']} does not contain {old!r}")
                draft = draft.replace(old, new)
            yield shared | {"id": f"{case['id']}: {pairs[1]!r}", "draft": draft, "right": False}


def batches():
    return {path.stem: list(round_of(path)) for path in sorted(CASES.glob("invoices-round-*.yaml"))}


def check(case):
    return invoice(**case["options"])(Draft(case["draft"]))


def rounds():
    print("| Cases | Right ones verified | Wrong ones accepted | Wrong ones failed |\n|---|---|---|---|")
    for name, cases in batches().items():
        right, wrong = [], []
        for case in cases:
            verdict = check(case)
            (right if case["right"] else wrong).append(verdict.outcome)
            if verdict.outcome != ("passed" if case["right"] else "failed"):
                print(
                    case["id"],
                    verdict.outcome,
                    verdict.reason or verdict.findings[0].message,
                    file=sys.stderr,
                )
        shares = ((right, "passed"), (wrong, "passed"), (wrong, "failed"))
        print(
            f"| {name} |", " | ".join(f"{group.count(word)} of {len(group)}" for group, word in shares), "|"
        )


def xrechnung():
    verify, counts, missed = invoice(), Counter(), Counter()
    for name, text in references().items():
        verdict = verify(Draft(text))
        counts["invoices"] += 1
        counts["verified"] += verdict.outcome == "passed"
        if verdict.outcome != "passed":
            print(name, verdict.reason or verdict.findings[0].message, file=sys.stderr)
            continue
        for match in amounts(text):
            verdict = verify(Draft(changed(text, match, Decimal("0.01"))))
            counts["amounts changed by 0.01"] += 1
            if verdict.outcome == "failed":
                counts["failed"] += 1
                counts["with one finding"] += len(verdict.findings) == 1
                counts["which points at that amount"] += [f.span[0] for f in verdict.findings] == [
                    match.start(3)
                ]
            else:
                larger = verify(Draft(changed(text, match, 1))).outcome
                missed[f"{match[1]} ({larger} when changed by 1)"] += 1
    print("\ninvoices-xrechnung:", ", ".join(f"{count:,} {what}" for what, count in counts.items()))
    print("Not failed:", ", ".join(f"{what} ×{count}" for what, count in missed.items()) or "none")


def main():
    rounds()
    xrechnung()
