"""Whole crosswords: the grid, its files, filling it and solving it."""
