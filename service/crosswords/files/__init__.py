"""Puzzle files: .puz, .ipuz and .xd. No dictionary is needed."""
