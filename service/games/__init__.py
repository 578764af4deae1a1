"""Playing word games: a rack on a Scrabble board, and Wordle."""
