"""Making a crossword: its blocks, its fill or its criss-cross, and its clues."""
