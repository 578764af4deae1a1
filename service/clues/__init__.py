"""Ranking the words that fit a slot by a clue, and the past clues of an answer."""
