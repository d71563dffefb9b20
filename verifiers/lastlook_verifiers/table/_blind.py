"""Blind reading: a model that sees no figure and no value says which query each open place stands for."""

import json
import re
from collections.abc import Iterator
from itertools import compress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from lastlook import CannotCheck, Draft
from lastlook.host import ModelError, tagged
from lastlook_verifiers.reading import Document, Figure, Fit, Sentence, Span, compare, read
from lastlook_verifiers.table._data import Column, Data, is_year
from lastlook_verifiers.table._ledger import Ledger, exact, fits_if_scaled, shown
from lastlook_verifiers.table._queries import Answer, run

MOST_BLANKS = 200
MOST_SENTENCES = 400
_MOST_LABELS = 100
_LONGEST_LABEL = 80


class _Entry(BaseModel):
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})


class Blank(_Entry):
    blank: int
    role: Literal["value", "given", "aside", "unknown"]
    relation: Literal["exact", "about", "nearly", "over", "under", "at least", "at most"]
    sql: list[str]


class Claim(_Entry):
    words: str
    sql: str


class Account(_Entry):
    sentence: int
    claims: list[Claim]


class Reply(_Entry):
    blanks: list[Blank]
    sentences: list[Account]


def read_blind(draft: Draft, doc: Document, data: Data, ledger: Ledger) -> None:
    figures = list(_figures(doc, data))
    sentences = dict(enumerate(ledger.open_sentences, 1))
    in_open = (one for one in figures if doc.sentence_at(one.span[0]) in ledger.open_sentences)
    blanks = dict(enumerate((one for one in in_open if one.span not in ledger.proved), 1))
    if len(blanks) > MOST_BLANKS or len(sentences) > MOST_SENTENCES:
        raise CannotCheck(
            f"the report has {len(blanks):,} figures and {len(sentences):,} sentences left to read, "
            f"and the limits are {MOST_BLANKS} and {MOST_SENTENCES}"
        )
    question = (
        tagged("table", _describe(doc, data)),
        tagged("report", _blanked(doc, figures, blanks, sentences)),
    )
    instructions = Path(__file__).with_name("blind.txt").read_text(encoding="utf-8")
    messages = [
        {"role": "system", "content": instructions},
        {"role": "user", "content": "\n\n".join(question)},
    ]
    try:
        reply = Reply.model_validate(draft.ask(messages, Reply.model_json_schema()))
    except ValidationError:
        raise ModelError("the critic's reading of the report is not in the form that was asked for") from None
    _Audit(doc, data, ledger, blanks, reply).check(sentences)


def _figures(doc: Document, data: Data) -> Iterator[Figure]:
    """All but those that name rows or columns: the 12 of "store 12", a year of the table's."""
    years = {label[:4] for column in data.columns for label in column.labels if is_year(label[:4])}
    for sentence in doc.sentences:
        named = {index for one in data.named(sentence.tokens) for index in range(one.start, one.end)}
        for index, token in enumerate(sentence.tokens):
            if token.figure and index not in named and token.text not in years:
                yield token.figure


def _blanked(
    doc: Document, figures: list[Figure], blanks: dict[int, Figure], sentences: dict[int, Sentence]
) -> str:
    numbers = {figure.span: f"{number}:" for number, figure in blanks.items()}
    changes = [((sentence.span[0],) * 2, f"⟨S{number}⟩") for number, sentence in sentences.items()]
    for figure in figures:
        start, end = figure.span
        start -= doc.text[start - 1 : start] == "+"
        kind = "signed " * bool(figure.sign or doc.text[start] == "+") + figure.kind
        changes.append(((start, end), f"⟦{numbers.get(figure.span, '')}{kind}⟧"))
    # The report cannot write marks of its own.
    text, pieces, done = doc.text.translate(str.maketrans("⟦⟧⟨⟩", "[]()")), [], 0
    for (start, end), mark in sorted(changes):
        pieces += [text[done:start], mark]
        done = end
    return "".join(pieces) + text[done:]


def _describe(doc: Document, data: Data) -> str:
    mentioned = [name for one in doc.sentences for found in data.named(one.tokens) for name in found.names]
    lines = [f"Name: {json.dumps(data.name, ensure_ascii=False)}"]
    lines += (f"Title: {_without_figures(title[:300])}" for title in data.titles[:10])
    for column in data.columns:
        named = [label for name in mentioned if name.column is column for label in name.labels]
        contents = _numbers(data, column) if column.numeric else _labels(column, named)
        lines.append(f"{json.dumps(column.name, ensure_ascii=False)}: {contents}")
    return "\n".join(lines)


def _without_figures(title: str) -> str:
    doc = read(title)
    text = doc.text
    for figure in reversed(doc.figures):
        if not is_year(figure.text) and not re.fullmatch(r"\D*1?[,.']?0{3}\D*", figure.text):
            text = f"{text[: figure.span[0]]}…{text[figure.span[1] :]}"
    return text


def _numbers(data: Data, column: Column) -> str:
    """What a query needs to know of a column's scale and signs. It gives no value away."""
    query = (
        f"SELECT min({column.sql}) < 0, max(abs({column.sql})) <= 1, count({column.sql}) < count(*) FROM data"
    )
    traits = ("some negative", "none above 1", "some empty")
    held = compress(traits, data.database.execute(query).fetchone())
    unit = " in percent (12.5 for 12.5%)" if column.unit == "%" else f" in {column.unit}" * bool(column.unit)
    return ", ".join([f"numbers{unit}", *held])


def _labels(column: Column, named: list[str]) -> str:
    if not column.labels:
        return "text, with too many labels to list"
    labels, lead = column.labels, "labels"
    if len(labels) > _MOST_LABELS:
        ordered = sorted(labels)
        labels, lead = (
            [*ordered[:5], *named[:_MOST_LABELS], *ordered[-5:]],
            "labels from first to last, among them",
        )
    return f"{lead} {json.dumps([one[:_LONGEST_LABEL] for one in dict.fromkeys(labels)], ensure_ascii=False)}"


class _Audit:
    """Runs a reply's queries, and compares. What the reply leaves out stays open."""

    def __init__(
        self, doc: Document, data: Data, ledger: Ledger, blanks: dict[int, Figure], reply: Reply
    ) -> None:
        self._doc, self._ledger, self._blanks = doc, ledger, blanks
        self._entries = {entry.blank: entry for entry in reply.blanks if entry.blank in blanks}
        self._claims = {account.sentence: account.claims for account in reply.sentences}
        given = [number for number, entry in self._entries.items() if entry.role == "given"]
        queries = [sql for entry in self._entries.values() if entry.role == "value" for sql in entry.sql[:2]]
        queries += (claim.sql for claims in self._claims.values() for claim in claims if claim.sql)
        self._answers = run(
            data, queries, {f"b{number}": float(blanks[number].readings[0]) for number in given}
        )

    def check(self, sentences: dict[int, Sentence]) -> None:
        for number, figure in self._blanks.items():
            self._blank(number, figure)
        for number, sentence in sentences.items():
            self._ledger.settle(sentence)
            for claim in self._claims.get(number, ()):
                self._claim(claim, sentence)
            if number not in self._claims and not (sentence.cell and len(sentence.tokens) == 1):
                self._ledger.miss(sentence.span, "the critic left it out")

    def _blank(self, number: int, figure: Figure) -> None:
        entry = self._entries.get(number)
        if entry and entry.role == "aside":
            return
        if entry and entry.role == "given":
            if not any(re.search(rf":b{number}\b", sql) for sql in self._answers):
                self._ledger.miss(figure.span, "no query uses it")
        elif entry and entry.role == "value" and entry.sql:
            hedge = "" if entry.relation == "exact" else entry.relation
            self._figure(figure, [(sql, self._answers[sql]) for sql in entry.sql[:2]], hedge)
        elif entry and entry.role == "unknown":
            self._ledger.doubt(figure.span, "the table cannot give it")
        else:
            self._ledger.miss(figure.span, "the critic gave no query for it")

    def _figure(self, figure: Figure, answers: list[tuple[str, Answer]], hedge: str) -> None:
        values = [(sql, exact(answer)) for sql, answer in answers if not isinstance(answer, str)]
        if not values:
            self._ledger.miss(figure.span, f"its query is of no use, as {answers[0][1]}")
            return
        sql, value = max(values, key=lambda pair: compare(figure, pair[1], hedge))
        found = compare(figure, value, hedge)
        if found == Fit.YES:
            self._ledger.proved[figure.span] = "figure"
        elif found == Fit.MAYBE:
            self._ledger.doubt(figure.span, f"the true value is {shown(value, figure)}")
        elif fits_if_scaled(figure, value, hedge):
            self._ledger.miss(figure.span, f"it gives {shown(value, figure)}, and names no larger unit")
        else:
            self._ledger.refute(figure, value, f"`{sql}`")

    def _claim(self, claim: Claim, sentence: Sentence) -> None:
        span, answer = _place(claim.words, sentence), self._answers.get(claim.sql, "there is none")
        if answer == 1:
            self._ledger.proved.setdefault(span, "claim")
        elif answer == 0:
            said = " ".join(self._doc.seen[slice(*span)].split())
            self._ledger.fault(
                span, f"“{said}” is not true of the table: `{claim.sql}` is false", code="false-claim"
            )
        elif claim.sql:
            problem = answer if isinstance(answer, str) else "it is neither true nor false"
            self._ledger.miss(span, f"its query is of no use, as {problem}")
        else:
            self._ledger.doubt(span, "the table cannot show it")


def _place(said: str, sentence: Sentence) -> Span:
    at = sentence.text.find(said) if said else -1
    return sentence.span if at < 0 else (sentence.span[0] + at, sentence.span[0] + at + len(said))
