"""Making puzzles: crosswords, Jumbles and word searches, and printing them."""
