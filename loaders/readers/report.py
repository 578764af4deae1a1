"""What a job read from each file, and what it did with it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from loaders.readers.formats.rows import Skip

_SKIPS_SHOWN = 50
_TEXT_SHOWN = 60


@dataclass
class FileReport:
    name: str
    encoding: str
    format: str = ""
    loaded: int = 0
    merged: int = 0
    skipped: int = 0
    faults: int = 0
    skips: list[Skip] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def skip(self, skip: Skip) -> None:
        self.skipped += 1
        self.faults += skip.is_fault
        if len(self.skips) < _SKIPS_SHOWN:
            self.skips.append(skip)

    def lines(self) -> Iterator[str]:
        read = self.loaded + self.merged + self.skipped
        encoding = f", encoding {self.encoding}" if self.encoding else ""
        yield f"{self.name}: format {self.format}{encoding}"
        yield (
            f"  {read:,} read, {self.loaded:,} loaded, {self.merged:,} merged, "
            f"{self.skipped:,} skipped"
        )
        for line, reason, text, _ in self.skips:
            # repr keeps a file's control characters out of the terminal.
            yield f"  {f'line {line}: ' if line else ''}skipped, {reason}: {text[:_TEXT_SHOWN]!r}"
        if self.skipped > len(self.skips):
            yield f"  and {self.skipped - len(self.skips):,} more skipped"
        yield from (f"  {note}" for note in self.notes)
