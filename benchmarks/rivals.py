"""What the lookups are measured against: the textbook service, a trie, and an empty route."""

import gc
import heapq
import os
from typing import Annotated

import sqlalchemy as sa
import uvicorn
from fastapi import Depends, FastAPI
from sqlalchemy.orm import Session

from benchmarks.figures import megabytes
from service.store.urls import parse_url
from tests.support.mysql import execute, free_port

textbook = sa.Table(
    "textbook",
    sa.MetaData(),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("word", sa.String(64), index=True),
    sa.Column("signature", sa.String(64), index=True),
    sa.Column("score", sa.Integer),
)


def textbook_engine(url):
    return sa.create_engine(parse_url(url), pool_pre_ping=True)


def fill_textbook(url):
    """From the same words as Anagrid's."""
    with textbook_engine(url).begin() as connection:
        textbook.create(connection)
        connection.exec_driver_sql(
            "INSERT INTO textbook (word, signature, score)"
            " SELECT letters, signature, score FROM words ORDER BY letters"
        )
        analyze = "ANALYZE TABLE" if connection.dialect.name == "mysql" else "ANALYZE"
        connection.exec_driver_sql(f"{analyze} textbook")


def best(session, condition):
    query = sa.select(textbook.c.word, textbook.c.score).where(condition)
    rows = session.execute(query.order_by(textbook.c.score.desc()).limit(50))
    return [{"word": word, "score": score} for word, score in rows]


def fitting(session, pattern):
    return best(session, textbook.c.word.like(pattern.replace("?", "_")))


class Trie:
    """Nested dicts. A walk goes level by level, and follows only the branches that still fit."""

    def __init__(self, rows):
        self._root = {}
        for word, score in rows:
            node = self._start(word)
            for letter in word:
                node = node.setdefault(letter, {})
            node[None] = (-score, word)

    def _start(self, _):
        return self._root

    def fitting(self, pattern):
        nodes = [self._start(pattern)]
        for cell in pattern:
            if cell == "?":
                nodes = [child for node in nodes for letter, child in node.items() if letter]
            else:
                nodes = [node[cell] for node in nodes if cell in node]
        return heapq.nsmallest(50, [node[None] for node in nodes if None in node])


class TriePerLength(Trie):
    """Stronger: it never enters a branch whose words have the wrong length."""

    def _start(self, word):
        return self._root.setdefault(len(word), {})


_TRIES = {}


def build_tries(url):
    """In a process of their own: millions of nodes would slow every allocation beside them."""
    rows, before = execute(url, "SELECT word, score FROM textbook"), megabytes(os.getpid())
    _TRIES["c"] = Trie(rows)
    size = megabytes(os.getpid()) - before
    _TRIES["c2"] = TriePerLength(rows)
    gc.freeze()
    return size


def trie_fitting(name, pattern):
    return _TRIES[name].fitting(pattern)


def serve():
    engine, app = textbook_engine(os.environ["ANAGRID_DATABASE_URL"]), FastAPI()

    def new_session():
        with Session(engine) as session:
            yield session

    @app.get("/v1/anagrams")
    def anagrams(letters: str, session: Annotated[Session, Depends(new_session)]):
        return {"results": best(session, textbook.c.signature == "".join(sorted(letters)))}

    @app.get("/v1/crossword")
    def crossword(pattern: str, session: Annotated[Session, Depends(new_session)]):
        return {"results": fitting(session, pattern)}

    @app.get("/v1/empty")
    async def empty():
        return {}

    config = uvicorn.Config(app, port=free_port(), log_level="warning")
    listening = config.bind_socket()
    listening.listen()
    print(f"http://127.0.0.1:{config.port}", flush=True)
    uvicorn.Server(config).run([listening])


if __name__ == "__main__":
    serve()
