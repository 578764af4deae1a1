"""Clients that openapi-python-client generates do what they are told."""

import importlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.dictionaries import load_sample
from tests.support.processes import Server
from tests.support.released import released_schema

GRID = {"rows": ["c?t"]}


@pytest.fixture(scope="module")
def site(shared, small_wordnet):
    with Server(shared("sqlite", load_sample, small_wordnet), search_workers=1) as server:
        yield server


def generated(schema, name, folder, monkeypatch):
    """Returns a function that imports one of the client's modules."""
    (folder / "schema.json").write_text(json.dumps(schema))
    (folder / "config.json").write_text('{"post_hooks": []}')
    command = [Path(sys.executable).with_name("openapi-python-client"), "generate", "--meta=none"]
    command += ["--path=schema.json", "--config=config.json", f"--output-path={name}"]
    done = subprocess.run(
        [*command, "--fail-on-warning"], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    monkeypatch.syspath_prepend(folder)
    return lambda module="": importlib.import_module(f"{name}.{module}".rstrip("."))


def test_a_new_client_is_obeyed_in_its_arguments_and_its_body(site, tmp_path, monkeypatch):
    module = generated(site.get("/openapi.json").json(), "new_client", tmp_path, monkeypatch)
    models = module("models")
    with module().Client(site.address) as client:

        def candidates(body, **arguments):
            body = models.GridRequest(**GRID, **body)
            [slot] = module("api.searches.grid").sync(client=client, body=body, **arguments).slots
            return [each.word for each in slot.results]

        assert candidates({}) == ["cut", "cat", "cot"]
        assert candidates({}, limit=1) == candidates({"limit": 1}) == ["cut"]
        assert candidates({}, min_score=50) == candidates({"min_score": 50}) == ["cut", "cat"]
        body = models.WordBatchRequest(words=["cut", "cot"])
        checked = module("api.lookups.word_batch").sync(client=client, body=body, min_score=50)
        assert [each and each.word for each in checked.results] == ["cut", None]
        [near] = module("api.datamuse.datamuse_words").sync(client=client, sp="dormatory", max_=1)
        assert near.word == "dormitory"


def test_a_client_of_the_first_release_still_works(site, tmp_path, monkeypatch):
    schema = released_schema("1.0.0")
    module = generated(schema, "old_client", tmp_path, monkeypatch)
    with module().Client(site.address) as client:
        body = module("models").GridRequest(**GRID, limit=2)
        [slot] = module("api.searches.grid").sync(client=client, body=body).slots
        assert [each.word for each in slot.results] == ["cut", "cat"]
        [play, *_] = module("api.lookups.rack").sync(client=client, letters="cta").results
        assert play.word == "cat"
