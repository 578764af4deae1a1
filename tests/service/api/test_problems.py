from contextlib import closing
from http.client import HTTPConnection
from typing import get_args

import httpx
import pytest

from service.errors import Code
from tests.support.limits import LIMITS
from tests.support.processes import Server, anagrid


def assert_problem(response, status, kind, cause):
    assert response.headers["Content-Type"] == "application/problem+json"
    problem = response.json()
    assert set(problem) == {"type", "title", "status", "detail", "errors"}
    assert (response.status_code, problem["status"]) == (status, status), problem
    assert problem["type"] == f"urn:anagrid:problem:{kind}"
    assert cause in problem["detail"]
    assert bool(problem["errors"]) == (status < 500)
    for error in problem["errors"]:
        assert (set(error), error["code"] in get_args(Code)) == ({"field", "code"}, True)


@pytest.mark.parametrize(
    ("target", "body", "errors"),
    [
        ("v1/anagrams?leters=abc", None, "letters missing, leters unknown"),
        ("v1/anagrams?letters=a%2B&limit=5", None, "letters bad_character"),
        ("v1/anagrams?letters=a&limit=0&sort=up", None, "limit out_of_range, sort invalid"),
        ("v1/anagrams?letters=" + "a" * 65, None, "letters too_long"),
        ("v1/anagrams?letters=a&sort=random", None, "seed missing"),
        ("v1/rack?letters=a&dictionary=fr", None, "dictionary unknown"),
        ("v1/crossword?pattern=" + "a" * 300, None, "pattern too_long"),
        ("v1/phrases?letters=cat&include=dog", None, "include conflict"),
        ("v1/clues?answer=cat", None, "dictionary no_clue_bank"),
        ("datamuse/words?sp=%25*", None, "sp bad_character"),
        ("datamuse/words?rel_xyz=cat", None, "rel_xyz unsupported"),
        ("v1/anagrams", {"letters": ["cat", ""]}, "letters.1 empty"),
        ("v1/jumble", {"scrambles": [{"letters": "+"}]}, "scrambles.0.letters bad_character"),
        ("v1/jumble", {"scrambles": [{}]}, "scrambles.0.letters missing"),
        ("v1/grid", {"rows": ["???"], "clues": {"1a": "\0"}}, "clues.1a bad_character"),
        ("v1/grid", [], "body invalid"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_problem_names_its_fields_and_what_is_wrong_with_each(server, target, body, errors):
    reply = server.client.request("GET" if body is None else "POST", f"/{target}", json=body).json()
    assert ", ".join("{field} {code}".format(**each) for each in reply["errors"]) == errors


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("anagrams", "letters is required"),
        ("anagrams?letters=", "letters is empty"),
        ("anagrams?letters=%25", "'%'"),
        ("anagrams?letters=a%00b", "NUL"),
        ("anagrams?letters=%ff", "cannot hold"),
        ("anagrams?leters=abc", "Did you mean letters?"),
        ("anagrams?letters=a&letters=b", "given 2 times"),
        ("anagrams?letters=a&hide=rude", "'offensive'"),
        ("anagrams?letters=a&only=rude", "'standard'"),
        ("anagrams?letters=a&only=name&hide=name", "hide leaves out"),
        ("anagrams?letters=a&min_score=5&max_score=4", "more than max_score"),
        ("anagrams?letters=a&limit=x", "limit"),
        ("anagrams?letters=a&cursor=Zm9yZ2Vk", "cursor is not one"),
        ("rack?letters=a&cursor=%C3%A9", "cursor is not one"),
        ("crossword", "give a pattern"),
        ("crossword?pattern=", "empty"),
        ("crossword?pattern=la%25", "'%'"),
        ("crossword?pattern=[ab", "unclosed"),
        ("crossword?pattern=a%00", "NUL"),
        ("crossword?pattern=" + "a" * 10_000, "10,000 characters; the limit is 256"),
        ("crossword?enumeration=3;5", "as in 3,5"),
        ("crossword?min_length=5&max_length=3", "more than max_length"),
        ("crossword?length=3&clue=", "clue is empty"),
        ("crossword?length=3&clue=pet&sort=alpha", "sort=alpha"),
        ("words/a%00", "NUL"),
        ("words/", "empty"),
        ("words/cat?define=true", "define is not a parameter"),
        ("words/cat?word=dog", "word is not a parameter"),
        ("crossword?clue=pet&timeout_ms=10001", "limit is 10000"),
        ("dictionaries?x=1", "x is not a parameter"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input(server, target, cause):
    assert_problem(server.get(f"/v1/{target}"), 422, "bad-input", cause)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "JSON object"),
        (b"[]", "JSON object"),
        (b"{", "not JSON"),
        (b"\xff\xfe\xfd", "UTF-8"),
        (b"[" * 30_000, "cannot be read"),
        (b'{"rows": ["??"], "fill": 1}', "Did you mean fills?"),
        (b'{"rows": ["\\ud800?"]}', "rows.0"),
        (b'{"rows": ["??"], "limit": NaN}', "limit"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_bad_bodies(server, body, cause):
    response = server.client.post(
        "/v1/grid", content=body, headers={"Content-Type": "application/json"}
    )
    assert_problem(response, 422, "bad-input", cause)


def test_things_that_are_not_there(server):
    assert_problem(server.get("/v1/words/zzz"), 404, "unknown-word", "zzz")
    assert_problem(server.get("/v1/dictionaries/@wordnet"), 404, "unknown-dictionary", "exist: en.")
    assert_problem(
        server.get("/v1/phrases", letters="a", dictionary="EN"),
        404,
        "unknown-dictionary",
        "exist: en.",
    )
    assert_problem(server.get("/v2"), 404, "not-found", "/docs")
    assert_problem(server.get("/static/absent.js"), 404, "not-found", "/docs")
    assert_problem(server.get("/v1/grid"), 405, "method-not-allowed", "Use POST")


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE", "OPTIONS", "POST"])
def test_the_body_limit_covers_every_method(server, method):
    for body in (b" " * 70_000, iter([b" " * 35_000] * 2)):
        response = server.client.request(method, "/v1/anagrams?letters=a", content=body)
        assert_problem(response, 413, "body-too-large", "64 KiB")


def test_a_url_too_long_to_parse(server):
    with closing(HTTPConnection(server.address.removeprefix("http://"))) as connection:
        connection.request("GET", "/v1/crossword?pattern=" + "a" * 70_000)
        reply = connection.getresponse()
        response = httpx.Response(reply.status, headers=reply.getheaders(), content=reply.read())
    assert_problem(response, 400, "malformed-request", "64 KiB")


def test_a_cursor_serves_only_its_own_query(server):
    cursor = server.get("/v1/crossword", pattern="c?t", limit=1).json()["next"]
    assert server.words("/v1/crossword", pattern="C T", cursor=cursor) == ["cat", "cot"]
    assert_problem(
        server.get("/v1/crossword", pattern="d?g", cursor=cursor), 422, "bad-input", "another query"
    )
    altered = cursor[:20] + ("B" if cursor[20] == "A" else "A") + cursor[21:]
    assert_problem(
        server.get("/v1/crossword", pattern="c?t", cursor=altered), 422, "bad-input", "cursor"
    )


@pytest.mark.parametrize("limit", LIMITS, ids=lambda limit: limit.name)
def test_each_limit_just_under_and_just_over(server, limit):
    assert server.client.request(**limit.request(limit.most)).status_code == 200
    kind, shown = (
        ("body-too-large", limit.most >> 10) if limit.refusal == 413 else ("bad-input", limit.most)
    )
    assert_problem(
        server.client.request(**limit.request(limit.most + 1)), limit.refusal, kind, str(shown)
    )


def test_an_unmigrated_and_an_empty_database_name_the_command(url):
    with Server(url) as server:
        for path in ("/readyz", "/v1/anagrams?letters=a", "/v1/phrases?letters=a"):
            assert_problem(server.get(path), 503, "not-ready", "anagrid load --builtin")
        anagrid(url, "migrate")
        assert_problem(server.get("/readyz"), 503, "not-ready", "anagrid load --builtin")
        assert_problem(
            server.get("/v1/anagrams?letters=a"),
            404,
            "unknown-dictionary",
            "anagrid load --builtin",
        )
        anagrid(url, "load", "-", "--name", "en", stdin="cat;5")
        assert server.get("/readyz").json() == {"status": "ok"}
