"""A batch's run: which earlier reminders still stand, the new ones, and a person's decisions."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lastlook import BadInput
from lastlook_hooks.apps.batch.accounts import Customer
from lastlook_hooks.apps.batch.letters import opened
from lastlook_hooks.apps.batch.outbox import Outbox, Record, draft_in
from lastlook_hooks.apps.batch.writing import Writer, stem
from lastlook_verifiers.figures import read


def marks(customers: Sequence[Customer]) -> set[str]:
    """What another export of the same ledger has some of."""
    return {f"{stem(customer)} {number}" for customer in customers for number in customer.numbers}


class Reminders:
    def __init__(self, writer: Writer, outbox: Outbox, customers: Sequence[Customer]) -> None:
        self.writer, self.outbox = writer, outbox
        self.owing = {stem(customer): customer for customer in customers if customer.owes}
        self.records: dict[str, Record] = {}
        self.unchanged: set[str] = set()

    def resume(self, *, retry: bool, again: Collection[str]) -> None:
        """Keep what still stands of earlier runs, and check the held files that someone has corrected."""
        for name, customer in self.owing.items():
            record = self.outbox.find(name, self.writer.digest(customer))
            if record is None or name in again:
                continue
            if not customer.problems and (
                text := self.outbox.correction(record) or self._lapsed(customer, record)
            ):
                result = asyncio.run(self.writer.check(customer, text))
                self.records[name] = replace(self.writer.record(customer, result), edited=True)
            elif standing := self._standing(customer, record, retry):
                self.records[name] = standing
                self.unchanged.add(name)
        self.outbox.keep(self.records.values())

    def run(self, jobs: int, advance: Callable[[], None]) -> None:
        waiting = iter([customer for name, customer in self.owing.items() if name not in self.records])

        async def work() -> None:
            for customer in waiting:
                self._save(await self.writer.write(customer))
                advance()

        async def all_work() -> None:
            await asyncio.gather(*(work() for _ in range(jobs)))

        asyncio.run(all_work())

    def decide(self, name: str, decision: dict[str, Any]) -> None:
        """Release or reject a held reminder. Raises BadInput if it cannot be released."""
        if decision["action"] == "approve":
            customer, text = self.owing[name], decision["text"]
            if not decision["override"] and self.writer.is_wrong(customer, text):
                raise BadInput("this text was right when it was checked, and is not now; check it again")
            record = self.writer.release(customer, text)
        else:
            record = replace(self.records[name], status="rejected", findings=[])
        edited = bool(decision["edited"]) or self.records[name].edited
        noted = {key: value for key, value in decision.items() if key != "text"} | {"edited": edited}
        self._save(replace(record, decision=noted, edited=edited))
        self.unchanged.discard(name)

    def _save(self, record: Record) -> None:
        self.outbox.save(record)
        self.records[record.stem] = record

    def _lapsed(self, customer: Customer, record: Record) -> str | None:
        """A person's text that was true on another day, as "14 days overdue" was."""
        is_checked = record.edited and not (record.decision and record.decision["override"])
        is_older = record.status == "ready" and record.today != str(self.writer.job.today)
        return (
            record.text if is_checked and is_older and self.writer.is_wrong(customer, record.text) else None
        )

    def _standing(self, customer: Customer, record: Record, retry: bool) -> Record | None:
        if record.status == "error" or (retry and record.status in ("held", "rejected")):
            return None
        if not record.facts:
            return self._from_format_1(customer, record)
        if record.status == "taken" or record.decision or (record.edited and record.status == "ready"):
            return record
        if record.terms != self.writer.terms:
            return None
        if record.status != "ready" or record.today == str(self.writer.job.today):
            return record
        with suppress(ValueError):
            is_same = self.writer.fill(customer).text in ("", record.text)
            return record if is_same and not self.writer.is_wrong(customer, record.text) else None
        return None

    def _from_format_1(self, customer: Customer, record: Record) -> Record | None:
        """It does not say which facts a reminder was for, so the reminder has to show that."""
        if customer.problems:
            return None
        if record.status == "held":
            text = "" if self.writer.templates else draft_in(record.content.decode())
        else:
            to, subject, body = opened(record.content)
            text = f"Subject: {subject}\n\n{body}".replace("\r\n", "\n")
            asks_for_it = any(figure.value == customer.facts["amount"] for figure in read(text).figures)
            if not (to == customer.emails and asks_for_it) or self.writer.is_wrong(
                customer, text, [(0, len(text))]
            ):
                return None
        facts, terms, today = self.writer.digest(customer), self.writer.terms, str(self.writer.job.today)
        return replace(record, text=text, facts=facts, terms=terms, today=today) if text else None
