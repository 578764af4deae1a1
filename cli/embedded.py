"""The embedded database, which the first command that needs it creates and loads."""

import subprocess
import sys
from contextlib import closing

from cli.printing import say
from service.errors import Problem
from service.settings import BUILTIN_NAME, Settings, embedded_path
from service.store.catalog import already_loaded
from service.store.database import Database
from service.store.versions import Kind


def prepare(settings: Settings, dictionary: str | None, definitions: bool = False) -> None:
    """Load what is missing of the built-in dictionary. A configured database is never touched."""
    if settings.database_url or (dictionary or settings.default_dictionary) != BUILTIN_NAME:
        return
    with closing(Database(settings.url, 1, settings.query_timeout_ms)) as database:
        live = already_loaded(database)
    if BUILTIN_NAME not in live.word_lists:
        say(f"Setting up {embedded_path()}. This happens once.")
        if not _run("load", "--builtin", "--if-missing"):
            raise Problem("The built-in dictionary could not be loaded.")
    if definitions and not live.of_kind(Kind.DEFINITIONS):
        from loaders.definitions.wordnet import HOW_TO_GET_WORDNET, find_wordnet  # noqa: PLC0415

        if not find_wordnet():
            say(f"Definitions and clues are off. {HOW_TO_GET_WORDNET}")
        elif not _run("load-definitions"):
            say("Going on without definitions.")


def _run(*arguments: str) -> bool:
    """In a process of its own, so that a server does not keep the loader's memory."""
    command = [sys.executable, "-P", "-m", "cli", *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, check=False).returncode == 0  # noqa: S603
