"""The rows below a table's lines, and the lines of text that do the same job."""

import re
from collections.abc import Sequence

from lastlook import Finding
from lastlook_verifiers.invoice._informal import STEPS, stated
from lastlook_verifiers.invoice._model import TOTALS, Invoice, Stated, Step
from lastlook_verifiers.invoice._names import Names, says
from lastlook_verifiers.reading import Cell, Document, Figure, Span

_FIGURE_WITH_UNIT = re.compile(r"\W*(?:[^\W\d]{1,3}\W*)?\d[\d\W]*+(?:[^\W\d]++\W*+){0,2}")
_ASIDE = re.compile(r"[(（][^()（）]*[^\W\d]{2}[^()（）]*[)）][\s.]*\Z")
_LONGEST_LINE = 400


class Totals:
    """Adds steps to an invoice."""

    def __init__(self, document: Document, invoice: Invoice, names: Names) -> None:
        self._document, self._invoice, self._names = document, invoice, names
        self._tax_rate: Stated | None = None

    def is_complete(self) -> bool:
        kinds = [step.kind for step in self._invoice.steps]
        return bool(self._invoice.lines) and bool({"total", "due"} & set(kinds))

    def figures(self, span: Span) -> list[Figure]:
        return [figure for figure in self._document.figures_in(span) if not figure.in_words]

    def text_line(self, span: Span) -> bool:
        """Reads a line such as "Total due: $120.00". True if it is one."""
        (start, end), text = span, self._document.text
        if end - start > _LONGEST_LINE or not (every := self.figures(span)):
            return False
        end = aside.start() if (aside := _ASIDE.search(text, start, end)) else end
        amounts = [figure for figure in every if figure.kind != "percent" and figure.span[0] < end]
        if not amounts:
            return self._rate_alone(text[start:end], every)
        last = amounts[-1]
        after = re.findall(r"\w+", text[last.span[1] : end])
        if not all(re.fullmatch("[A-Z]{3}", word) or says(word, "only") for word in after):
            return False
        label = " ".join(re.sub(r":.*=.*", "", text[start : last.span[0]]).split())
        role = self._names.in_the_totals(label) or ""
        is_amount = is_money(last) or _is_plainly_an_amount(label, role)
        if role not in STEPS or len(label.split()) > 8 or not is_amount:
            return False
        if self.is_complete() and (says(label, "please") or (says(label, "condition") and ":" not in label)):
            return False
        beside = [figure for figure in every[: every.index(last)] if figure.text in label]
        self.add(label, role, stated(self._invoice, quoted(label), last), beside)
        return True

    def row(self, row: Sequence[Cell], guess: bool) -> bool:
        """Reads a label and the amount after it. With `guess`, an unknown label is a charge."""
        filled = [cell for cell in row if cell.text]
        if len(filled) < 2:
            return bool(filled) and self.text_line(filled[0].span)
        last = filled[-1]
        label = " ".join(cell.text for cell in filled[:-1])
        role = self._names.in_the_totals(label) or ""
        every = [figure for cell in filled for figure in self.figures(cell.span)]
        figures = [figure for figure in self.figures(last.span) if figure.kind != "percent"]
        money = any(map(is_money, figures))
        if role == "ignore" or (says(label, "idle") and not money):
            return False
        if not figures and self._rate_alone(f"{label} {last.text}", every):
            return True
        if len(figures) != 1 or (is_label(last) and not money):
            if role in ("subtotal", "total", "tax") and not is_nothing(last):
                message = f"{quoted(label)} is {last.text[:40]!r}, which cannot be read as a number"
                self._invoice.doubts.append(Finding(message, span=last.span))
            return False
        if role not in STEPS and not (guess and (money or not self.is_complete())):
            return False
        amount = stated(self._invoice, quoted(label), figures[0])
        if role not in STEPS or says(label, "conditional"):
            self._invoice.guessed.append(amount)
        beside = [figure for figure in every if figure is not figures[0]]
        self.add(label, role if role in STEPS else "charge", amount, beside)
        return True

    def add(self, label: str, role: str, amount: Stated, beside: Sequence[Figure] = ()) -> None:
        """`beside` are the row's other figures: the 8% and the $450.00 of "Tax (8% of $450.00)"."""
        kind, sign = STEPS[role]
        rate = _rate(beside, amount.name) or (self._tax_rate if kind == "tax" else None)
        step = Step(kind, amount, sign, rate)
        if kind not in TOTALS:
            step.parts = [] if says(label, "total") else None
            step.included = kind == "tax" and says(label, "included")
            bases = [
                figure for figure in beside if figure.kind != "percent" and is_money(figure) and figure.value
            ]
            if rate and len(bases) == 1 and abs(bases[0].readings[0]) != abs(amount.value):
                step.base = Stated(f"the base of {amount.name}", bases[0].readings[0], bases[0].number_span)
            elif kind != "tax" and says(label, "on_a_part"):
                step.rate = None  # "10% on labour" is of a part that we cannot tell
        self._invoice.stated += filter(None, [amount, step.base])
        self._invoice.steps.append(step)

    def _rate_alone(self, text: str, figures: Sequence[Figure]) -> bool:
        """A row "Tax rate: 8%", for the tax in a later row."""
        if self._names.in_the_totals(text) not in ("tax", "tax_rate"):
            return False
        self._tax_rate = _rate(figures, "the tax")
        return self._tax_rate is not None


def _rate(figures: Sequence[Figure], of: str) -> Stated | None:
    rates = {min(map(abs, f.readings)): f.number_span for f in figures if f.kind == "percent"}
    return Stated(f"the rate of {of}", *rates.popitem()) if len(rates) == 1 else None


def is_nothing(cell: Cell) -> bool:
    return not cell.text.strip("-–— ") or says(cell.text, "just_nothing")


def is_money(figure: Figure) -> bool:
    return figure.kind == "money" or figure.step < 1


def is_label(cell: Cell) -> bool:
    """Words, as against a figure with its unit: "12 hrs", "EUR 5.00", "$90/hour"."""
    text = cell.text[:80]
    if "%" in text and re.search(r"[^\W\d]{2}", text):
        return True
    return any(map(str.isalpha, text)) and not _FIGURE_WITH_UNIT.fullmatch(text)


def quoted(label: str) -> str:
    return f'"{label.strip(" :：=*-–")[:50]}"'


def _is_plainly_an_amount(label: str, role: str) -> bool:
    """ "Total: 900" is, and "Due: 15 January 2027" is not."""
    return not says(label, "idle") and (role not in ("due", "paid") or says(label, "value"))
