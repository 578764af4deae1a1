"""Checks the clue book, and chooses answers for it."""
