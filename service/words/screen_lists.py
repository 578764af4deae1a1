"""The lists of offensive and sensitive words, in screen.txt."""

import re
from pathlib import Path

LISTS = Path(__file__).with_name("screen.txt")


def screen_lists() -> dict[str, list[str]]:
    """By their headings."""
    text = re.sub("#.*", "", LISTS.read_text(encoding="utf-8"))
    return {name: words.split() for name, words in re.findall(r"\[(.*)\]([^\[]*)", text)}
