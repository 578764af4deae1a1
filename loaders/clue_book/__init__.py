"""The built-in clue book: model-written clues for common English answers."""
