"""Installs the language model, which is a file beside the database and not a version in it."""
