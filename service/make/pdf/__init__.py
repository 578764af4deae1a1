"""Puzzles as PDFs: the empty puzzle first, and its key on a page of its own."""
