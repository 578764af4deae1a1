"""docker-compose.yml's own SQL, commands and settings, run against a real MySQL without Docker."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from sqlalchemy.exc import OperationalError

from tests.support.mysql import MySQLServer, execute, free_port
from tests.support.processes import ANAGRID, Server, environment

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def compose():
    if not shutil.which("docker-compose"):
        pytest.skip("no docker-compose on PATH: conda-forge has it")
    command = ["docker-compose", "--env-file", os.devnull, "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


def test_only_loopback_is_published_and_the_api_is_not_root(compose):
    services = compose["services"]
    assert [port["host_ip"] for each in services.values() for port in each.get("ports", [])] == [
        "127.0.0.1"
    ]
    assert f"USER {services['api']['user']}" in (ROOT / "Dockerfile").read_text()
    assert services["api"]["user"] not in ("0", "root")
    assert services["mysql"]["volumes"][0]["target"] == "/var/lib/mysql"


def test_the_services_work_in_order(compose, own_mysqld, small_wordnet, monkeypatch):
    database, loader, api = (compose["services"][name] for name in ("mysql", "loader", "api"))
    path = [str(Path(ANAGRID).parent), str(own_mysqld.parent), os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(path))
    monkeypatch.setenv("WNSEARCHDIR", str(small_wordnet))
    with MySQLServer(*database["command"]) as mysql:

        def url_of(service):
            [url] = service["environment"].values()
            return url.replace("@mysql:3306", f"@127.0.0.1:{mysql.port}")

        def healthy():
            program, *options = database["healthcheck"]["test"][1:]
            command = [program, "--no-defaults", f"--port={mysql.port}", *options]
            return subprocess.run(command, capture_output=True, check=False).returncode == 0

        assert not healthy()
        [config] = database["configs"]
        assert config["target"].startswith("/docker-entrypoint-initdb.d/")
        execute(mysql.url, *compose["configs"][config["source"]]["content"].splitlines())
        assert healthy()
        for _ in range(2):  # each `docker compose up` runs it again
            subprocess.run(loader["command"], env=environment(url_of(loader)), check=True)

        port = str(free_port())
        here = {"0.0.0.0": "127.0.0.1", "8000": port}
        with Server(
            url_of(api), command=[here.get(word, word) for word in api["command"]]
        ) as server:
            assert server.words("/v1/anagrams", letters="lorac")[:2] == ["carol", "coral"]
            assert (
                server.words("/v1/crossword", pattern="?a?c", clue="Not of the clergy")[0] == "laic"
            )
            subprocess.run(
                [word.replace("8000", port) for word in api["healthcheck"]["test"][1:]], check=True
            )
        with pytest.raises(OperationalError, match="DELETE command denied"):
            execute(url_of(api), "DELETE FROM words")
