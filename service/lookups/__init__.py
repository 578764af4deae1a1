"""The main job: anagrams, crossword patterns, racks, words, and batches of them."""
