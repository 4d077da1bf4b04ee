"""Alembic's environment. The program hands it a connection with a transaction already begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
