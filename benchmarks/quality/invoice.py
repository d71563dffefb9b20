"""The `invoice` verifier on KoSIT's reference invoices, as they are and with one amount changed."""

import sys
from collections import Counter
from decimal import Decimal

from lastlook import Draft
from lastlook_verifiers.invoice import invoice
from tests.verifiers.public_sets import amounts, changed, references


def main():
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
    print("invoices-xrechnung:", ", ".join(f"{count:,} {what}" for what, count in counts.items()))
    print("Not failed:", ", ".join(f"{what} ×{count}" for what, count in missed.items()) or "none")
