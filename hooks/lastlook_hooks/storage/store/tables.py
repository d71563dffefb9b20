"""The store's tables as they are now. Each change to them is also a migration."""

import hashlib
import json
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from lastlook_hooks.storage.store import exact

VERSION = "lastlook_version"
metadata = sa.MetaData()


class Json(sa.TypeDecorator[Any]):
    """ASCII JSON in a text column: PostgreSQL's own types refuse a NUL or half a surrogate pair."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str | None:
        return None if value is None else exact.dumps(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else json.loads(value)


class WithFacts(Json):
    """JSON in which the numbers under a key `facts` keep every digit."""

    cache_ok = True

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else exact.loads(value)


class Facts(Json):
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else json.loads(value, parse_float=Decimal)


class Name(sa.TypeDecorator[str]):
    """Text that a caller chose. What a database cannot hold is escaped."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.encode(errors="backslashreplace").decode().replace("\0", "\\x00")


def person(tenant: str, user: object) -> str | None:
    """A digest of a tenant and a user, so that the record of an erasure does not name them."""
    return hashlib.sha256(ascii((tenant, str(user))).encode()).hexdigest()[:32] if user else None


def owner() -> sa.Column[str]:
    """The `person` whom a row is about. Erasing a user deletes their rows from every table that has it."""
    return sa.Column("person", sa.Text, index=True)


def meaning(table: str, by: str) -> list[Any]:
    """A row's vector, the model that made it (empty if none has), and when either it or its text changed."""
    return [
        sa.Column("model", Name, nullable=False, server_default=""),
        sa.Column("vector", sa.LargeBinary),
        sa.Column("embedded", sa.Double, nullable=False, server_default="0"),
        sa.Index(f"lastlook_{table}_by_model", by, "model", "embedded"),
    ]


# Times are seconds since 1970, in UTC.
runs = sa.Table(
    "lastlook_runs",
    metadata,
    sa.Column("tenant", Name, primary_key=True),
    sa.Column("id", Name, primary_key=True),
    sa.Column("run_id", Name),
    sa.Column("user", Name),
    sa.Column("policy", Name),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("expires", sa.Double, nullable=False, index=True),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("score", sa.Double),
    sa.Column("waiting", sa.Boolean, nullable=False),
    sa.Column("task", Json),
    sa.Column("facts", Facts),
    sa.Column("result", Json, nullable=False),
    sa.Column("edits", Json),
    sa.Column("decision", Json),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("messages", Json),
    owner(),
    # These three follow from the others, by `listing`.
    sa.Column("ending", sa.Text),
    sa.Column("summary", Json),
    sa.Column("words", Name),
    sa.Index("lastlook_runs_by_time", "tenant", "waiting", "created"),
    sa.Index("lastlook_runs_newest", "tenant", "created"),
)

loops = sa.Table(
    "lastlook_loops",
    metadata,
    sa.Column("tenant", Name, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("attempts", Json, nullable=False),
    sa.Column("expires", sa.Double, nullable=False),
    owner(),
)

jobs = sa.Table(
    "lastlook_jobs",
    metadata,
    sa.Column("id", Name, primary_key=True),
    sa.Column("tenant", Name, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("request", WithFacts),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False),
    sa.Column("progress", Json, nullable=False),
    sa.Column("result", Json),
    sa.Column("error", Json),
    sa.Column("expires", sa.Double),
    owner(),
    sa.Column("keep", sa.Double),  # seconds for which it is kept once it has ended
    sa.Index("lastlook_jobs_by_state", "tenant", "state"),
)

logins = sa.Table(
    "lastlook_logins",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("proof", sa.Text, nullable=False),
    sa.Column("name", Name, nullable=False),
    sa.Column("expires", sa.Double, nullable=False),
)

# `forgotten` has the time of each forgetting, and under "" that of the last whole one.
people = sa.Table(
    "lastlook_people",
    metadata,
    sa.Column("person", sa.Text, primary_key=True),
    sa.Column("forgotten", Json, nullable=False),
)

# Each table with `terms` also has a full-text index of them, which only its migration describes.
fields = sa.Table(
    "lastlook_fields",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("key", Name, nullable=False),
    sa.Column("name", Json, nullable=False),
    sa.Column("statements", Json, nullable=False),
    sa.Column("terms", sa.Text, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
    sa.Column("expires", sa.Double, index=True),
    *meaning("fields", "person"),
    sa.Index("lastlook_fields_by_key", "person", "key", unique=True),
    sa.Index("lastlook_fields_by_time", "person", "updated"),
)

lessons = sa.Table(
    "lastlook_lessons",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("tenant", Name, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("text", Json, nullable=False),
    sa.Column("origin", sa.Text, nullable=False),
    sa.Column("seen", sa.Integer, nullable=False),
    sa.Column("terms", sa.Text, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
    owner(),
    # Whom it serves: the tenant if it is shared, a person while it waits, and else nobody.
    sa.Column("scope", Name, nullable=False, server_default=""),
    sa.Column("state", sa.Text, nullable=False, server_default="waiting"),
    sa.Column("about", Json),
    sa.Column("expires", sa.Double),
    *(
        sa.Column(name, sa.Integer, nullable=False, server_default="0")
        for name in ("runs_with", "runs_without", "passes_with", "passes_without")
    ),
    *meaning("lessons", "scope"),
    sa.Index("lastlook_lessons_by_key", "tenant", "key", unique=True),
    sqlite_autoincrement=True,
)

answers = sa.Table(
    "lastlook_answers",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("tenant", Name, nullable=False),
    sa.Column("scope", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("question", Json, nullable=False),
    sa.Column("answer", Json, nullable=False),
    sa.Column("needs", Json, nullable=False),
    sa.Column("expires", sa.Double, nullable=False, index=True),
    owner(),
    *meaning("answers", "scope"),
    sa.Index("lastlook_answers_by_key", "scope", "key", unique=True),
)

retrospectives = sa.Table(
    "lastlook_retrospectives",
    metadata,
    sa.Column("tenant", Name, primary_key=True),
    sa.Column("id", Name, primary_key=True),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("expires", sa.Double, nullable=False, index=True),
    sa.Column("record", Json, nullable=False),
    owner(),
    sa.Index("lastlook_retrospectives_by_time", "tenant", "created"),
)
