"""Whole fills: no slot without a word, no crossing in dispute, and no word twice."""
