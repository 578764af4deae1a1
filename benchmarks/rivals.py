"""What the lookups are measured against: the textbook service, a trie, and an empty route."""

import heapq
import os
from typing import Annotated

import sqlalchemy as sa
import uvicorn
from fastapi import Depends, FastAPI
from sqlalchemy.orm import Session

from service.store.engines import parse_url
from tests.support.mysql import free_port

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
    """One trie for each length, so every branch that it follows can still match."""

    def __init__(self, rows):
        self._roots = {}
        for word, score in rows:
            node = self._roots.setdefault(len(word), {})
            for letter in word[:-1]:
                node = node.setdefault(letter, {})
            node[word[-1]] = (-score, word)

    def fitting(self, pattern):
        nodes = [self._roots.get(len(pattern), {})]
        for cell in pattern:
            if cell == "?":
                nodes = [child for node in nodes for child in node.values()]
            else:
                nodes = [node[cell] for node in nodes if cell in node]
        return heapq.nsmallest(50, nodes)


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
