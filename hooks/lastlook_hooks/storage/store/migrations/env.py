"""Alembic runs this, on the connection that `Store` has locked."""

from alembic import context

from lastlook_hooks.storage.store import tables

context.configure(connection=context.config.attributes["connection"], version_table=tables.VERSION)
context.run_migrations()
