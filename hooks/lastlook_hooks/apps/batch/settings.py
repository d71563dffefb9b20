"""How to read a ledger and write to its customers: the keys of `batch.yaml`."""

from collections.abc import Mapping
from datetime import date
from email.utils import parseaddr
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, ValidationError, field_validator

from lastlook import BadInput
from lastlook.host import Settings
from lastlook_hooks.apps.batch.contacts import language_of, mailboxes
from lastlook_hooks.apps.batch.vocabulary import Column, Meaning

OWN_FACTS = ("customer", "customer_id", "contact", "email", "currency", "invoices", "amount")


class Job(Settings):
    columns: dict[Column, str] = Field(default_factory=dict)
    values: dict[str | int | bool, Meaning] = Field(default_factory=dict)
    chase: list[Literal["disputed", "not_due"]] = Field(default_factory=list)
    sheet: str | None = None
    encoding: str | None = None
    date_order: Literal["DMY", "MDY", "YMD"] | None = None
    decimal: Literal[".", ","] | None = None
    currency: str | None = Field(default=None, pattern="^[A-Z]{3}$")
    language: str | None = None
    today: date = Field(default_factory=date.today)
    sender: str | None = None
    subject: str | None = None
    task: str = Path(__file__).with_name("task.txt").read_text(encoding="utf-8").strip()
    facts: dict[str, Any] = Field(default_factory=dict)

    @property
    def shared_facts(self) -> dict[str, Any]:
        name, address = parseaddr(self.sender or "")
        sender = {"sender_name": name, "sender_email": address}
        return {key: value for key, value in sender.items() if value} | self.facts

    @field_validator("facts")
    @classmethod
    def _not_the_ledgers(cls, facts: dict[str, Any]) -> dict[str, Any]:
        if taken := [name for name in OWN_FACTS if name in facts]:
            raise ValueError(f"'{taken[0]}' comes from the ledger; give this fact another name")
        return facts

    @field_validator("sender")
    @classmethod
    def _an_address(cls, sender: str | None) -> str | None:
        if sender is not None and len(mailboxes(sender)) != 1:
            raise ValueError("write it as 'Name <name@example.com>'")
        return sender

    @field_validator("language")
    @classmethod
    def _a_language(cls, name: str | None) -> str | None:
        return name and language_of(name)


def read_job(path: Path | None, overrides: Mapping[str, Any]) -> Job:
    """`overrides` come from the command line; its columns add to the file's."""
    job = Job.read(path) if path else Job()
    columns = {**job.columns, **overrides.get("columns", {})}
    facts = dict(job.facts)
    moved = {name: facts.pop(name) for name in ("today", "language") if name in facts}
    try:
        return Job.model_validate({**dict(job), **moved, **overrides, "columns": columns, "facts": facts})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise BadInput(f"{error['loc'][0]}: {error['msg']}") from None
