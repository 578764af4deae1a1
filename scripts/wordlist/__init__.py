"""Builds the built-in dictionary's data file. `python -m scripts.wordlist --help` says how."""
