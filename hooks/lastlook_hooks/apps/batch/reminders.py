"""Taking each customer through the gate."""

import asyncio
import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from email.utils import parseaddr
from pathlib import Path
from typing import Any

from lastlook import Gate, Result, use
from lastlook._attempts import plain
from lastlook._policy import Policy
from lastlook_hooks.apps.batch.ledger import Customer, Ledger
from lastlook_hooks.apps.batch.letters import compose, plain_letter
from lastlook_hooks.apps.batch.outbox import Outbox, Outcome, file_stem
from lastlook_hooks.apps.batch.settings import Job
from lastlook_hooks.apps.batch.template import template_writer


def for_reminders(policy: Policy, ledger: Ledger) -> Policy:
    """The policy with what a reminder cannot do without: `email`, and `arithmetic` set strict."""
    rules = ["invoices.open = invoices.total - invoices.paid"] if "total" in ledger.columns else []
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


@dataclass
class Reminders:
    gate: Gate
    policy: Policy
    job: Job
    template: str | None
    outbox: Outbox
    model_calls: int = 0

    def __post_init__(self) -> None:
        policy = self.policy
        entries = [
            (getattr(e.target, "__name__", e.target), e.options) for e in policy.verifiers + policy.plugins
        ]
        files = [_digest(path.read_bytes()) for path in _named_files(plain(entries), policy.source.folder)]
        wording = self.job.model_dump(include={"sender", "subject", "task"})
        self._terms = _digest(
            [entries, files, policy.models, policy.rules.model_dump(), wording, self.template]
        )

    def resume(self, customers: Sequence[Customer], retry: bool) -> dict[str, Outcome]:
        """By file stem, the outcomes of an earlier run that still stand."""
        digests = {stem(customer): self._digest(customer) for customer in customers}
        return self.outbox.resume(digests, redo=("error", "held") if retry else ("error",))

    def run(
        self, customers: Sequence[Customer], jobs: int, advance: Callable[[], None]
    ) -> dict[str, Outcome]:
        outcomes = {}
        waiting = iter(customers)

        async def work() -> None:
            for customer in waiting:
                outcomes[stem(customer)] = outcome = await self._remind(customer)
                self.outbox.save(stem(customer), self._digest(customer), outcome)
                advance()

        async def all_work() -> None:
            await asyncio.gather(*(work() for _ in range(jobs)))

        asyncio.run(all_work())
        return outcomes

    async def _remind(self, customer: Customer) -> Outcome:
        if customer.problems:
            return _held(customer, customer.problems)
        write = None if self.template is None else template_writer(self.template)
        context = {"run_id": self._digest(customer)[:16]}
        result = await self.gate.arun(
            self.job.task, write=write, facts=self._facts(customer), context=context
        )
        self.model_calls += result.usage.model_calls if write is None else 0
        if not result.accepted:
            held = _held(customer, _reasons(result), result.text)
            broke = result.stop == "model_error" or any(c.outcome == "error" for c in result.attempt.checks)
            return held._replace(status="error") if broke else held
        try:
            return Outcome(
                "ready", [], compose(result.answer, customer.emails, self.job.sender, self.job.subject)
            )
        except ValueError as error:
            return _held(customer, [f"the accepted text cannot be saved as a message: {error}"], result.text)

    def _facts(self, customer: Customer) -> dict[str, Any]:
        name, address = parseaddr(self.job.sender or "")
        sender = {key: value for key, value in (("sender_name", name), ("sender_email", address)) if value}
        return {**customer.facts, **sender, **self.job.facts}

    def _digest(self, customer: Customer) -> str:
        return _digest([self._terms, self._facts(customer), customer.problems])


def stem(customer: Customer) -> str:
    return file_stem(customer.key, customer.name)


def _reasons(result: Result) -> list[str]:
    errors = [finding.message for finding in result.findings if finding.severity == "error"]
    return list(dict.fromkeys([result.reason, *errors] if result.stop == "model_error" else errors)) or [
        result.reason
    ]


def _held(customer: Customer, findings: list[str], draft: str = "") -> Outcome:
    lines = [f"Held: {customer.name}", "", *(f"- {finding}" for finding in findings)]
    if draft:
        lines += ["", "The best draft, which was not accepted:", "", draft]
    return Outcome("held", findings, "\n".join([*lines, ""]).encode(errors="replace"))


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
