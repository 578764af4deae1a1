"""Ranking the words that fit a slot by a clue."""
