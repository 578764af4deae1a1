"""Alembic revisions: the only source of schema."""
