"""A statement as its terms: its figures, and its words that matter, each in one spelling."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from lastlook_verifiers.reading import Document, Figure, Span, Token, WrittenDate, words

_ENDING = re.compile(r"(?<=\w{3})(?:(?<![su])s|ed|ing|e?(?<=e)s?)\Z")
_DIGITS = re.compile(r"\d+(?:[-.:/]\d+)*")


class Term(NamedTuple):
    key: str
    """The same for two spellings of one thing."""
    span: Span
    kind: str = "word"
    """Or "joint", "pronoun", "qualifier", "doubt" or "link"; or, for a value, what sort of value it is."""
    figure: Figure | None = None
    date: WrittenDate | None = None

    @property
    def is_value(self) -> bool:
        return self.key[0] == "#"


def keys(terms: Sequence[Term]) -> tuple[str, ...]:
    return tuple(term.key for term in terms)


def terms_of(doc: Document, tokens: Sequence[Token], language: str) -> list[Term]:
    cues = {cue.start: cue for cue in words("sources", language).find(tokens)}
    same = {cue.start: cue for cue in words("sources_same", language).find(tokens)}
    terms: list[Term] = []
    at, done, subject_ends = 0, 0, 0
    while at < len(tokens):
        token, cue, synonym = tokens[at], cues.get(at), same.get(at)
        kinds, end = (cue.kinds, cue.end) if cue else (frozenset[str](), at + 1)
        if synonym and synonym.end >= end:
            kinds, end = kinds if synonym.end == end else frozenset(), synonym.end
            terms.append(Term(min(synonym.kinds), synonym.span, _kind(kinds)))
        elif token.span[0] < done:
            pass
        elif value := _value(doc, tokens, at, "ordinal" in kinds):
            terms.append(value)
            done = value.span[1]
        elif token.kind == "mark" and not kinds:
            terms += _mark(tokens, at)
        elif "light" not in kinds:
            terms.append(_word(doc, tokens[at:end], _kind(kinds), bool(terms) and terms[-1].is_value))
        if "modal" in kinds:
            subject_ends = subject_ends or len(terms) - 1
        if at and token.text.endswith("ed") and terms and _is_passive(tokens[at - 1], language):
            # "Goods may be returned" is "may return goods", and "Smith is paid" is not "Smith pays".
            cut = subject_ends or len(terms) - 1
            terms = terms[cut:] + terms[:cut]
        at = end
    if len(terms) > 2 and terms[0].kind in ("date", "year"):  # "In 2025, sales rose"
        terms.append(terms.pop(0))
    return terms


def _kind(kinds: frozenset[str]) -> str:
    return next((kind for kind in ("joint", "pronoun", "qualifier", "doubt") if kind in kinds), "word")


def _is_passive(before: Token, language: str) -> bool:
    return before.text in words("sources_voice", language).phrases("be")


def _word(doc: Document, tokens: Sequence[Token], kind: str, may_be_unit: bool) -> Term:
    span, text = (tokens[0].span[0], tokens[-1].span[1]), " ".join(token.text for token in tokens)
    if tokens[0].kind == "link":
        return Term(address(text), span, "link")
    if may_be_unit and len(text) < 3:  # Mb is not MB
        return Term(doc.text[slice(*span)], span, kind)
    return Term(_stem(text), span, kind)


@lru_cache(maxsize=10_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", word) if len(word) < 30 else word


def _mark(tokens: Sequence[Token], at: int) -> Iterator[Term]:
    token = tokens[at]
    if token.text in "%?" or (unicodedata.category(token.text[0])[0] == "S" and token.text not in "|`"):
        yield Term(token.text, token.span, "qualifier" if token.text == "?" else "word")
    elif token.text in "-–" and 0 < at < len(tokens) - 1 and tokens[at - 1].figure and tokens[at + 1].figure:
        yield Term("to", token.span)


def _value(doc: Document, tokens: Sequence[Token], at: int, is_ordinal: bool) -> Term | None:
    token = tokens[at]
    if figure := token.figure:
        kind = "year" if re.fullmatch(r"1[5-9]\d\d|20\d\d", figure.text) else figure.kind
        amounts = [str(reading.normalize()) for reading in figure.readings]
        return Term(f"#{figure.kind} {amounts} {sorted(figure.currencies)}", token.span, kind, figure)
    if token.date:
        return Term(f"#date {token.date.readings or token.text}", token.span, "date", date=token.date)
    if token.kind == "digits" and (code := _DIGITS.match(doc.text, token.span[0])):  # 2.4.1, 9:30
        return Term(f"#{code[0]}", code.span(), re.sub(r"\d+", "0", code[0]))
    if is_ordinal and (spelt := _numerals().match(doc.text, token.span[1])):
        return Term(f"#{spelt[0]}", (token.span[0], spelt.end()), "ordinal")
    return None


@cache
def _numerals() -> re.Pattern[str]:
    return re.compile(words("sources_voice").pattern("numerals") + "+")


def address(link: str) -> str:
    """A link or a source's name, in the one spelling that is compared."""
    return re.sub(r"\A(?:https?://|mailto:)?(?:www\.)?", "", link.lower()).partition("#")[0].rstrip("/")


def pieces(terms: list[Term]) -> list[list[Term]]:
    """Cut at each "and" that has a value on both sides."""
    values = [at for at, term in enumerate(terms) if term.is_value]
    cuts = [-1]
    for before, after in pairwise(values):
        cuts += [at for at in range(before, after) if terms[at].kind == "joint"][:1]
    return [terms[start + 1 : end] for start, end in pairwise([*cuts, len(terms)])]
