"""A short list of words, any of which may have a clue, to make a puzzle from."""

from collections.abc import Iterator
from itertools import chain

from loaders.entries.garbage import GARBLED
from loaders.job import LoadError, Say
from loaders.readers.documents import ReadOptions, read_files
from loaders.readers.formats.decorations import bare
from loaders.readers.formats.rows import Skip
from service.errors import BadInput
from service.words.letters import ENGLISH, Alphabet
from service.words.limits import MAX_MADE_WORDS


def read_clued_words(path: str, encoding: str | None, say: Say) -> list[tuple[str, str]]:
    words = []
    try:
        for word in _words(path, encoding, say):
            words.append(word)
            if len(words) > MAX_MADE_WORDS:
                raise LoadError(
                    f"{path} has more than the limit of {MAX_MADE_WORDS} words. Split it."
                )
    except LoadError as error:
        raise BadInput(str(error)) from None
    if not words:
        raise BadInput(f"{path} has no words. Write one on each line, with any clue after a comma.")
    return words


def _words(path: str, encoding: str | None, say: Say) -> Iterator[tuple[str, str]]:
    options = ReadOptions("clued", encoding)
    for parsed, report in read_files([path], Alphabet("und"), options, say):
        for row in chain(report.skips, parsed.rows()):
            if isinstance(row, Skip):
                say(f"{report.name}, line {row.line}: skipped, {row.reason}: {row.text[:60]!r}")
            elif GARBLED.search(word := bare(row.spelling)):
                raise LoadError(
                    f"{report.name} is garbled on line {row.line}. Name its --encoding."
                )
            elif ENGLISH.fold(word):
                yield word, " ".join(row.definition.split())
            else:
                say(f"{report.name}, line {row.line}: skipped, no letters: {word[:60]!r}")
