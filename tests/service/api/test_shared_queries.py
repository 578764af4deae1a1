"""Lookups that wait together share a query, and get the replies that they would get alone."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.dictionaries import load_text
from tests.support.mysql import QUICK, MySQLServer, execute, scratch_schema
from tests.support.processes import Server

OPTIONS = [{}, {"limit": 1}, {"min_score": 50}, {"hide": "name"}, {"define": "true"}]


def test_waiting_anagrams_share_a_query_and_keep_their_own_replies(own_mysqld):
    rng = random.Random(0)
    words = {"".join(rng.choices("abcd", k=rng.randint(3, 5))) for _ in range(300)}
    asked = [{"letters": word} | rng.choice(OPTIONS) for word in [*sorted(words)[::7], "zzz"]]
    listed = (f"{rng.choice([w, w.title()])};{rng.randrange(100)}\n" for w in sorted(words))
    with MySQLServer(*QUICK) as mysql, scratch_schema(mysql.url) as url:
        load_text(url, "".join(listed))
        with (
            Server(url, pool_size=1, query_timeout_ms=30_000) as server,
            ThreadPoolExecutor(len(asked)) as threads,
        ):
            alone = [server.get("/v1/anagrams", **each).text for each in asked]
            execute(mysql.url, "SET GLOBAL log_output = 'TABLE', GLOBAL general_log = ON")
            mysql.freeze()
            try:
                replies = [threads.submit(server.get, "/v1/anagrams", **each) for each in asked]
                time.sleep(1)  # for them all to arrive
            finally:
                mysql.thaw()
            assert [each.result().text for each in replies] == alone
        logged = execute(mysql.url, "SELECT argument FROM mysql.general_log")
    assert 0 < sum(b"signature" in statement for (statement,) in logged) < len(asked) / 2
