"""A writer that needs no model: it fills in the user's text, or the letter of the customer's language."""

import re
from collections.abc import Collection, Iterator, Mapping
from datetime import date
from decimal import Decimal
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from babel.dates import format_date
from babel.numbers import format_currency

from lastlook import BadInput
from lastlook.host import read_text, suggest
from lastlook_hooks.apps.batch.settings import OWN_FACTS
from lastlook_verifiers.figures import read, words

READY = ("subject", "invoices", "pay", "already_paid")
_TAG = re.compile(r"[a-z]{2}(?:-[A-Z]{2})?")
Span = tuple[int, int]


class Filled(NamedTuple):
    text: str
    trusted: list[Span]
    """The user's own words: all but the amount and the ready sentences."""

    def trusted_in(self, edited: str) -> list[Span]:
        """The same words in a corrected text, on the lines that were left as they are."""
        places = dict(_lines(self.text))
        spans = []
        for line, start in _lines(edited):
            if (old := places.get(line)) is not None:
                cut = ((max(a, old), min(b, old + len(line))) for a, b in self.trusted)
                spans += [(a + start - old, b + start - old) for a, b in cut if a < b]
        return spans


class Templates:
    """`reminder.txt`, with such translations as `reminder.de.txt`. With no path, the built-in letters."""

    def __init__(self, path: Path | None, shared_facts: Collection[str]) -> None:
        self.path, self.texts = path, {}
        self._details = [name for name in shared_facts if not name.startswith("sender_")]
        if path:
            known = [*OWN_FACTS, *READY, "details", "today", "language", *shared_facts]
            self.texts[""] = _read(path, known)
            for other in sorted(path.parent.iterdir()):
                tag = other.name.removeprefix(f"{path.stem}.").removesuffix(path.suffix)
                if _TAG.fullmatch(tag) and other.name == f"{path.stem}.{tag}{path.suffix}":
                    self.texts[tag] = _read(other, known)
        self.language = read(_words(self.texts[""])).language if path else "en"
        """That of the template itself."""

    def text(self, language: str) -> str | None:
        """The template that is in this language."""
        code = language.partition("-")[0]
        if not self.path:
            return words("ledger_letter", code).data.get("reminder", {}).get("text")  # type: ignore[no-any-return]
        own = self.texts[""] if code == self.language else None
        return self.texts.get(language) or self.texts.get(code) or own

    def fill(self, language: str, facts: Mapping[str, Any], ready: Mapping[str, str]) -> Filled:
        template = self.text(language) or self.text(self.language) or ""
        locale = facts["language"].replace("-", "_")
        own = {name: _shown(value, locale) for name, value in {"contact": facts["customer"], **facts}.items()}
        del own["invoices"], own["amount"]
        details = (ready.get(f"{name}_line") or f"{_label(name)}: {own[name]}" for name in self._details)
        own.setdefault("details", "\n".join(details))
        written = {**ready, "amount": _money(facts["amount"], facts.get("currency", ""), locale)}
        for name in () if self.path else ("details", "sender_name"):  # a line may have nothing to say
            template = template if own.get(name) else template.replace(f"${name}\n", "")
        text = ""
        trusted: list[Span] = []
        for piece, is_own in _pieces(template, own, written):
            if is_own and piece:
                start = trusted.pop()[0] if trusted and trusted[-1][1] == len(text) else len(text)
                trusted.append((start, len(text) + len(piece)))
            text += piece
        return Filled(text, trusted)


def _pieces(template: str, own: Mapping[str, str], written: Mapping[str, str]) -> Iterator[tuple[str, bool]]:
    done = 0
    for match in Template.pattern.finditer(template):
        yield template[done : match.start()], True
        name, done = match["named"] or match["braced"], match.end()
        if name and name not in own and name not in written:
            raise ValueError(f"the template has ${name}, and this customer has no such fact")
        yield ("$", True) if not name else (own[name], True) if name in own else (written[name], False)
    yield template[done:], True


def _read(path: Path, known: list[str]) -> str:
    template = Template(read_text(path).replace("\r\n", "\n"))
    if not template.is_valid():
        raise BadInput(f"{path}: a $ must begin a name, such as $customer; write a dollar sign as $$")
    for name in template.get_identifiers():
        if name not in known:
            raise BadInput(f"{path}: there is no fact '{name}'; {suggest(name, known)}")
    return template.template


def _words(template: str) -> str:
    return Template.pattern.sub("", template)


def _lines(text: str) -> Iterator[tuple[str, int]]:
    return ((line[0], line.start()) for line in re.finditer(r"[^\r\n]+", text))


def _label(name: str) -> str:
    return name.upper() if name in ("iban", "bic", "swift") else name.replace("_", " ").capitalize()


def _money(amount: Decimal, currency: str, locale: str) -> str:
    return format_currency(amount, currency, locale=locale, decimal_quantization=False).strip()


def _shown(value: object, locale: str) -> str:
    if isinstance(value, list):
        return ", ".join(_shown(one, locale) for one in value)
    if isinstance(value, date):
        return format_date(value, "long", locale)
    return str(value)
