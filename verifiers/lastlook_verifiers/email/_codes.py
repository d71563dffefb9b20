"""References, bank details and phone numbers: each must be one of the facts', however it is spaced."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, islice

from lastlook_verifiers.email._facts import Fact, listed
from lastlook_verifiers.email._review import Review
from lastlook_verifiers.reading import Span
from lastlook_verifiers.reading.characters import fold
from lastlook_verifiers.reading.lazy import regex

_SERIES = ("invoice", "order", "ticket", "contract", "customer_number", "tracking")
_CALLED = (*_SERIES, "reference", "account", "bic", "phone", "ending")
_MASKS = ("**", "••", "xx")
_MOST_ROWS = 20
"""A reference that more rows share names none of them."""

_CHUNK = regex(r"[A-Za-z0-9À-ɏ]+")
_JOINT = regex(r" ?[-–/_#]? ?|\n")
_GOES_ON = regex(r"[-–_][A-Z0-9]|[/.,]\d|(?<=\d{4}) \d{2,4}\b(?![.,]\d| \w)")
_CAME_BEFORE = regex(r"\d[-–_.,]")
_IBAN = regex(
    r"(?<![A-Za-z0-9])(?:[A-Z]{2} ?\d\d(?:[ \n-]?[A-Z0-9]){10,32}"
    r"|[a-z]{2}\d\d(?:[a-z0-9]{11,30}|(?: \d{2,4}){3,8}))"
)
_DIGITS = regex(r"(?<![A-Za-z0-9/-])(?<!\d[.,])[+(]{0,2}\d(?:[ ()./-]{0,3}\d){5,30}(?![A-Za-z0-9]|,\d)")
_OTHER = regex(
    r"(?<![A-Za-z0-9])(?:[A-Z]{6}[A-Z0-9]{2}(?:[A-Z0-9]{3})?(?![A-Za-z0-9])"
    r"|(?:[A-Z]{2,4} (?=\d{3}))?(?=[A-Za-z–/_-]{0,30}\d)[A-Za-z0-9]++(?:[-–/_][A-Za-z0-9]++)*+)"
)


def squeeze(text: str) -> str:
    return "".join(_CHUNK.findall(fold(text))).lower()


def find_codes(review: Review) -> None:
    """Takes the facts' references and accounts where they are given in full, and notes the rows they name."""
    by_key: dict[str, dict[tuple[str, str], Fact]] = defaultdict(dict)
    rows: dict[str, set[str]] = defaultdict(set)
    facts = review.facts.of("reference", "account")
    for fact in facts:
        by_key[squeeze(fact.text)].setdefault((fact.column, fact.text), fact)
        rows[squeeze(fact.text)].update(filter(None, [fact.row]))
    series = _by_series(facts)
    for span, key in _mentions(review, by_key) if facts else ():
        same, label = list(by_key[key].values()), review.label(span, _CALLED)
        called = "" if label.gap else min(label.kinds)
        if key.isdigit() and not called and (len(key) < 3 or _is_amount(review, span)):
            continue
        own = {one for fact in same for one in fact.named.intersection(_SERIES)}
        is_next = not review.is_taken((review.tokens[label.at].span[1], span[0]))
        if is_next and own and called not in own and series.get(called):
            review.doubt(span, f"calls {{}} the {called}, but {listed(same)}, and {listed(series[called])}")
        else:
            review.agree(span, same)
        if 0 < len(rows[key]) <= _MOST_ROWS:
            review.mentions.append((span, frozenset(rows[key])))


def _mentions(review: Review, by_key: dict[str, dict[tuple[str, str], Fact]]) -> Iterator[tuple[Span, str]]:
    beginnings = {key[:n] for key in by_key for n in range(1, len(key) + 1)}
    text, done = review.rest, 0
    chunks = list(_CHUNK.finditer(text))
    for index, first in enumerate(chunks):
        start, key, longest = first.start(), "", None
        if start < done or first[0].lower() not in beginnings:
            continue
        for chunk in chunks[index : index + 20]:
            if (key := key + chunk[0].lower()) not in beginnings:
                break
            written = text[start : chunk.end()]
            if any(_spells(written, fact) for fact in by_key.get(key, {}).values()):
                longest = longest if _GOES_ON.match(text, chunk.end()) else ((start, chunk.end()), key)
        if longest and not _CAME_BEFORE.fullmatch(text, max(0, start - 2), start):
            done = longest[0][1]
            yield longest


def _spells(written: str, fact: Fact) -> bool:
    joints = _CHUNK.split(written)[1:-1]
    if not all(_JOINT.fullmatch(joint) or (joint.strip() and joint in fact.text) for joint in joints):
        return False
    # An account may be grouped anyhow, but A-12-3 is not A-1-23.
    ours, theirs = (set(accumulate(map(len, re.findall(r"\d+", one)))) for one in (written, fact.text))
    return fact.kind == "account" or ours <= theirs or theirs <= ours


def _by_series(facts: list[Fact]) -> dict[str, list[Fact]]:
    series = defaultdict(list)
    for fact in facts:
        for name in fact.named.intersection(_SERIES) if fact.kind == "reference" else ():
            series[name].append(fact)
    return series


def _is_amount(review: Review, span: Span) -> bool:
    """An amount, a percentage, or a number with a fraction or thousands."""
    at = review.at(span[0] + 1) - 1
    figures = (token.figure for token in review.tokens[max(at, 0) : review.at(span[1])] if token.figure)
    return any(
        one.kind != "number" or not one.text.replace(" ", "").strip("+-()").isdigit() for one in figures
    )


def check_other_codes(review: Review) -> None:
    """Whatever else looks like a code. A figure that nothing calls one is for `arithmetic`."""
    others = _Others(review)
    for match in review.search(_IBAN):
        others.iban(match)
    for match in review.search(_DIGITS):
        others.digits(match.span())
    for match in review.search(_OTHER):
        others.code(match.span())


class _Others:
    def __init__(self, review: Review) -> None:
        self._review, facts = review, review.facts
        self._accounts, self._phones = facts.of("account"), facts.of("phone")
        self._references = facts.of("reference")
        self._series = _by_series(self._references)
        self._prose = squeeze(" ".join(fact.text for fact in facts.of("text", "postal")))
        self._numbers = {squeeze(fact.text) for fact in facts.of("number")}
        self._alike: dict[str, list[Fact]] = defaultdict(list)
        self._tails: set[str] = set()
        for fact in self._references:
            self._alike[_shape(fact.text)].append(fact)
            self._tails.update(squeeze(fact.text[run.start() :]) for run in re.finditer(r"\d+", fact.text))

    def iban(self, match: re.Match[str]) -> None:
        from stdnum import iban, numdb

        if not numdb.get("iban").info(match[0][:2].upper())[0][1]:
            return
        ends = [word.end() for word in re.finditer(r"\w+", match[0])]
        valid = [end for end in ends if iban.is_valid(squeeze(match[0][:end]), check_country=False)]
        written = match[0][: valid[-1]] if valid else re.sub(r"(?:[ \n-][A-Z]+)+\Z", "", match[0])
        span = match.start(), match.start() + len(written)
        if valid or (sum(map(str.isdigit, written)) >= 12 and len(squeeze(written)) >= 15):
            self._account(span, "the IBAN {}" if valid else "{}, which is not a valid IBAN", not valid)

    def digits(self, span: Span) -> None:
        review, written = self._review, self._review.written(span)
        label, number = review.label(span, _CALLED), _national(written)
        same = [f for f in self._phones if number.endswith(own := _national(f.text)) or own.endswith(number)]
        if "account" in label.kinds and not label.gap:
            self._account(span, "the bank detail {}")
        elif same and len(number) >= 7:
            review.agree(span, same)
        elif len(number) >= 7 and (written[0] == "+" or ("phone" in label.kinds and label.gap < 4)):
            if _is_amount(review, span) and label.gap:
                return
            near = [fact for fact in self._phones if _is_slip(number[-7:], _national(fact.text)[-7:])]
            self._unknown(span, "phone", "the phone number {}", self._phones, bool(near), number)

    def code(self, span: Span) -> None:
        review, written = self._review, self._review.written(span)
        label, key = self._label(span), squeeze(written)
        if "bic" in label and written[:6].isalpha():
            self._account(span, "the BIC {}")
        elif "ending" in label and key.isdigit():
            codes = review.facts.of("account", "reference", "secret", "number", "phone")
            if any(squeeze(fact.text).endswith(key) for fact in codes):
                review.agree(span, ())
            else:
                review.doubt(span, "gives {} as the end of a number, but none in the facts ends so")
        elif key.isalpha() or _is_amount(review, span) or key in self._tails:
            return  # "invoice 0412" for INV-2026-0412
        elif key not in self._numbers or not label.isdisjoint(self._series):
            self._reference(span, key, min(label, default=""))

    def _label(self, span: Span) -> frozenset[str]:
        label = self._review.label(span, _CALLED)
        is_masked = self._review.text[max(0, span[0] - 4) : span[0]].strip(" -")[-2:].lower() in _MASKS
        return frozenset(["ending"]) if is_masked else frozenset() if label.gap else label.kinds

    def _reference(self, span: Span, key: str, called: str) -> None:
        review, written = self._review, self._review.written(span)
        alike = self._alike.get(_shape(written), [])
        if written.isdigit():
            alike = [fact for fact in islice(alike, 200) if _is_slip(key, squeeze(fact.text))]
        digits, token = sum(map(str.isdigit, key)), review.tokens[review.at(span[0] + 1) - 1]
        if re.fullmatch(r"20\d\d", key) and not alike:
            return
        is_code = digits >= 4 and (not token.figure or (digits >= 7 and "-" in written))
        if alike or is_code or called in self._series or (called and digits >= 3):
            named = self._series.get(called) or alike
            is_certain = bool(alike and (called or not written.isdigit())) and review.is_plain(span)
            self._unknown(span, "reference", "the reference {}", named, is_certain, key)

    def _account(self, span: Span, what: str, is_broken: bool = False) -> None:
        key = squeeze(self._review.written(span))
        # A BIC may leave out its branch, XXX. An IBAN holds the domestic account number and bank code.
        keys = {fact: squeeze(fact.text) for fact in self._accounts[:200]}
        same = [fact for fact, own in keys.items() if own.removesuffix("xxx") == key.removesuffix("xxx")]
        ibans = [own[4:].lstrip("abcdefghijklmnopqrstuvwxyz") for own in keys.values() if len(own) > 14]
        if same or any(own.endswith(key) or own.startswith(key) for own in ibans):
            self._review.agree(span, same)
        else:
            is_certain = is_broken or any(
                len(own) == len(key) or min(len(own), len(key)) > 14 or (own[:6] + key[:6]).isalpha()
                for own in keys.values()
            )
            self._unknown(span, "account", what, self._accounts, is_certain, key)

    def _unknown(
        self, span: Span, code: str, what: str, known: list[Fact], is_certain: bool, key: str
    ) -> None:
        if key in self._prose:
            self._review.agree(span, ())
            return
        says = f"has {what}, but {listed(known)}" if known else f"has {what}, which is not in the facts"
        self._review.report(is_certain, span, code, says, known[0].text if len(known) == 1 else None)


def _national(phone: str) -> str:
    return re.sub(r"\D", "", phone.replace("(0)", "")).lstrip("0")


def _shape(text: str) -> str:
    """What numbers of one series share: the letters in front, or else the layout."""
    prefix = re.match(r"#?([A-Za-z]{2,})[-–/_ ]?\d{2}", text)
    layout = re.sub(r"\d", "0", re.sub("[A-Za-z]", "A", text.lstrip("#")))
    return prefix[1].lower() if prefix else layout if len(layout) >= 4 else text


def _is_slip(written: str, right: str) -> bool:
    """One digit wrong, or two swapped."""
    wrong = [(a, b) for a, b in zip(written, right, strict=False) if a != b]
    return len(wrong) == 1 or (len(wrong) == 2 and wrong[0] == wrong[1][::-1])
