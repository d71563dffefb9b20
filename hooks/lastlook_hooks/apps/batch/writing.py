"""One customer's reminder: writing it, checking it, and the record of how that ended."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from babel import Locale

from lastlook import BadInput, CannotCheck, Draft, Finding, Gate, Result, Verdict, use
from lastlook.host import Policy, plain
from lastlook_hooks.apps.batch.accounts import Customer
from lastlook_hooks.apps.batch.letters import compose, plain_letter
from lastlook_hooks.apps.batch.outbox import DRAFT_FOLLOWS, Record, Status, file_stem
from lastlook_hooks.apps.batch.settings import Job
from lastlook_hooks.apps.batch.template import READY, Filled, Span, Templates
from lastlook_verifiers.figures import LANGUAGES

_HOW_TO_RELEASE = "Correct the draft below and run the batch again, or run `lastlook batch --review`."


def for_reminders(policy: Policy, has_totals: bool) -> Policy:
    """The policy with what a reminder cannot do without: `email`, and `arithmetic` set strict."""
    rules = ["invoices.open = invoices.total - invoices.paid"] if has_totals else []
    needed = {
        "arithmetic": {"rules": [*rules, "amount = sum(invoices.open)"]},
        "email": {"must_state": ["invoices.number"]},
    }
    listed = [entry.target for entry in policy.verifiers]
    entries = [*policy.verifiers, *(use(name, **needed[name]) for name in needed if name not in listed)]
    strict = (
        replace(e, options={**e.options, "strict": True}) if e.target == "arithmetic" else e for e in entries
    )
    return replace(policy, verifiers=(*strict, use(plain_letter, id="letter", optional=True)))


def stem(customer: Customer) -> str:
    return file_stem(customer.key, customer.name)


class Writer:
    """Writes with the templates if there are any, and else with the gate's model."""

    def __init__(self, gate: Gate, policy: Policy, job: Job, templates: Templates | None) -> None:
        self.gate, self.job, self.templates = gate, job, templates
        self.model_calls = 0
        self._as_it_is = gate.derive(fix=False)
        self._by_code = gate.derive(critic=None, triage=None, criteria=(), plugins=[], fix=False)
        self._ready = next(one.verify.sentences for one in gate.verifiers if hasattr(one.verify, "sentences"))
        entries = [
            (getattr(e.target, "__name__", e.target), e.options) for e in policy.verifiers + policy.plugins
        ]
        files = [_digest(path.read_bytes()) for path in _named_files(plain(entries), policy.source.folder)]
        wording = [job.sender, job.subject, job.task, templates and templates.texts]
        self.terms = _digest([entries, files, policy.models, policy.rules.model_dump(), wording])

    def language(self, customer: Customer) -> str:
        """Empty if nothing names one: the task then decides."""
        default = self.job.language or (self.templates.language if self.templates else "")
        return str(customer.facts.get("language", default))

    def facts(self, customer: Customer) -> dict[str, Any]:
        facts = {"attachments": [], **self.job.shared_facts, **customer.facts, "today": self.job.today}
        language = self.language(customer)
        if self.templates and language.partition("-")[0] not in LANGUAGES:  # the policy may have sentences
            has_own = "invoices" in self._sentences(facts | {"language": language})
            language = language if has_own else self.templates.language
        if language == "en" and facts.get("currency", "") not in ("USD", "$", ""):
            language = "en-GB"  # whose dates are those of most of the world
        return facts | {"language": language} if language else facts

    def digest(self, customer: Customer) -> str:
        """Of the facts. Neither another day nor another template changes it."""
        return _digest([self.job.shared_facts | customer.facts, customer.problems])

    def fill(self, customer: Customer) -> Filled:
        """Raises ValueError if the template needs a fact that this customer lacks."""
        if self.templates is None:
            return Filled("", [])
        facts = self.facts(customer)
        return self.templates.fill(self.language(customer), facts, self._sentences(facts))

    async def write(self, customer: Customer) -> Record:
        if customer.problems:
            return self._held(customer, customer.problems)
        if self.templates is None:
            result = await self.gate.arun(self._task(customer), **self._about(customer))
            self.model_calls += result.usage.model_calls
            return self.record(customer, result)
        try:
            text, trusted = self.fill(customer)
        except ValueError as error:
            return self._held(customer, [str(error)])
        return self.record(customer, await self.check(customer, text, trusted))

    async def check(self, customer: Customer, text: str, trusted: list[Span] | None = None) -> Result:
        """A template's text or a person's, as it stands, against this customer's facts."""
        if customer.problems:
            with Gate(_in_doubt(customer.problems)) as gate:
                return await gate.acheck(text)
        trusted = trusted or self._trusted(customer, text)
        result = await self._as_it_is.acheck(
            text, task=self._task(customer), trusted=trusted, **self._about(customer)
        )
        self.model_calls += result.usage.model_calls
        return result

    def is_wrong(self, customer: Customer, text: str, trusted: list[Span] | None = None) -> bool:
        """Whether code finds a fault today in a text that was accepted earlier."""
        trusted = trusted or self._trusted(customer, text)
        return self._by_code.check(text, facts=self.facts(customer), trusted=trusted).status == "failed"

    def record(self, customer: Customer, result: Result) -> Record:
        if result.action != "send":
            broke = result.stop == "model_error" or any(c.outcome == "error" for c in result.attempt.checks)
            masked = result.masked()
            return self._held(customer, _reasons(masked), masked.text, "error" if broke else "held")
        try:
            return self.release(customer, result.answer)
        except BadInput as error:
            return self._held(customer, [str(error)], result.text)

    def release(self, customer: Customer, text: str) -> Record:
        if not customer.emails:
            raise BadInput(f"there is no one email address for {customer.name}; correct the ledger first")
        path = self.templates and self.templates.path
        markdown = self.templates is None or bool(path and path.suffix == ".md")
        subject = self.job.subject or self._sentences(self.facts(customer)).get("subject", "Payment reminder")
        try:
            message = compose(text, customer.emails, self.job.sender, subject, markdown=markdown)
        except ValueError as error:
            raise BadInput(f"the text cannot be saved as a message: {error}") from None
        return self._record(customer, message, "ready", [], text)

    def notes(self, customers: Iterable[Customer]) -> Iterator[str]:
        """What the user may want to give next time."""
        customers = [customer for customer in customers if not customer.problems]
        if not all(one.facts.get("currency", "").isalpha() for one in customers):
            yield "The ledger names no currency, so amounts are written as it has them; --currency names one"
        for language in sorted(set(map(self.language, customers))):
            if self.templates and not self.templates.text(language):
                yield f"No template is in '{language}', so the one in '{self.templates.language}' was used"

    def _trusted(self, customer: Customer, text: str) -> list[Span]:
        try:
            return self.fill(customer).trusted_in(text)
        except ValueError:
            return []

    def _sentences(self, facts: dict[str, Any]) -> dict[str, str]:
        subject = {"subject": self.job.subject} if self.job.subject else {}
        with suppress(CannotCheck):  # the check of the text then says why
            return {**self._ready(facts), **subject}
        return dict.fromkeys(READY, "") | subject

    def _task(self, customer: Customer) -> str:
        if language := self.language(customer).partition("-")[0]:
            return f"{self.job.task}\nWrite it in {Locale(language).english_name}."
        return self.job.task

    def _about(self, customer: Customer) -> dict[str, Any]:
        return {"facts": self.facts(customer), "context": {"run_id": self.digest(customer)[:16]}}

    def _held(
        self, customer: Customer, findings: list[str], draft: str = "", status: Status = "held"
    ) -> Record:
        lines = [f"Held: {customer.name}", "", *(f"- {finding}" for finding in findings)]
        if not customer.problems:
            lines += ["", _HOW_TO_RELEASE, DRAFT_FOLLOWS, "", draft]
        return self._record(
            customer, "\n".join([*lines, ""]).encode(errors="replace"), status, findings, draft
        )

    def _record(
        self, customer: Customer, content: bytes, status: Status, findings: list[str], text: str
    ) -> Record:
        key = stem(customer), self.digest(customer)
        return Record(*key, content, status, findings, text, self.terms, str(self.job.today))


def _in_doubt(problems: list[str]) -> Any:
    def ledger(_: Draft) -> Verdict:
        return Verdict.failed(*(Finding(problem, code="ledger") for problem in problems))

    return ledger


def _reasons(result: Result) -> list[str]:
    errors = [finding.message for finding in result.findings if finding.severity == "error"]
    if result.stop == "model_error" or not errors:
        errors = [result.reason, *errors]
    return list(dict.fromkeys(errors))


def _named_files(value: Any, folder: Path) -> Iterator[Path]:
    """A file that an option names, such as a schema, is part of the policy."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _named_files(item, folder)
    elif isinstance(value, str) and "." in value and len(value.encode()) < 250 and (folder / value).is_file():
        yield folder / value


def _digest(value: object) -> str:
    data = value if isinstance(value, bytes) else json.dumps(plain(value), sort_keys=True).encode()
    return hashlib.sha256(data).hexdigest()
