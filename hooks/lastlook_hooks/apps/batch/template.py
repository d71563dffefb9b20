"""A writer that needs no model: it fills in a text file. Its drafts are checked like any other's."""

from collections.abc import Callable, Collection, Mapping
from datetime import date
from decimal import Decimal
from pathlib import Path
from string import Template
from typing import Any

from babel.dates import format_date
from babel.numbers import format_currency

from lastlook import BadInput
from lastlook._errors import suggest
from lastlook._files import read_text
from lastlook._models import Request
from lastlook_hooks.apps.batch.settings import OWN_FACTS


def read_template(path: Path, shared_facts: Collection[str]) -> str:
    template = Template(read_text(path))
    if not template.is_valid():
        raise BadInput(f"{path}: a $ must begin a name, such as $customer; write a dollar sign as $$")
    known = [*OWN_FACTS, *shared_facts]
    for name in template.get_identifiers():
        if name not in known:
            raise BadInput(f"{path}: there is no fact '{name}'; {suggest(name, known)}")
    return template.template


def template_writer(text: str) -> Callable[[Request], str]:
    def write(request: Request) -> str:
        facts = request.facts
        lines = "\n".join(_line(invoice, facts["currency"]) for invoice in facts["invoices"])
        values = {"contact": facts["customer"], **facts, "invoices": lines}
        values["amount"] = _money(facts["amount"], facts["currency"])
        return Template(text).safe_substitute({name: _shown(value) for name, value in values.items()})

    return write


def _line(invoice: Mapping[str, Any], currency: str) -> str:
    if invoice["open"] < 0:
        return f"- Credit {invoice.get('number', 'on account')}: {_money(invoice['open'], currency)}"
    due = f", due {_shown(invoice['due_date'])}" if "due_date" in invoice else ""
    return f"- Invoice {invoice['number']}{due}: {_money(invoice['open'], currency)} outstanding"


def _money(amount: Decimal, currency: str) -> str:
    return format_currency(amount, currency, locale="en", decimal_quantization=False)


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    return format_date(value, "long", "en_GB") if isinstance(value, date) else str(value)
