"""Writes a dictionary out as text. Hidden entries go too."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from loaders.errors import LoadError
from loaders.reading.formats.quoting import quoted_if_needed
from service.words.letters import signature
from service.words.shelves import ALL_ROWS, Shelf

Exported = tuple[str, str, int]
"""An entry's letters, best spelling and score."""


def read_for_export(shelves: Iterable[Shelf]) -> list[Exported]:
    return sorted(
        (letters, shelf.word(row), score)
        for shelf in shelves
        for row, (letters, score) in enumerate(
            zip(shelf.strings(ALL_ROWS).tolist(), shelf.scores.tolist(), strict=True)
        )
    )


def export_lines(entries: Iterable[Exported], shape: str) -> Iterator[str]:
    if shape == "words":
        return (f"{word}\n" for _, word, _ in entries)
    if shape == "scored":
        return (f"{quoted_if_needed(word)};{score}\n" for _, word, score in entries)
    signed = sorted((signature(letters), letters) for letters, _, _ in entries)
    if shape == "signed":
        return (f"{key} {letters}\n" for key, letters in signed)
    families = groupby(signed, key=lambda pair: pair[0])
    return (f"{key} {' '.join(letters for _, letters in family)}\n" for key, family in families)


def export_by_length(entries: Iterable[Exported], shape: str, folder: Path) -> int:
    """Write `5.txt` and so on, and return how many files that made."""
    by_length: dict[int, list[Exported]] = defaultdict(list)
    for entry in entries:
        by_length[len(entry[0])].append(entry)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = {f"{length}.txt" for length in by_length}
        others = {path.name for path in folder.glob("*.txt") if path.stem.isdecimal()} - names
        if others:
            raise LoadError(f"{folder} has {min(others)} from another export. Use an empty folder.")
        for length, shelf in by_length.items():
            with (folder / f"{length}.txt").open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(export_lines(shelf, shape))
    except OSError as error:
        raise LoadError(f"Cannot write to {folder}: {error.strerror}.") from None
    return len(by_length)
