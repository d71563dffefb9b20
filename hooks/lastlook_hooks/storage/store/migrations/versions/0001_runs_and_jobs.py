"""Runs, callers' loops, jobs and logins."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "lastlook_runs",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("run_id", sa.Text),
        sa.Column("user", sa.Text),
        sa.Column("policy", sa.Text),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("expires", sa.Double, nullable=False, index=True),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("score", sa.Double),
        sa.Column("waiting", sa.Boolean, nullable=False),
        sa.Column("task", sa.Text),
        sa.Column("facts", sa.Text),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("edits", sa.Text),
        sa.Column("decision", sa.Text),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Index("lastlook_runs_by_time", "tenant", "waiting", "created"),
    )
    op.create_table(
        "lastlook_loops",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("attempts", sa.Text, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
    )
    op.create_table(
        "lastlook_jobs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("request", sa.Text),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("progress", sa.Text, nullable=False),
        sa.Column("result", sa.Text),
        sa.Column("error", sa.Text),
        sa.Column("expires", sa.Double),
        sa.Index("lastlook_jobs_by_state", "tenant", "state"),
    )
    op.create_table(
        "lastlook_logins",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("proof", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
    )
