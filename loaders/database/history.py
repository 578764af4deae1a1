"""The jobs that work on the live version of a name, and on the one that is kept from before it."""

import re
from collections.abc import Callable

from loaders.database.writer import open_writer
from loaders.job import LoadError, Say
from service.store.versions import BOOK_NAME, WORDNET_NAME

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


def drop(url: str, name: str, say: Say) -> None:
    with open_writer(url, say) as writer:
        if not (found := _find(name, writer.live)) or found in (WORDNET_NAME, BOOK_NAME):
            raise LoadError(f"There is no dictionary named {name!r}. See `anagrid dictionaries`.")
        writer.switch(found, None)
        say(f"Dropped {found}.")


def restore(url: str, name: str, say: Say) -> None:
    """The live and the kept version change places, so doing it again undoes it."""
    with open_writer(url, say) as writer:
        if not (found := _find(name, writer.kept)) or not (kept := writer.kept(found)):
            raise LoadError(f"No earlier version of {name!r} is kept. See `anagrid dictionaries`.")
        writer.switch(found, kept.version, undoable=True)
        live = writer.live(found)
        say(
            f"Restored {found}, as it was loaded at {live.loaded_at}."
            if live
            else f"Dropped {found} again."
        )


def purge(url: str, name: str, say: Say) -> None:
    with open_writer(url, say) as writer:
        if not (found := _find(name, writer.kept)):
            raise LoadError(f"No earlier version of {name!r} is kept. See `anagrid dictionaries`.")
        writer.forget(found)
        say(f"Deleted the earlier version of {found}.")


def _find(name: str, has: Callable[[str], object]) -> str | None:
    """A clue bank is @clues or the like, and may be named without its @."""
    names = (name, f"@{name}") if NAME.fullmatch(name.removeprefix("@")) else ()
    return next(filter(has, names), None)
