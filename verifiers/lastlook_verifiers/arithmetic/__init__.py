"""The `arithmetic` verifier: what a draft says of money, against the facts and the rules' results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from lastlook import Draft, Edit, Finding, PolicyError, Verdict
from lastlook_verifiers.arithmetic._facts import Facts
from lastlook_verifiers.arithmetic._json import as_prose
from lastlook_verifiers.arithmetic._ledger import Ledger
from lastlook_verifiers.arithmetic._ready import OwnSentences, Ready, Sentences, check_own, language_asked
from lastlook_verifiers.arithmetic._rows import Rows
from lastlook_verifiers.arithmetic._rules import parse_rules
from lastlook_verifiers.arithmetic._spelling import listed, plain
from lastlook_verifiers.arithmetic._verdict import Judgement
from lastlook_verifiers.reading import Span, Unreadable, read, read_figures, words

__all__ = ["arithmetic"]

MAX_TEXT = 300_000
"""Characters that a reader sees. Markup and attachments do not count."""
_BRIEFED = 200
"""Ready sentences in a brief."""


def arithmetic(
    rules: Sequence[str] | str = (),
    labels: Mapping[str, Sequence[str] | str] | None = None,
    locale: str | None = None,
    sentences: OwnSentences | None = None,
    strict: bool = False,
) -> Callable[[Draft], Verdict]:
    """Check all that a message says of money against the facts, and against rules worked out from them.

    The writer is given the results, in ready sentences. Any other sentence about money is read by code, and
    is `unsure` unless every word of it is explained. The facts `currency` and `language` say what they name.

    rules: such as `amount = total - paid`, `tax = round(net * 19%, 2)` or `amount = sum(invoices.open)`.
    labels: your own words for a fact or a result, such as `{paid: [on account]}`.
    locale: such as de_DE, to settle a figure like 7.125 in the draft or the facts.
    sentences: your own ready sentences, such as `{pay: "Kindly remit {amount} by {due_date}."}`.
    """
    own = {name: [said] if isinstance(said, str) else said for name, said in (labels or {}).items()}
    return Arithmetic([rules] if isinstance(rules, str) else rules, own, locale, sentences or {}, strict)


class Arithmetic:
    def __init__(
        self,
        rules: Sequence[str],
        labels: Mapping[str, Sequence[str]],
        locale: str | None,
        sentences: OwnSentences,
        strict: bool,
    ) -> None:
        self._rules, self._labels, self._locale = parse_rules(rules), labels, locale
        self._own, self._strict = sentences, strict
        targets = {rule.text: rule.target for rule in self._rules}
        self._last = next((target for text in reversed(rules) if (target := targets[text.strip()])), None)
        check_own(sentences)
        if locale is not None:
            try:
                read_figures("1.000", locale=locale)
            except ValueError as error:
                raise PolicyError(str(error)) from None

    def __call__(self, draft: Draft) -> Verdict:
        ledger, rows = self._work_out(draft.facts)
        prose = as_prose(draft)
        currency = min(ledger.currencies) if len(ledger.currencies) == 1 else None
        try:
            document = read(prose.text if prose else draft.text, self._locale, currency)
            if len(document.text) > MAX_TEXT:
                raise Unreadable(f"the text has more than {MAX_TEXT:,} characters")
        except Unreadable as error:
            return Verdict.failed(Finding(str(error), code="unreadable"))

        @cache
        def ready() -> list[Ready]:
            asked = self._language(draft)
            is_other = not asked.lower().startswith(document.language)
            locales = [document.language, asked] if is_other else [asked]
            return [one for locale in locales for one in Sentences(ledger, rows, locale, self._own).all]

        trusted = [] if prose else [document.from_draft(span) for span in draft.trusted]
        verdict = Judgement(document, rows, trusted, ready).verdict(strict=self._strict)
        return _moved(verdict, prose.to_source, draft) if prose else verdict

    def brief(self, draft: Draft) -> str:
        """The results, and the ready sentences in the message's language."""
        ledger, rows = self._work_out(draft.facts)
        results = [f"{q.name} = {plain(q.shown)}" for q in ledger.by_row[ledger.top] if q.rule]
        sentences = Sentences(ledger, rows, self._language(draft), self._own)
        header = next(iter(words("headers", sentences.language).phrases("subject")), "subject").capitalize()
        spoken = {one.states[0] for one in sentences.all if one.states and not one.key.endswith("_line")}
        lines = [
            f"{header}: {one.text}" if one.key == "subject" else one.text
            for one in sentences.all
            if self._strict or not (one.key.endswith("_line") and one.states[0] in spoken)
        ]
        told = words("amounts", "en").data["brief"]
        parts = [told["results"].format(results=listed(results, 50, "; "))] if results else []
        parts += [told["strict" if self._strict else "ready"], *lines[:_BRIEFED]] if lines else []
        return "\n".join(parts)

    def sentences(self, facts: Mapping[str, Any]) -> dict[str, str]:
        """By name, the ready sentences that are true of these facts. A list's are lines of one text."""
        ledger, rows = self._work_out(facts)
        found: dict[str, list[str]] = {}
        for one in Sentences(ledger, rows, self._language(Draft("", facts=facts)), self._own).all:
            is_row = bool(one.states and one.states[0].row.parent)
            found.setdefault(one.key, []).append(f"- {one.text}" if is_row else one.text)
        return {key: "\n".join(lines) for key, lines in found.items()}

    def _work_out(self, facts: Mapping[str, Any]) -> tuple[Ledger, Rows]:
        aliases = {name: " ".join(phrases) for name, phrases in self._labels.items()}
        ledger = Ledger(self._rules, self._last, Facts(facts, self._locale), aliases)
        return ledger, Rows(ledger, self._labels)

    def _language(self, draft: Draft) -> str:
        """From the facts, else from what the task asks for, else the `locale`, else the task's own."""
        given = str(draft.facts.get("language") or draft.facts.get("locale") or "").strip()
        task = draft.task[:2000]
        named = language_asked(f"in {given.title()}") if given else language_asked(task)
        if named or given or self._locale:
            return named or given or str(self._locale)
        try:
            return "und" if read(task).foreign else read(task).language
        except Unreadable:
            return "en"


def _moved(verdict: Verdict, back: Callable[[Span], Span], draft: Draft) -> Verdict:
    """With the places that it has in the JSON."""

    def moved(finding: Finding) -> Finding:
        span, edit = finding.span and back(finding.span), finding.edit
        place = f"line {draft.line_at(span[0])} " if span else ""
        message = (
            place + finding.message.split(" ", 2)[2]
            if span and finding.message.startswith("line ")
            else finding.message
        )
        is_number = edit and draft.text[slice(*back(edit.span))].replace(".", "").isdigit()
        return replace(
            finding,
            message=message,
            span=span,
            edit=Edit(back(edit.span), edit.replacement) if edit and is_number else None,
        )

    return replace(
        verdict, findings=tuple(map(moved, verdict.findings)), proved=tuple(map(back, verdict.proved))
    )
