"""Definitions of the pronouns, prepositions and conjunctions, which WordNet leaves out."""

from pathlib import Path

FUNCTION_WORDS_FILE = Path(__file__).with_suffix(".txt")
FUNCTION_WORDS = {
    word: (part_of_speech, definition)
    for line in FUNCTION_WORDS_FILE.read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
    for word, part_of_speech, definition in [line.split(" | ")]
}
