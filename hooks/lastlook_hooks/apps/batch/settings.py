"""How to read a ledger and write to its customers: the keys of `batch.yaml`."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, field_validator

from lastlook._files import parse_yaml, read_text
from lastlook._policy import Settings, Source, validate
from lastlook_hooks.apps.batch.letters import mailboxes

Column = Literal[
    "customer", "customer_id", "contact", "email", "invoice",
    "issued", "due", "total", "paid", "open", "currency", "status",
]  # fmt: skip
OWN_FACTS = ("customer", "customer_id", "contact", "email", "currency", "invoices", "amount")


class Job(Settings):
    columns: dict[Column, str] = Field(default_factory=dict)
    encoding: str = "utf-8"
    date_order: Literal["DMY", "MDY", "YMD"] | None = None
    decimal: Literal[".", ","] | None = None
    currency: str | None = Field(default=None, pattern="^[A-Z]{3}$")
    sender: str | None = None
    subject: str = "Payment reminder"
    task: str = Path(__file__).with_name("task.txt").read_text(encoding="utf-8").strip()
    facts: dict[str, Any] = Field(default_factory=dict)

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


def read_job(path: Path | None, overrides: Mapping[str, Any]) -> Job:
    """`overrides` come from the command line; its columns add to the file's."""
    job = Job()
    if path:
        given, lines = parse_yaml(read_text(path), str(path), Decimal)
        job = validate(Job, given or {}, Source(name=str(path), lines=lines))
    columns = {**job.columns, **overrides.get("columns", {})}
    return validate(Job, {**dict(job), **overrides, "columns": columns}, Source())
