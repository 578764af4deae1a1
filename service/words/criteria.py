"""What an entry must be to answer a question.

The shelves apply every filter. SQL applies those that `service.store.lookups` lists.
"""

from dataclasses import dataclass, fields
from functools import cached_property

from service.words.limits import MAX_LETTERS
from service.words.patterns import ANYTHING, Cell, Pattern


@dataclass(frozen=True)
class Criteria:
    pattern: Pattern = ANYTHING
    min_length: int = 1
    max_length: int = MAX_LETTERS
    contains: str = ""
    """Letters that must all be there. Repeats count."""
    excludes: str = ""
    enumeration: tuple[int, ...] = ()
    min_score: int = 0
    hidden: int = 0
    """Tag bits, none of which the entry may have."""
    hidden_labels: int = 0
    only: int = 0
    """Tag and label bits, all of which the entry must have."""
    max_score: int | None = None
    uses: str = ""
    """If there are any, the only letters that may be there, each as often as needed."""

    def filters_in_use(self) -> set[str]:
        """The names of the fields that are not at their defaults."""
        return {each.name for each in fields(self) if getattr(self, each.name) != each.default}

    @cached_property
    def somewhere(self) -> str:
        """Letters that must be in the entry, at no fixed place."""
        floating = (cell for run in self.pattern.floating for cell in run)
        return self.contains + "".join(cell.letters for cell in floating if cell.known)

    @cached_property
    def lengths(self) -> range:
        """The lengths that every part allows."""
        shortest = max(self.min_length, self.pattern.min_length, len(self.contains))
        longest = self.max_length
        if not self.pattern.starred:
            longest = min(longest, self.pattern.min_length)
        if total := sum(self.enumeration):
            shortest, longest = max(shortest, total), min(longest, total)
        return range(shortest, longest + 1)


def exactly(letters: str) -> Criteria:
    """The one entry with these letters. `contains` lets it be found by its signature."""
    return Criteria(Pattern(letters, (tuple(map(Cell, letters)),)), contains=letters)
