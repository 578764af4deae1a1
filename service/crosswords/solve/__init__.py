"""Solving a whole crossword from the likelihoods of each slot's candidates."""
