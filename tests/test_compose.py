"""The compose file, without Docker."""

import subprocess

import pytest
from sqlalchemy.exc import OperationalError

from service.settings import Settings
from tests.support.compose import ROOT, Stack, compose_file, start_script
from tests.support.mysql import execute, free_port, with_schema
from tests.support.processes import ANAGRID, Server
from tests.support.released import restore


def test_only_loopback_is_published_and_the_api_is_not_root(compose):
    services = compose["services"]
    assert [port["host_ip"] for each in services.values() for port in each.get("ports", [])] == [
        "127.0.0.1"
    ]
    assert f"USER {services['api']['user']}" in (ROOT / "Dockerfile").read_text()
    assert services["api"]["user"] not in ("0", "root")
    assert services["mysql"]["volumes"][0]["target"] == "/var/lib/mysql"


def test_the_api_reads_the_model_where_the_loader_puts_it(compose, monkeypatch):
    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.setenv("HOME", "/home/anagrid")
    written, read = (compose["services"][name]["volumes"][-1] for name in ("loader", "api"))
    assert written["target"] == read["target"] == str(Settings().model_path.parent)
    assert (written["source"], read["read_only"]) == (read["source"], True)


def test_every_setting_in_dot_env_reaches_the_containers_and_no_other_password(compose, tmp_path):
    names = {f"ANAGRID_{name.upper()}" for name in Settings.model_fields}
    paths = {"ANAGRID_MODEL_FILE", "ANAGRID_DATABASE_PASSWORD_FILE", "ANAGRID_CACHE_FOLDER"}
    chosen = dict.fromkeys(names - paths - {"ANAGRID_DATABASE_URL"}, "7")
    lines = [f"{name}={value}\n" for name, value in chosen.items()]
    (tmp_path / ".env").write_text("".join(lines) + "ANAGRID_LOADER_PASSWORD=hunter2\n")
    services = compose_file(tmp_path / ".env")["services"]
    assert all(chosen.items() < services[each]["environment"].items() for each in ("api", "loader"))
    assert ["hunter2" in str(services[each]) for each in ("api", "mysql")] == [False, True]
    assert "loader-account" not in str(services["api"])


@pytest.mark.usefixtures("own_mysqld")
def test_the_services_work_in_order_on_a_volume_that_had_guessable_passwords(
    compose, tmp_path, small_wordnet
):
    stack = Stack(compose, tmp_path / "accounts", small_wordnet)
    wrapper, stack.mysql.wrapper = stack.mysql.wrapper, ()
    with stack.mysql as mysql:
        old = [
            f"CREATE USER anagrid_{role} IDENTIFIED BY '{role}'" for role in ("loader", "reader")
        ]
        execute(mysql.url, "CREATE DATABASE anagrid", *old)
        restore(with_schema(mysql.url, "anagrid"), "0004")
        assert not stack.is_healthy()
        mysql.process.terminate()
        mysql.process.wait()
        mysql.wrapper = wrapper
        mysql.start()
        assert stack.is_healthy()
        assert stack.run("loader", stack.services["loader"]["command"]) == 0

        api, port = stack.services["api"], str(free_port())
        here = {"anagrid": ANAGRID, "0.0.0.0": "127.0.0.1", "8000": port}
        command = [here.get(word, word) for word in api["command"]]
        with Server(command=command, search_workers=1, **stack.settings_of("api")) as server:
            assert server.words("/v1/anagrams", letters="lorac")[:2] == ["carol", "coral"]
            assert (
                server.words("/v1/crossword", pattern="?a?c", clue="Not of the clergy")[0] == "laic"
            )
            check = [word.replace("8000", port) for word in api["healthcheck"]["test"][1:]]
            assert stack.run("api", check) == 0
        url = f"mysql://anagrid_reader:{{}}@127.0.0.1:{mysql.port}/anagrid"
        with pytest.raises(OperationalError, match="DELETE command denied"):
            execute(
                url.format((tmp_path / "accounts/reader/password").read_text()), "DELETE FROM words"
            )
        with pytest.raises(OperationalError, match="Access denied"):
            execute(url.format("reader"), "SELECT 1")


def test_passwords_are_random_unless_given_and_last_from_start_to_start(compose, tmp_path):
    def start(folder, compose=compose):
        subprocess.run([*start_script(compose, tmp_path / folder), "true"], check=True)
        return [
            (tmp_path / folder / role / "password").read_text() for role in ("loader", "reader")
        ]

    first, again, other = start("one"), start("one"), start("two")
    assert (first == again, len({*first, *other}), min(map(len, first))) == (True, 4, 48)
    (tmp_path / ".env").write_text("ANAGRID_LOADER_PASSWORD=hunter2\n")
    assert start("one", compose_file(tmp_path / ".env")) == ["hunter2", first[1]]
