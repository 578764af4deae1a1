"""The commands that serve, load and manage. Each imports what it alone needs."""
# ruff: noqa: PLC0415

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from anagrid import embedded, puzzle_files
from anagrid.terminal import print_reply, say
from service.errors import BadInput
from service.lookups.dictionaries import dictionaries
from service.lookups.output import dictionary_lines
from service.settings import BUILTIN_NAME, Settings, embedded_path
from service.snapshot.library import Library
from service.store.engines import new_engine
from service.store.urls import parse_url
from service.words.letters import language_code

Run = Callable[[Settings, Namespace], int]


def serve(settings: Settings, options: Namespace) -> int:
    from service.api import server

    def announce(address: str) -> None:
        print(f"Anagrid is serving at {address} (the API is described at /docs)", flush=True)

    # A malformed URL is an error, and a database that is down is not.
    new_engine(parse_url(settings.url), {})
    embedded.prepare(settings, None, whole=True)
    server.serve(settings, options.host, options.port, options.workers, announce)
    return 0


def migrate(settings: Settings, _: Namespace) -> int:
    from loaders.database.writer import open_writer

    with open_writer(settings.url, say):
        say("The schema is up to date.")
    return 0


def load(settings: Settings, options: Namespace) -> int:
    from loaders.readers.documents import ReadOptions
    from loaders.word_lists import jobs

    if not (options.files or options.builtin or options.remove):
        raise BadInput(
            "Say what to load: `anagrid load FILE --name NAME` or `anagrid load --builtin`."
        )
    name = BUILTIN_NAME if options.name is None else options.name
    if options.name is None and not options.builtin:
        # A language's own name will do for its Wiktionary, unless that is the built-in one's.
        name = language_code(options.language or name) if options.format == "wiktionary" else name
        if name == BUILTIN_NAME:
            raise BadInput("Name the dictionary with --name.")
    if options.if_untouched and (options.files or options.add or options.remove):
        raise BadInput("--if-untouched goes with --builtin alone.")
    if options.rescore and not (options.files and (options.add or options.builtin)):
        raise BadInput("--rescore goes with a file, and --add or --builtin.")
    if (options.format or options.numbers) and not options.files:
        raise BadInput("--format and --numbers go with a file to load.")
    if options.min_count and options.format != "corpus":
        raise BadInput("--min-count goes with --format corpus.")
    reading = ReadOptions(
        options.format, options.encoding, options.numbers, options.min_count or 1, options.strict
    )
    job = jobs.Load(
        name,
        options.files,
        reading=reading,
        builtin=options.builtin,
        add=options.add,
        rescore=options.rescore,
        remove=options.remove,
        language=options.language,
        if_missing=options.if_missing,
        if_untouched=options.if_untouched,
        dry_run=options.dry_run,
    )
    if job.edits and not job.dry_run:
        embedded.prepare(settings, job.name)
    jobs.load(settings.url, job, say)
    return 0


def load_definitions(settings: Settings, options: Namespace) -> int:
    from loaders.clue_book.jobs import load_book
    from loaders.definitions.jobs import load_wiktionary, load_wordnet
    from loaders.readers.wiktionary.extract import is_extract

    path, is_english = options.path, language_code(options.language or "en") == "en"
    if path and (not is_english or path == "-" or ".json" in Path(path).name or is_extract(path)):
        load_wiktionary(settings.url, path, options.language, say)
        return 0
    if not is_english:
        raise BadInput("WordNet is English. Name a Wiktionary extract, as kaikki.org offers them.")
    load_book(settings.url, say)  # first, since it needs no download
    load_wordnet(settings.url, Path(path) if path else None, say)
    return 0


def load_clues(settings: Settings, options: Namespace) -> int:
    from loaders.clue_banks import jobs
    from loaders.clue_book.jobs import load_book

    if options.builtin:
        if options.files or options.add or options.dry_run or options.language != "en":
            raise BadInput("--builtin loads the English clue book, and takes no file or option.")
        load_book(settings.url, say)
        return 0
    if not options.files:
        raise BadInput("Say what to load: `anagrid load-clues FILE`, or --builtin for the book.")
    job = jobs.LoadClues(
        options.files, options.add, options.language, options.encoding, options.dry_run
    )
    jobs.load_clues(settings.url, job, say)
    return 0


def load_model(settings: Settings, options: Namespace) -> int:
    from loaders.language_model import jobs

    jobs.load_model(options.source or jobs.DEFAULT_MODEL, settings.model_path, say)
    return 0


def export(settings: Settings, options: Namespace) -> int:
    from loaders.word_lists.export import export_by_length, export_lines, read_for_export

    embedded.prepare(settings, options.name)
    with closing(Library(settings)) as library:
        entries = library.read(
            options.name, lambda s: read_for_export(s.layers.versions, s.shelves(), options.format)
        )
    if options.by_length:
        files = export_by_length(entries, options.format, Path(options.by_length))
        say(f"Wrote {len(entries.drafts):,} entries to {files} files in {options.by_length}.")
    else:
        sys.stdout.writelines(export_lines(entries, entries.drafts, options.format))
    return 0


def list_dictionaries(settings: Settings, options: Namespace) -> int:
    if not embedded_path().exists():
        embedded.prepare(settings, None)
    embedded.migrate(settings)
    with closing(Library(settings)) as library:
        reply, kept = dictionaries(library), library.catalog.kept_names()
    print_reply(dictionary_lines, reply, options.json)
    if kept and not options.json:
        say(f"`anagrid restore` can bring back an earlier version of: {', '.join(kept)}.")
    if not reply["results"]:
        say("The database is empty. `anagrid load --builtin` loads the English dictionary.")
    return 0


def change_version(settings: Settings, options: Namespace) -> int:
    from loaders.database import history

    getattr(history, options.command)(settings.url, options.name, say)
    return 0


def _then_indexing(command: Run) -> Run:
    def run(settings: Settings, options: Namespace) -> int:
        status = command(settings, options)
        if not getattr(options, "dry_run", False):
            from anagrid.indexes import refresh_indexes

            refresh_indexes(settings)
        return status

    return run


COMMANDS: dict[str, Run] = {
    "serve": serve,
    "migrate": _then_indexing(migrate),
    "load": _then_indexing(load),
    "load-definitions": _then_indexing(load_definitions),
    "load-clues": load_clues,
    "load-model": load_model,
    "export": export,
    "dictionaries": list_dictionaries,
    "read": puzzle_files.read,
    "write": puzzle_files.write,
    **dict.fromkeys(("drop", "restore", "purge"), _then_indexing(change_version)),
}
