"""Records a release in tests/released: `python -m tests.support.release`. It replaces nothing."""

import gzip
import json
import subprocess
import tempfile
from pathlib import Path

import sqlalchemy as sa

from loaders.clue_book.jobs import load_book
from loaders.definitions.jobs import load_wiktionary
from service import __version__
from service.store.catalog import SCHEMA_REVISION
from tests.support.dictionaries import load_bank, load_sample, load_text
from tests.support.mysql import QUICK, MySQLServer, find_mysqld, scratch_schema
from tests.support.processes import Server
from tests.support.released import FOLDER, RELEASES, recorded_replies, restore
from tests.support.wiktionary import write_extract
from tests.support.wordnet import write_wordnet

# Only questions with one right answer. A ranking by a model may improve from release to release.
NEW_QUESTIONS = [
    ("/v1/crossword?pattern=????&sort=random&seed=2026-12-26&limit=3", None),
    ("/v1/crossword?uses=acelt&only=standard&max_score=61&limit=2", None),
    ("/v1/rack?letters=cats?&sort=points&limit=2", None),
    ("/v1/equations?query=AaB;AoB&total=true", None),
    ("/v1/clues?answer=oreo&total=true", None),
    ("/v1/words", {"words": ["geese", "zzz"], "define": True}),
    ("/v1/anagrams", {"letters": ["lorac", "ta?"]}),
    ("/v1/grid", {"rows": ["##r#", "la?c", "##m#", "##e#"], "slots": ["1d"], "exclude": ["rome"]}),
    ("/v1/crossword?length=5&only=everyday&sort=random&seed=secret&offset=2&limit=1", None),
    ("/v1/equations?query=/lorac&total=true", None),
    ("/v1/clues?answer=coral", None),
    ("/api/v2/entries/de/Häuser", None),
    ("/v1/board", {"rack": "cats?", "total": True, "limit": 1}),
    ("/v1/wordle", {"guesses": [{"word": "coral", "marks": "gygyg"}]}),
    (
        "/v1/puzzles/write?format=puz&dry_run=true",
        {"rows": ["at"], "cells": [{"row": 0, "column": 0, "given": "a"}]},
    ),
]


def fill(url, folder):
    load_sample(url, write_wordnet(folder / "wordnet"))
    load_text(url, "antes\n", "es", language="es")  # it is kept, for restore
    load_text(url, "word,score,definition\naño,60,doce meses\nano,30,\n", "es", language="es")
    load_bank(url, "OREO\tTwist-off snack\n")
    (folder / "c.tsv").write_text("CORAL\teasy\tReef builder\n")
    load_book(url, print, folder)
    load_wiktionary(url, write_extract(folder / "de.jsonl"), "de", print)


def databases(folder):
    fill(f"sqlite:///{folder}/made.db", folder)
    yield "sqlite", (folder / "made.db").read_bytes()
    with MySQLServer(*QUICK) as mysql, scratch_schema(mysql.url) as url:
        fill(url, folder)
        command = [find_mysqld().with_name("mysqldump"), "--no-defaults", "--compact", "--hex-blob"]
        account = ["--host=127.0.0.1", f"--port={mysql.port}", "--user=root"]
        yield "mysql", subprocess.check_output([*command, *account, sa.make_url(url).database])


def replies(server):
    """To the questions of every release, each with its second page."""
    earlier = [(e["target"], e["body"]) for release in RELEASES for e in recorded_replies(release)]
    firsts = {repr(each): each for each in earlier + NEW_QUESTIONS if "cursor=" not in each[0]}
    for first, body in firsts.values():
        targets = [first]
        for target in targets:
            response = server.client.request("POST" if body else "GET", target, json=body)
            reply = response.json()
            yield {"target": target, "body": body, "status": response.status_code, "reply": reply}
            if target == first and isinstance(reply, dict) and reply.get("next"):
                targets.append(f"{first}&cursor={reply['next']}")


def write_new(name, data):
    with (FOLDER / name).open("xb") as file:
        file.write(data)


def main():
    with tempfile.TemporaryDirectory() as name:
        if not (FOLDER / f"{SCHEMA_REVISION}.sqlite.gz").exists():
            for engine, data in databases(Path(name)):
                write_new(f"{SCHEMA_REVISION}.{engine}.gz", gzip.compress(data, mtime=0))
        restore(url := f"sqlite:///{name}/served.db", SCHEMA_REVISION)
        with Server(url) as server:
            lines = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in replies(server))
            schema = json.dumps(server.get("/openapi.json").json(), ensure_ascii=False)
    write_new(f"{__version__}-replies.jsonl", lines.encode())
    write_new(f"{__version__}-openapi.json", f"{schema}\n".encode())


if __name__ == "__main__":
    main()
