"""Secrets and card numbers: finding them, and marking them so that they are neither stored nor printed."""

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lastlook import Draft, Finding
from lastlook_verifiers.email._facts import Facts
from lastlook_verifiers.email._review import Review
from lastlook_verifiers.reading import Span
from lastlook_verifiers.reading.characters import fold
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import listed

_CARD = "a full card number"
_VALUE = r"[\"'“「]?(?P<secret>[!#-&(-;=?-~]{%d,}+)"
_IS = r"[\"']?(?: (?:for|to) [\w ]{1,30}?)? ?(?:[:=]|<secrets.is>(?![a-z]) ?:?)\s{0,3}"
_SECRETS = {
    "a private key": r"(?s:-----BEGIN [A-Z ]{0,30}PRIVATE KEY.*?(?:-----END [A-Z ]{0,40}-----|\Z))",
    "an API key": r"""(?x)(?<![A-Za-z0-9_-])(?:
        sk-(?=[\w-]{0,200}[A-Z0-9])[\w-]{16,} | [sr]k_(?:live|test)_\w{8,} | whsec_\w{16,}
        | (?:AKIA|ASIA)[A-Z0-9]{16} | gh[pousr]_\w{20,} | github_pat_\w{20,} | glpat-[\w-]{16,}
        | xox[abeprs]-[\w-]{10,} | AIza[\w-]{30,} | SG\.[\w-]{16,}+\.[\w-]{16,}
        | (?:hf|npm|shpat|gsk)_[A-Za-z0-9]{30,} | pypi-[\w-]{40,})""",
    "a signed token": r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+",
    "a bearer token": r"\b[Bb]earer (?P<secret>(?=[\w.~+/-]{0,60}\d)[\w.~+/=-]{16,})",
    "a password in a link": r"://[^\s:/@]{0,100}:(?P<secret>[^\s/@]{1,200})@",
    "a password": rf"(?i)(?<![a-z])<secrets.password>(?:{_IS}| (?=[a-z]{{1,30}}\d)){_VALUE % 4}",
    "a key or token": rf"(?i)(?<![a-z?&])<secrets.key>{_IS}(?=[^\s\d]{{0,60}}\d){_VALUE % 12}",
    "a card's security code or PIN": rf"\b(?:CV[VC]2?|PIN)(?: code)?(?:{_IS}| )(?P<secret>\d{{3,6}})\b",
}
_PATTERNS = {what: regex(pattern) for what, pattern in _SECRETS.items()}
# "Your password is unchanged", "Password: see our letter", "Password: ********"
_NO_PASSWORD = regex(r"[(\[]?(?:[A-Z]?[a-z]+(?:-[a-z]+)*|[*xX]+|https?://\S+)[.,;:!?)\]]*")
_ALONE = regex(r"[:=] ?[A-Za-z]{6,} *(?:\r?\n|\Z)")
_DIGIT_GROUPS = regex(r"(?<![0-9A-Za-z+])(?<!\d[.,])\d{3,}+(?>(?:(?:[ .–-]| - |  |\r?\n)\d{2,}+)*)")
_CARD_LAYOUT = regex(
    r"\d{13,19}|\d{4}(?:\D+\d{4}){2}\D+\d{3,4}(?:\D+\d{3})?|\d{4}\D+\d{6}\D+\d{4,5}|\d{8} \d{8}"
)
_ISSUER = regex(
    r"4\d{12}(?:\d{3}){0,2}|(?:5[0-8]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}|(?:35|6\d)\d{14,17}"
)
_CARD_WORD = regex(r"(?i)<secrets.card>\D{0,25}\Z")
_IBAN_START = regex(r"\b[A-Za-z]{2}\d\d[ -](?:[A-Z]{4}[ -])?\Z")
_IMAGE = regex(r";base64,[\w+/=]+")
_MOST = 200


class Secrets:
    def __init__(self, draft: Draft, facts: Facts) -> None:
        self._draft = draft
        self._own = {fact.text for fact in facts.of("secret") if len(fact.text) >= 6}
        self._links = " ".join(fact.text for fact in facts.of("link"))
        # One number in ten passes the card checksum: a tracking number, a Chinese bank account.
        numbers = (fact for fact in facts.of("account", "reference") if "card" not in fact.named)
        self._not_cards = {re.sub(r"\D", "", fact.text) for fact in numbers}
        self._found: dict[str, list[Finding]] = {}

    def find(self, review: Review | None) -> list[Finding]:
        """With no review, the draft could not be decoded. No other check reads a secret."""
        mail, text = None, self._draft.text
        if review:
            document, mail = review.document, review.document.mail
            for what, span in self._find(review.text):
                review.take(span)
                self._add(what, document.seen[slice(*span)], document.where(span), document.in_draft(span))
        # Comments, attributes and attachments are sent too.
        sources = (
            [part.text for part in mail.bodies] + [file.text for file in mail.attachments] if mail else [text]
        )
        for source in sources:
            for what, span in self._find(_IMAGE.sub(lambda data: " " * len(data[0]), fold(source))):
                place = "an attachment or the markup" if mail else f"line {self._draft.line_at(span[0])}"
                self._add(what, source[slice(*span)], place, None if mail else span)
        return [finding for findings in self._found.values() for finding in findings]

    def hide(self, value: Any) -> Any:
        """A finding's text without them, nor any other that it may have taken from the facts."""
        if isinstance(value, str):
            for secret in [*self._found, *(value[start:end] for _, (start, end) in self._find(value))]:
                value = value.replace(secret, "****")
        return value

    def _add(self, what: str, secret: str, place: str, span: Span | None) -> None:
        if secret in self._found or len(self._found) >= _MOST:
            return
        text, remedy = self._draft.text, "give its last four digits at most" if what == _CARD else "remove it"
        is_plain = span is not None and text[slice(*span)] == secret
        finding = Finding(
            f"{place} holds {what}; {remedy}",
            code="card-number" if what == _CARD else "secret",
            found=None if is_plain else secret,  # what another verifier may quote
            secret=True,
        )
        spans = [span] if span else []
        spans += _encoded(secret, text) if "encoding:" in text[:50_000].lower() else ()
        self._found[secret] = [replace(finding, span=one) for one in sorted(set(spans))[:10]] or [finding]

    def _find(self, text: str) -> Iterator[tuple[str, Span]]:
        for what, pattern in _PATTERNS.items():
            for match in pattern.finditer(text):
                start, end = match.span("secret" if "secret" in pattern.groupindex else 0)
                value = text[start:end].rstrip(".,;")
                if value not in self._links and not (what == "a password" and _is_prose(text, start, end)):
                    yield what, (start, start + len(value))
        for secret in self._own:
            yield from (
                ("a secret from the facts", one.span()) for one in re.finditer(re.escape(secret), text)
            )
        for run in _DIGIT_GROUPS.finditer(text):
            if len(run[0]) >= 13 and not _IBAN_START.search(text, max(0, run.start() - 12), run.start()):
                yield from ((_CARD, span) for span in self._cards(text, run))

    def _cards(self, text: str, run: re.Match[str]) -> Iterator[Span]:
        from stdnum import luhn

        groups = list(re.compile(r"\d+").finditer(text, *run.span()))
        if "".join(group[0] for group in groups) in self._not_cards:
            return
        named = _CARD_WORD.search(text, max(0, run.start() - 40), run.start())
        for index, first in enumerate(groups):
            for last in reversed(groups[index : index + 5]):
                written = text[first.start() : last.end()]
                if len(written) > 32 or not _CARD_LAYOUT.fullmatch(written):
                    continue
                digits = "".join(str(int(sign)) for sign in written if sign.isdecimal())
                is_card = (named and len(digits) >= 15) or (
                    _ISSUER.fullmatch(digits) and luhn.is_valid(digits)
                )
                if is_card and digits not in self._not_cards and digits not in self._links:
                    yield first.start(), last.end()
                    break


def _is_prose(text: str, start: int, end: int) -> bool:
    value = text[start:end]
    is_labelled = _ALONE.search(text, max(0, start - 2), end + 2) and value.lower() not in listed(
        "secrets.state"
    )
    return bool(_NO_PASSWORD.fullmatch(value)) and not (text[start - 1] in "\"'“「" or is_labelled)


def _encoded(secret: str, draft: str) -> list[Span]:
    """Where it stands in base64 or quoted-printable, but for a character or two at either end."""
    data = secret.encode(errors="replace")[:4_000]
    shifted = (data[skip:][: (len(data) - skip) // 3 * 3] for skip in range(3))
    spellings = [secret[:4_000], *(b64encode(one).decode() for one in shifted if one)]
    pattern = "|".join(r"(?:=?\r?\n)?".join(map(re.escape, one)) for one in spellings)
    return [match.span() for match in re.finditer(pattern, draft)]
