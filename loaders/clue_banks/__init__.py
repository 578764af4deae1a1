"""Versions that are clue banks: reading past clues, indexing them and publishing them."""
