"""The embedded database, which the first command that needs it loads or brings up to date."""

import subprocess
import sys
from contextlib import closing, suppress

from anagrid.terminal import say
from loaders.builtin import identity
from loaders.clue_book import files
from loaders.definitions import recipe
from loaders.definitions.download import FETCHED_RELEASE, local_wordnet
from loaders.definitions.wordnet import read_files, release_of
from service.errors import OldSchema, Problem
from service.settings import BUILTIN_NAME, Settings, embedded_path
from service.snapshot.layers import layer_names
from service.store.catalog import Live, already_loaded
from service.store.database import Database
from service.store.indexes import is_stored
from service.store.versions import Kind, Version


def prepare(settings: Settings, dictionary: str | None, whole: bool = False) -> None:
    """Load what is missing or old of the built-in data. A configured database is never touched.

    `whole` is for a server and for making puzzles, which need the definitions and the clue book.
    """
    live = migrate(settings)
    names = layer_names(dictionary or settings.default_dictionary)
    if live is None or BUILTIN_NAME not in names:
        return
    english = live.word_lists.get(BUILTIN_NAME)
    if not english:
        say(f"Setting up {embedded_path()}. This happens once.")
        if not _run("load", "--builtin", "--if-missing"):
            raise Problem("The built-in dictionary could not be loaded.")
    elif identity.is_untouched(english.digest):
        if english.digest != identity.fingerprint():
            say("This release has a better built-in dictionary. Loading it, which happens once.")
            if not _run("load", "--builtin", "--if-untouched"):
                say("Going on with the old one.")
    elif identity.is_behind(english) and whole:
        say(identity.left_alone(BUILTIN_NAME))
    _prepare_book(live, whole)
    _prepare_definitions(live, whole)
    if whole:
        _renew_indexes(settings)


def migrate(settings: Settings) -> Live | None:
    """Returns what is loaded, or None for a configured database. A copy of an old file is kept."""
    if settings.database_url:
        return None
    try:
        return _live(settings)
    except OldSchema:
        if not _run("migrate"):
            raise Problem(f"{embedded_path()} could not be migrated.") from None
    return _live(settings)


def _live(settings: Settings) -> Live:
    with closing(Database(settings.url, 1, settings.query_timeout_ms)) as database:
        return already_loaded(database)


def _prepare_book(live: Live, whole: bool) -> None:
    """The book goes with the definitions. So a database with none gets it only if `whole`."""
    book, wanted = live.clue_book, whole or live.of_kind(Kind.DEFINITIONS)
    if book.digest != files.fingerprint() if book else wanted:
        say("Loading this release's clue book, which happens once.")
        if not _run("load-clues", "--builtin"):
            say("Going on without it.")


def _prepare_definitions(live: Live, whole: bool) -> None:
    """WordNet is fetched or loaded unasked only if `whole`. Any command renews old definitions."""
    loaded = live.of_kind(Kind.DEFINITIONS)
    if loaded and not recipe.is_current(loaded[0].digest):
        if _can_renew(loaded[0], whole):
            say("This release has better definitions. Loading them, which happens once.")
            if not _run("load-definitions"):
                say("Going on with the old definitions.")
        elif whole:
            say("This release has better definitions. Run `anagrid load-definitions PATH` again.")
    elif whole and not loaded and not _run("load-definitions"):
        say("Going on without definitions.")


def _renew_indexes(settings: Settings) -> None:
    """Those that another release stored are of no use to this one."""
    from service.snapshot.indexes import USAGE  # noqa: PLC0415 - lookups need none of it

    with closing(Database(settings.url, 1, settings.query_timeout_ms)) as database:
        is_current = is_stored(database, USAGE.digest)
        has_some = database.rows("SELECT 1 FROM indexes LIMIT 1")
    if has_some and not is_current:
        _run("migrate")


def _can_renew(loaded: Version, may_fetch: bool) -> bool:
    """Whether the WordNet within reach is the release that the user loaded."""
    release = FETCHED_RELEASE if may_fetch else None
    if path := local_wordnet():
        with suppress(Problem):
            release = release_of(read_files(path))
    return release is not None and loaded.sources[0] == recipe.sources(release)[0]


def _run(*arguments: str) -> bool:
    """Runs a command in a child process, so that a server does not keep the loader's memory."""
    command = [sys.executable, "-P", "-m", "anagrid", *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, check=False).returncode == 0  # noqa: S603
