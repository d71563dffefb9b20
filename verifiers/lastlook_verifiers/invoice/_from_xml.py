"""Invoices and credit notes in UBL and UN/CEFACT CII, the two syntaxes of EN 16931."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from lastlook import Draft, Finding
from lastlook_verifiers.invoice._model import Invoice, Kind, Line, Stated, Step
from lastlook_verifiers.invoice._xml_tree import Element, NotXml, read_element

_ROOT = re.compile(r"<(?:[\w.-]{1,40}:)?(?:Invoice|CreditNote|CrossIndustryInvoice)[\s>]")
_LIMITS = (
    ("invoices", _ROOT, 500),
    ("lines", re.compile(r"</[\w.:-]{0,60}Line(?:Item)?>"), 10_000),
    ("elements", re.compile(r"<\w"), 200_000),
)
_DECIMAL = re.compile(r"[+-]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})")

_TRADE = "SupplyChainTradeTransaction"
_HEADER = f"{_TRADE}/ApplicableHeaderTradeSettlement"
_SUMS = f"{_HEADER}/SpecifiedTradeSettlementHeaderMonetarySummation"
_SETTLED = "SpecifiedLineTradeSettlement"
_LINE_SUMS = f"{_SETTLED}/SpecifiedTradeSettlementLineMonetarySummation"
_NET_PRICE = "SpecifiedLineTradeAgreement/NetPriceProductTradePrice"
_LIST_PRICE = "SpecifiedLineTradeAgreement/GrossPriceProductTradePrice"
# Where each thing is, in UBL and then in CII.
_PATHS = {
    "profile": "ExchangedDocumentContext/GuidelineSpecifiedDocumentContextParameter/ID",
    "currency": f"DocumentCurrencyCode|{_HEADER}/InvoiceCurrencyCode",
    "tax currency": f"TaxCurrencyCode|{_HEADER}/TaxCurrencyCode",
    "lines": f"InvoiceLine|CreditNoteLine|{_TRADE}/IncludedSupplyChainTradeLineItem",
    "adjustments": f"AllowanceCharge|{_HEADER}/SpecifiedTradeAllowanceCharge",
    "freight": f"{_HEADER}/SpecifiedLogisticsServiceCharge",
    "taxes": f"TaxTotal/TaxSubtotal|{_HEADER}/ApplicableTradeTax",
    "subtotal": f"LegalMonetaryTotal/LineExtensionAmount|{_SUMS}/LineTotalAmount",
    "allowance": f"LegalMonetaryTotal/AllowanceTotalAmount|{_SUMS}/AllowanceTotalAmount",
    "charge": f"LegalMonetaryTotal/ChargeTotalAmount|{_SUMS}/ChargeTotalAmount",
    "net": f"LegalMonetaryTotal/TaxExclusiveAmount|{_SUMS}/TaxBasisTotalAmount",
    "tax": f"TaxTotal/TaxAmount|{_SUMS}/TaxTotalAmount",
    "total": f"LegalMonetaryTotal/TaxInclusiveAmount|{_SUMS}/GrandTotalAmount",
    "payment": f"LegalMonetaryTotal/PrepaidAmount|{_SUMS}/TotalPrepaidAmount",
    "rounding": f"LegalMonetaryTotal/PayableRoundingAmount|{_SUMS}/RoundingAmount",
    "due": f"LegalMonetaryTotal/PayableAmount|{_SUMS}/DuePayableAmount",
    "third party": "PrepaidPayment/PaidAmount",
    # In a line
    "parts": "SubInvoiceLine|SubCreditNoteLine",
    "status": "AssociatedDocumentLineDocument/LineStatusReasonCode",
    "quantity": "InvoicedQuantity|CreditedQuantity|SpecifiedLineTradeDelivery/BilledQuantity",
    "price": f"Price/PriceAmount|{_NET_PRICE}/ChargeAmount",
    "per": f"Price/BaseQuantity|{_NET_PRICE}/BasisQuantity",
    "list price": f"Price/AllowanceCharge/BaseAmount|{_LIST_PRICE}/ChargeAmount",
    "list per": f"{_LIST_PRICE}/BasisQuantity",
    "price adjustments": f"Price/AllowanceCharge|{_LIST_PRICE}/AppliedTradeAllowanceCharge",
    "line adjustments": f"AllowanceCharge|{_SETTLED}/SpecifiedTradeAllowanceCharge",
    "line amount": f"LineExtensionAmount|{_LINE_SUMS}/LineTotalAmount",
    "line tax": f"Item/ClassifiedTaxCategory|{_SETTLED}/ApplicableTradeTax",
    # In an allowance, a charge or a tax
    "is charge": "ChargeIndicator/Indicator|ChargeIndicator",
    "amount": "Amount|TaxAmount|ActualAmount|CalculatedAmount|AppliedAmount",
    "base": "BaseAmount|TaxableAmount|BasisAmount",
    "factor": "MultiplierFactorNumeric|CalculationPercent",
    "category": "TaxCategory|CategoryTradeTax|AppliedTradeTax",
    "rate": "Percent|RateApplicablePercent",
    "code": "ID|CategoryCode",
}


def too_large(text: str) -> str | None:
    for what, pattern, most in _LIMITS:
        if next(islice(pattern.finditer(text), most, None), None):
            return f"the answer holds more than {most:,} XML {what}"
    return None


def from_xml(draft: Draft) -> Iterator[Invoice]:
    start, plain = 0, b""
    while match := _ROOT.search(draft.text, start):
        try:
            # With one byte to a character, the parser's offsets are the draft's.
            plain = plain or re.sub(r"[^\0-\x7f]", "_", draft.text).encode()
            root = read_element(plain, match.start())
        except NotXml as error:
            if not re.match(r"[^<]*<[\w:!]", draft.text[match.end() : match.end() + 5000]) or _quoted(match):
                start = match.end()
                continue
            at = min(error.at, len(draft.text) - 1)
            message = f"the XML is not well formed: {error}"
            yield Invoice("XML", faults=[Finding(message, code="invalid-xml", span=(at, at + 1))])
            return
        yield _Reader(draft, root).invoice
        start = max(root.end, match.end())


def _quoted(match: re.Match[str]) -> bool:
    """Prose may name the element: `<Invoice>`."""
    return match.string.startswith("`", match.end())


class _Reader:
    def __init__(self, draft: Draft, root: Element) -> None:
        self._draft, self._root = draft, root
        self._currency = root.text_at(_PATHS["currency"])
        self.invoice = invoice = Invoice(
            "CII" if root.tag == "CrossIndustryInvoice" else "UBL", (root.start, root.end), exact=True
        )
        # A group's heading and a line for information repeat amounts that other lines give.
        lines = [
            e
            for e in root.all(_PATHS["lines"])
            if e.text_at(_PATHS["status"]) not in ("GROUP", "INFORMATION")
        ]
        invoice.lines = [self._line(e, f"item {number}") for number, e in enumerate(lines, 1)]
        adjustments = self._adjustments(root, "adjustments") + self._adjustments(root, "freight")
        taxes = [self._tax(e) for e in root.all(_PATHS["taxes"])]
        invoice.steps = [
            *self._steps("subtotal"),
            *self._summed("allowance", -1, adjustments),
            *self._summed("charge", 1, adjustments),
            *self._steps("net"),
            Step("tax", self._tax_total(), parts=taxes),
            *self._steps("total"),
            *self._steps("payment", -1),
            *self._steps("rounding"),
            *self._third_party_payments(),
            *self._steps("due"),
        ]
        invoice.currencies = frozenset(filter(None, [self._currency]))
        if root.text_at(_PATHS["profile"]).lower().endswith(":minimum"):
            self._allow_for_a_prepayment()

    def _allow_for_a_prepayment(self) -> None:
        """Factur-X MINIMUM has no place for one, so what is due may rightly be less than the total."""
        before, last = [None, *self.invoice.steps][-2:]
        if not (before and last and before.amount and last.amount and before.kind == "total"):
            return
        if last.kind == "due" and 0 <= last.amount.value < before.amount.value:
            self.invoice.steps.pop()
            message = "less than the total is due, and the MINIMUM profile cannot show a prepayment"
            self.invoice.unchecked.append(Finding(message, span=last.amount.span))

    def _line(self, element: Element, name: str) -> Line:
        def number(thing: str) -> Stated | None:
            return self._one(element, thing, name)

        line = Line(name, number("quantity"), number("price"), number("per"), amount=number("line amount"))
        line.parts = [self._line(e, f"{name}.{n}") for n, e in enumerate(element.all(_PATHS["parts"]), 1)]
        if line.parts and not line.quantity:
            line.price = None
        line.steps = self._adjustments(element, "line adjustments")
        line.price_steps = self._adjustments(element, "price adjustments")
        per, list_per = line.per, number("list per")
        if line.price_steps and not (per and list_per and per.value != list_per.value):
            line.list_price = number("list price")
        line.tax_rate, line.category = self._category(next(element.all(_PATHS["line tax"]), None), name)
        if not (line.amount or line.price or line.parts):
            self._fault(element, f"{name} has neither an amount nor a price")
        return line

    def _adjustments(self, element: Element, thing: str) -> list[Step]:
        return [step for e in element.all(_PATHS[thing]) if (step := self._adjustment(e))]

    def _adjustment(self, element: Element) -> Step | None:
        flag = element.text_at(_PATHS["is charge"]).lower()
        charge = flag in ("true", "1") or element.tag == "SpecifiedLogisticsServiceCharge"
        step = Step("charge" if charge else "allowance", self._one(element, "amount"), 1 if charge else -1)
        step.base = self._one(element, "base")
        # EN 16931 gives the factor in percent, and plain UBL as a fraction.
        step.rate = step.base and self._one(element, "factor")
        step.maybe_rate = step.rate is not None
        step.tax_rate, step.category = self._category(next(element.all(_PATHS["category"]), None))
        if not step.amount:
            self._fault(element, f"{element.tag} has no amount")
        return step if step.amount else None

    def _tax(self, element: Element) -> Step:
        rate, category = self._category(next(element.all(_PATHS["category"]), element))
        amount, base = self._one(element, "amount"), self._one(element, "base")
        return Step("tax", amount, rate=rate or self._one(element, "rate"), base=base, category=category)

    def _category(self, element: Element | None, of: str = "") -> tuple[Stated | None, str]:
        return (self._one(element, "rate", of), element.text_at(_PATHS["code"])) if element else (None, "")

    def _tax_total(self) -> Stated | None:
        """The tax may be given again in the seller's own currency, at a rate that the invoice omits."""
        other = self._root.text_at(_PATHS["tax currency"])
        found = list(self._root.all(_PATHS["tax"]))
        own = [e for e in found if other == self._currency or e.attributes.get("currencyID") != other]
        return self._only(own, "")

    def _third_party_payments(self) -> list[Step]:
        """In plain UBL the same element only itemises the prepaid amount."""
        if "extension:xrechnung" not in self._root.text_at("CustomizationID"):
            return []
        return [
            Step("payment", paid) for e in self._root.all(_PATHS["third party"]) if (paid := self._number(e))
        ]

    def _steps(self, kind: Kind, sign: int = 1) -> list[Step]:
        return [Step(kind, amount, sign)] if (amount := self._one(self._root, kind)) else []

    def _summed(self, kind: Kind, sign: int, adjustments: list[Step]) -> list[Step]:
        amount, parts = self._one(self._root, kind), [step for step in adjustments if step.kind == kind]
        return [Step(kind, amount, sign, parts=parts)] if amount or parts else []

    def _one(self, element: Element, thing: str, of: str = "") -> Stated | None:
        return self._only(list(element.all(_PATHS[thing])), of)

    def _only(self, found: list[Element], of: str) -> Stated | None:
        if len(found) > 1:
            self._fault(found[1], f"{found[1].tag} is given twice")
        return self._number(found[0], of) if found else None

    def _number(self, element: Element, of: str = "") -> Stated | None:
        name, text = f"{element.tag} of {of}" if of else element.tag, element.text
        if not _DECIMAL.fullmatch(text):
            self._fault(element, f"{name} is {text[:40]!r}, which is not a decimal number such as 1234.50")
            return None
        if currency := element.attributes.get("currencyID"):
            self._currency = self._currency or currency
            if currency != self._currency:
                self._fault(
                    element, f"{name} is in {currency[:9]}, but the invoice is in {self._currency[:9]}"
                )
        at = self._draft.text.rfind(text, element.start, element.end)
        span = (at, at + len(text)) if at >= 0 else (element.start, element.end)
        stated = Stated(name, Decimal(text), span, element.path, respell="{:f}".format if at >= 0 else None)
        if element.tag.endswith("Amount"):
            self.invoice.stated.append(stated)
        return stated

    def _fault(self, element: Element, problem: str) -> None:
        span = (element.start, max(element.start, element.end))
        self.invoice.faults.append(Finding(problem, code="unreadable", span=span, path=element.path))
