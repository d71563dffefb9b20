"""The `invoice` verifier: an invoice's figures against each other."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import localcontext

from lastlook import Draft, Finding, Verdict
from lastlook_verifiers.invoice._audit import Audit, audit
from lastlook_verifiers.invoice._from_json import from_json
from lastlook_verifiers.invoice._from_tables import from_tables
from lastlook_verifiers.invoice._from_xml import from_xml
from lastlook_verifiers.invoice._informal import doubts_in_prose
from lastlook_verifiers.invoice._model import Invoice, Span
from lastlook_verifiers.invoice._names import Field, Names
from lastlook_verifiers.reading.structured import Broken, find_json, unread_ending

__all__ = ["invoice"]

_MAX_CHARACTERS = 10_000_000
_DIGITS = 200
_START_OF_ONE = re.compile(
    r"^[ \t]*+(?:\{|<\?xml|<(?:\w+:)?(?:Invoice|CreditNote|CrossInd)|\|[^\n]*+\s*+\Z)", re.M
)


def invoice(
    fields: Mapping[Field, str | Sequence[str]] | None = None, locale: str | None = None
) -> Callable[[Draft], Verdict]:
    """Check that an invoice or credit note adds up: as JSON, a Markdown or HTML table, or UBL or CII XML.

    It checks quantity × price, the sum of lines, allowances and charges, tax by rate, the gross total and
    the amount due, to the currency's minor unit, and names the figure that is most likely wrong.

    fields: your own names for JSON keys, columns and rows, by role: `{quantity: stk, total: endsumme}`.
    locale: such as de or en_US, to settle a figure such as 1.250 where no other shows the decimal mark.
    """
    names = Names(fields or {})

    def verify(draft: Draft) -> Verdict:
        if len(draft.text) > _MAX_CHARACTERS:
            return Verdict.unsure(f"the answer is longer than {_MAX_CHARACTERS:,} characters")
        read: list[Span] = []
        with localcontext(prec=_DIGITS):
            invoices = list(_invoices(draft, names, locale, read))
            if not invoices:
                return Verdict.skipped("the answer holds no invoice as JSON, a table, or UBL or CII XML")
            audits = [audit(draft, found) for found in invoices]
        prose = doubts_in_prose(draft, invoices, read) if read else []
        end = max((end for _, end in read), default=len(draft.text))
        prose += filter(None, [unread_ending(draft, end, lambda text, _: _START_OF_ONE.search(text))])
        return _verdict(draft, audits, prose, invoices[0].value)

    return verify


def _invoices(draft: Draft, names: Names, locale: str | None, read: list[Span]) -> Iterator[Invoice]:
    for found_invoice in from_xml(draft):
        yield found_invoice
        read += filter(None, [found_invoice.span])
    for found in find_json(draft):
        if any(start <= found.span[0] < end for start, end in read):
            continue
        if not isinstance(found, Broken):
            read.append(found.span)
            yield from from_json(found, names, locale)
        elif '":' in draft.text[slice(*found.span)]:
            yield Invoice("JSON", faults=[found.finding(draft)])
    yield from from_tables(_without(draft, read), names, locale, read)


def _without(draft: Draft, spans: list[Span]) -> Draft:
    pieces, start = [], 0
    for begin, end in sorted(spans):
        pieces += [draft.text[start:begin], " " * (end - begin)]
        start = end
    return replace(draft, text="".join([*pieces, draft.text[start:]]))


def _verdict(draft: Draft, audits: list[Audit], prose: list[Finding], value: object) -> Verdict:
    if faults := [fault for one in audits for fault in one.faults]:
        return Verdict.failed(*faults[:50])
    if doubts := [doubt for one in audits for doubt in one.doubts] + prose:
        said = (
            f"line {draft.line_at(d.span[0])}: {d.message}"
            if d.span and d.message[:5] != "line "
            else d.message
            for d in doubts[:5]
        )
        return Verdict.unsure("; ".join(said), span=doubts[0].span)
    evidence = "; ".join(dict.fromkeys(one.evidence for one in audits[:5]))
    return Verdict.passed(f"{len(audits)} invoices: {evidence}" if audits[1:] else evidence, value=value)
