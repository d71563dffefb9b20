"""Whom each row is about, so that a user can be erased; and what lists and searches read of a run."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from lastlook_hooks.storage.store.listing import listing
from lastlook_hooks.storage.store.tables import Json, Name, person

revision = "0003"
down_revision = "0002"

_JSON = ("task", "facts", "result", "edits", "decision", "summary", "request", "record")


def upgrade() -> None:
    for table in ("lastlook_runs", "lastlook_loops", "lastlook_lessons", "lastlook_retrospectives"):
        op.add_column(table, sa.Column("person", sa.Text))
        op.create_index(f"ix_{table}_person", table, ["person"])
    for column in ("messages", "ending", "summary", "words"):
        op.add_column("lastlook_runs", sa.Column(column, sa.Text))
    op.create_index("lastlook_runs_newest", "lastlook_runs", ["tenant", "created"])
    op.add_column("lastlook_jobs", sa.Column("keep", sa.Double))

    for run, change in _rows("lastlook_runs"):
        op.execute(change.values(person=person(run["tenant"], run["user"]), **listing(run)))
    for row, change in _rows("lastlook_retrospectives"):
        op.execute(change.values(person=person(row["tenant"], row["record"].get("user"))))
    for job, change in _rows("lastlook_jobs"):
        about = job["request"] or job["result"] or {}
        user = about.get("work", about).get("user")
        op.execute(change.values(person=job["person"] or person(job["tenant"], user), keep=7 * 86400))
    for table, link in (("lastlook_loops", "record"), ("lastlook_jobs", "id")):
        run_of = f"r.tenant = {table}.tenant AND r.id = {table}.{link}"
        op.execute(
            f"UPDATE {table} SET person = (SELECT person FROM lastlook_runs r WHERE {run_of}) "
            "WHERE person IS NULL"
        )


def _rows(name: str) -> Iterator[tuple[Any, sa.Update]]:
    """Each row, one at a time since runs may be large, with the statement that changes it."""
    connection = op.get_bind()
    table = sa.Table(name, sa.MetaData(), autoload_with=connection)
    for column in table.c:
        if isinstance(column.type, sa.Text):
            column.type = Json() if column.name in _JSON else Name()
    for tenant, id in connection.execute(sa.select(table.c.tenant, table.c.id)).all():
        this = (table.c.tenant == tenant) & (table.c.id == id)
        yield connection.execute(table.select().where(this)).mappings().one(), table.update().where(this)
