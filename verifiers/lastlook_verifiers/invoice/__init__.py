"""The `invoice` verifier: an invoice's figures against each other."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import localcontext

from lastlook import Draft, Edit, Finding, Verdict
from lastlook_verifiers.invoice._audit import audit
from lastlook_verifiers.invoice._from_json import from_json
from lastlook_verifiers.invoice._from_tables import from_tables
from lastlook_verifiers.invoice._from_xml import from_xml, too_large
from lastlook_verifiers.invoice._informal import doubts_in_prose, locale_of
from lastlook_verifiers.invoice._names import Field, Names
from lastlook_verifiers.reading import MAX_TEXT, Document, Unreadable, read
from lastlook_verifiers.reading.characters import blank
from lastlook_verifiers.reading.structured import Broken, find_json, unread_ending

__all__ = ["invoice"]

_MAX_BESIDE_XML = 200_000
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
        if problem := too_large(draft.text):
            return Verdict.unsure(problem)
        try:
            with localcontext(prec=_DIGITS):
                return _verify(draft, names, locale)
        except Unreadable as error:
            return Verdict.failed(Finding(str(error), code="unreadable"))

    return verify


def _verify(draft: Draft, names: Names, locale: str | None) -> Verdict:
    invoices = list(from_xml(draft))
    taken = [found.span for found in invoices if found.span]
    rest = blank(draft.text, taken).rstrip()
    if len(rest.lstrip()) > _MAX_BESIDE_XML or len(rest) > MAX_TEXT:
        return Verdict.unsure(
            f"the answer has more than {_MAX_BESIDE_XML:,} characters of JSON, tables and text"
        )
    for found in find_json(Draft(rest)):
        if not isinstance(found, Broken):
            taken.append(found.span)
            invoices += from_json(found, names, locale)
        elif '":' in draft.text[slice(*found.span)]:
            return Verdict.failed(found.finding(draft))
    document = _document(blank(draft.text, taken), locale)
    invoices += from_tables(document, names)
    if not invoices:
        return Verdict.skipped("the answer holds no invoice as JSON, a table, or UBL or CII XML")

    audits = [(audit(draft, found), found.document) for found in invoices]
    if faults := [_placed(fault, draft, source) for one, source in audits for fault in one.faults[:50]]:
        return Verdict.failed(*faults[:50])
    doubts = [_placed(doubt, draft, source) for one, source in audits for doubt in one.doubts[:50]]
    own = {figure.span for found in invoices if found.document for figure in found.stated}
    doubts += (_placed(doubt, draft, document) for doubt in doubts_in_prose(document, invoices, own))
    tables = document.spans_in_draft(table.span for table in document.tables if table.rows[1:])
    end = max((end for _, end in taken + tables), default=len(draft.text))
    doubts += filter(None, [unread_ending(draft, end, lambda text, _: _START_OF_ONE.search(text))])
    if doubts:
        return Verdict.unsure(doubts[0].message, doubts=doubts[:50])
    evidence = "; ".join(dict.fromkeys(one.evidence for one, _ in audits[:5]))
    count = f"{len(audits)} invoices: " if audits[1:] else ""
    return Verdict.passed(count + evidence, value=invoices[0].value)


def _document(text: str, locale: str | None) -> Document:
    """What is left beside the JSON and XML. An XML invoice alone may be longer than a document can be."""
    document = read(text if len(text) <= MAX_TEXT else text.rstrip(), locale)
    if locale is None and any(figure.value is None for figure in document.figures):
        cells = (cell.text for table in document.tables for row in table.rows for cell in row)
        return read(document.draft, locale_of(cells))
    return document


def _placed(finding: Finding, draft: Draft, document: Document | None) -> Finding:
    """The finding with its line, and with spans into the draft."""
    if not finding.span:
        return finding
    if not document:
        return replace(finding, message=f"line {draft.line_at(finding.span[0])}: {finding.message}")
    span = document.in_draft(finding.span)
    is_plain = span and draft.text[slice(*span)] == document.seen[slice(*finding.span)]
    edit = Edit(span, finding.edit.replacement) if span and finding.edit and is_plain else None
    return replace(
        finding, message=f"{document.where(finding.span)}: {finding.message}", span=span, edit=edit
    )
