"""Cryptic clues: a definition at one end, and wordplay for the same answer in the rest."""
