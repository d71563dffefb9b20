"""Users' memory, lessons and retrospectives."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("lastlook_jobs", sa.Column("person", sa.Text))
    op.create_index("ix_lastlook_jobs_person", "lastlook_jobs", ["person"])
    op.create_table(
        "lastlook_people",
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("forgotten", sa.Text, nullable=False),
        sa.Column("consolidated", sa.Double, nullable=False),
    )
    op.create_table(
        "lastlook_fields",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("person", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("statements", sa.Text, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("expires", sa.Double, index=True),
        sa.Index("lastlook_fields_by_key", "person", "key", unique=True),
        sa.Index("lastlook_fields_by_time", "person", "updated"),
    )
    op.create_table(
        "lastlook_lessons",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("seen", sa.Integer, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Index("lastlook_lessons_by_key", "tenant", "key", unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lastlook_retrospectives",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("expires", sa.Double, nullable=False, index=True),
        sa.Column("record", sa.Text, nullable=False),
        sa.Index("lastlook_retrospectives_by_time", "tenant", "created"),
    )
    for table in ("lastlook_fields", "lastlook_lessons"):
        _index_terms(table)


def _index_terms(table: str) -> None:
    search = f"{table}_search"
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            f"CREATE INDEX {search} ON {table} USING gin (array_to_tsvector(string_to_array(terms, ' '))) "
            "WITH (fastupdate = off)"
        )
        return
    op.execute(
        f"CREATE VIRTUAL TABLE {search} USING fts5(terms, content={table}, content_rowid=id, detail=none)"
    )
    add = f"INSERT INTO {search}(rowid, terms) VALUES (new.id, new.terms);"
    drop = f"INSERT INTO {search}({search}, rowid, terms) VALUES ('delete', old.id, old.terms);"
    for event, steps in {"insert": add, "delete": drop, "update": drop + add}.items():
        op.execute(f"CREATE TRIGGER {search}_{event} AFTER {event} ON {table} BEGIN {steps} END")
