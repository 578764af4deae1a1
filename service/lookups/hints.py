"""Sentences that say how an input was read, where that may surprise, or why nothing can match."""

from collections import Counter
from collections.abc import Iterator, Sequence

from service.clues.clue import Clue
from service.words.criteria import Criteria
from service.words.entries import enumeration_key
from service.words.patterns import ANYTHING, Pattern
from service.words.tiles import Tiles


def gaps_as_blanks(pattern: Pattern, words: Sequence[str]) -> str:
    lengths = ",".join(str(len(word)) for word in words)
    return (
        f"With no ? in a pattern, a space or a hyphen is a blank, so this was read as "
        f"{pattern.text}. For the words themselves, give {''.join(words)}, with "
        f"({lengths}) as the enumeration or the clue."
    )


def contradictions(criteria: Criteria, tiles: Tiles | None = None) -> Iterator[str]:
    """Why no entry of any dictionary could meet the criteria."""
    pattern = criteria.pattern
    known = Counter(cell.letters for run in pattern.runs for cell in run if cell.known)
    for field, needed in (("the pattern", known), ("contains", criteria.contains)):
        if clash := sorted(set(needed) & set(criteria.excludes)):
            yield (
                f"Nothing can match: {field} has {' and '.join(clash)}, which excludes rules out "
                "of the whole word. To rule a letter out of one blank, write it as in [^s]."
            )
        if criteria.uses and (lacking := sorted(set(needed) - set(criteria.uses))):
            yield f"Nothing can match: {field} has {' and '.join(lacking)}, which uses lacks."
    if not criteria.lengths:
        yield f"Nothing can match, since the lengths disagree: {_lengths(criteria, tiles)}."
    elif tiles:
        missing = (known | Counter(criteria.contains)) - Counter(tiles.letters)
        if missing.total() > tiles.blanks:
            yield (
                f"Nothing can match: the letters lack {' and '.join(missing.elements())}. "
                "A pattern or contains only filters, so add what is on the board to the letters."
            )


def unused_enumeration(clue: Clue, criteria: Criteria, applied: Sequence[int]) -> Iterator[str]:
    total, shown = sum(clue.enumeration), enumeration_key(clue.enumeration)
    if not total or tuple(applied) == clue.enumeration:
        return
    if criteria.enumeration:
        yield f"The enumeration that was asked for overrules the clue's {shown}."
    elif total in criteria.lengths:
        yield f"No entry that fits is spelt as {shown}, so only its {total} letters were applied."
    else:
        yield (
            f"The clue's {shown} makes {total} letters, but {_lengths(criteria, None)}. "
            f"The {shown} was ignored."
        )


def _lengths(criteria: Criteria, tiles: Tiles | None) -> str:
    """Each part of a question that bounds the length."""
    pattern, parts, unbounded = criteria.pattern, [], Criteria()
    if pattern != ANYTHING:
        parts.append(f"the pattern has {'at least ' * pattern.starred}{pattern.min_length}")
    if criteria.enumeration:
        parts.append(f"the enumeration has {sum(criteria.enumeration)}")
    if tiles:
        parts.append(f"the letters number {tiles.size}")
    elif criteria.max_length != unbounded.max_length:
        parts.append(f"the most allowed is {criteria.max_length}")
    if criteria.min_length not in (unbounded.min_length, tiles and tiles.size):
        parts.append(f"the fewest allowed is {criteria.min_length}")
    if criteria.contains and not tiles:
        parts.append(f"contains has {len(criteria.contains)}")
    return ", and ".join(parts)
