"""The `sources` fact: each passage, and what it states."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

from lastlook import CannotCheck
from lastlook_verifiers.reading import Document, Span, Unreadable, tokenise
from lastlook_verifiers.sources._statements import Statement, statements
from lastlook_verifiers.sources._terms import Term, keys, pieces, terms_of

MAX_CHARACTERS = 500_000
MAX_PASSAGES = 1_000

_QUALIFYING = ("qualifier", "doubt")
_FOOTNOTE = re.compile(r"\[\d{1,3}\]")


@dataclass(eq=False)
class Unit:
    """What a passage asserts: a statement, or a clause of one that can stand alone."""

    passage: "Passage"
    span: Span
    terms: list[Term]
    context: frozenset[str]
    """The words of the passage's name and of its heading, which an answer may add."""
    topic: frozenset[str]
    """Those of a heading that may narrow it, as "Members" does. The answer or the question must have one."""
    before: list["Unit"]
    """The clause before it; or the statement before, and its last clause."""
    is_plain: bool
    """Nothing around it says that it is someone's claim, a condition or out of date."""
    leans: bool
    """Its subject is in the unit before."""
    is_part: bool
    """It is a later clause or an item, and so may have no subject."""

    @cached_property
    def words(self) -> frozenset[str]:
        return self.context | {*keys(self.terms)}

    @property
    def said(self) -> str:
        return self.passage.doc.seen[slice(*self.span)]


class Passage:
    def __init__(self, number: int, name: str, content: str) -> None:
        self.number, self.name, self.content = number, name, content
        self.label = f"[{number}] {name[:80]}".strip()

    @cached_property
    def doc(self) -> Document:
        try:
            return Document(self.content)
        except Unreadable as error:
            raise CannotCheck(f"source {self.number} cannot be read: {error}") from None

    @cached_property
    def wording(self) -> str:
        return wording(_FOOTNOTE.sub("", self.doc.text))

    @cached_property
    def units(self) -> list[Unit]:
        name = Document(re.sub(r"\.\w{2,4}\Z", "", self.name[:200]))
        title = terms_of(name, name.tokens_in((0, len(name.text))), self.doc.language)
        stated = list(statements(self.doc, [mark.span() for mark in _FOOTNOTE.finditer(self.doc.text)]))
        units: list[Unit] = []
        last: list[Unit] = []
        quotes, done = 0, 0
        for at, statement in enumerate(stated):
            quotes += sum(self.doc.text.count(mark, done, statement.span[0]) for mark in '"“”')
            done = statement.span[0]
            around = [*title, *statement.heading]
            context = frozenset(one.key for one in around if one.kind in ("word", "year"))
            topic = frozenset(keys(statement.heading))
            topic = topic if topic.isdisjoint(keys(title)) else frozenset()
            near = [
                term for one in stated[max(0, at - 1) : at + 2] if one is not statement for term in one.terms
            ]
            is_plain = quotes % 2 == 0 and not any(term.kind == "doubt" for term in near)
            is_plain &= not any(term.kind in _QUALIFYING for term in around)
            own: list[Unit] = []
            for terms, leans in _clauses(statement):
                leans |= any(term.kind == "pronoun" for term in terms)
                before = own[-1:] if len(own) > 1 else last
                is_part = len(own) > 1 or statement.sentence.kind != "prose"
                own.append(
                    Unit(self, statement.span, terms, context, topic, before, is_plain, leans, is_part)
                )
            units += own
            last = [own[0], own[-1]]
        return units


def _clauses(statement: Statement) -> Iterator[tuple[list[Term], bool]]:
    """The whole; then its clauses, unless a word in one of them may bear on another."""
    yield statement.terms, False
    first, *rest = pieces(statement.terms)
    if not rest or len(rest) > 8 or "between" in keys(first):
        return
    subject = first[: next(at for at, term in enumerate(first) if term.is_value)]
    is_simple = len(subject) <= 3 and any(term.is_value for term in rest[-1][-3:])
    if is_simple and not any(term.kind in _QUALIFYING for term in statement.terms):
        yield first, False
        for piece in rest:
            yield piece, sum(1 for _ in takewhile(lambda term: not term.is_value, piece)) < len(subject)


class Library:
    """The passages' units, by each word and value in them."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.having = defaultdict[str, list[Unit]](list)
        self.alike = defaultdict[tuple[str, ...], list[Unit]](list)
        """By their words, whatever their values."""
        seen = set()
        for unit in (unit for passage in passages for unit in passage.units):
            if (same := (unit.passage, keys(unit.terms), unit.context, unit.is_plain)) not in seen:
                seen.add(same)
                self.alike[shape(unit.terms)].append(unit)
                for key in dict.fromkeys(keys(unit.terms)):
                    self.having[key].append(unit)


def shape(terms: list[Term]) -> tuple[str, ...]:
    return tuple("#" if term.is_value else term.key for term in terms)


def wording(text: str) -> str:
    """Its letters and digits alone, so that case, spacing and punctuation do not tell two texts apart."""
    return "".join(word for word in tokenise(text.replace("’", "'")) if word.isalnum())


def read_passages(facts: Mapping[str, Any]) -> list[Passage]:
    listed = facts.get("sources")
    if not isinstance(listed, Sequence) or isinstance(listed, str | bytes):
        problem = "is missing" if listed is None else f"is a {type(listed).__name__}"
        raise CannotCheck(f"the fact 'sources' {problem}; give a list of {{content, source}}, or of texts")
    if len(listed) > MAX_PASSAGES:
        raise CannotCheck(f"there are {len(listed):,} sources, and the limit is {MAX_PASSAGES:,}")
    named = [_named(number, source) for number, source in enumerate(listed, 1)]
    if (size := sum(len(content) for _, content in named)) > MAX_CHARACTERS:
        raise CannotCheck(f"the sources have {size:,} characters, and the limit is {MAX_CHARACTERS:,}")
    return [Passage(number, *pair) for number, pair in enumerate(named, 1)]


def _named(number: int, source: object) -> tuple[str, str]:
    if isinstance(source, str):
        return "", source
    if isinstance(source, Mapping) and isinstance(source.get("content"), str):
        return str(source.get("source") or "").strip(), source["content"]
    has = f"has the keys {', '.join(map(str, source))}" if isinstance(source, Mapping) else "is not a mapping"
    raise CannotCheck(f"source {number} needs its text under 'content', and {has}")
