"""A crossword: its grid, its clues, and the files that it comes in. No dictionary is needed."""
