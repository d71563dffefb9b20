"""Vectors, cached answers, and whom each lesson serves."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.drop_column("lastlook_people", "consolidated")
    op.create_table(
        "lastlook_answers",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("tenant", sa.Text, nullable=False),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("scope", "key", "question", "answer", "needs")
        ),
        sa.Column("expires", sa.Double, nullable=False, index=True),
        sa.Column("person", sa.Text, index=True),
        sa.Index("lastlook_answers_by_key", "scope", "key", unique=True),
    )
    for column in (
        sa.Column("scope", sa.Text, nullable=False, server_default=""),
        sa.Column("state", sa.Text, nullable=False, server_default="waiting"),
        sa.Column("about", sa.Text),
        sa.Column("expires", sa.Double),
        *(
            sa.Column(f"{count}_{arm}", sa.Integer, nullable=False, server_default="0")
            for count in ("runs", "passes")
            for arm in ("with", "without")
        ),
    ):
        op.add_column("lastlook_lessons", column)
    # The others were made from the text of runs, and nothing says whose. They wait for a person.
    op.execute("UPDATE lastlook_lessons SET scope = tenant, state = 'shared' WHERE origin = 'person'")

    for table, owner in {"fields": "person", "lessons": "scope", "answers": "scope"}.items():
        name = f"lastlook_{table}"
        op.add_column(name, sa.Column("model", sa.Text, nullable=False, server_default=""))
        op.add_column(name, sa.Column("vector", sa.LargeBinary))
        op.add_column(name, sa.Column("embedded", sa.Double, nullable=False, server_default="0"))
        op.create_index(f"{name}_by_model", name, [owner, "model", "embedded"])
