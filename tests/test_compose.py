"""The compose file, without Docker."""

import pytest
from sqlalchemy.exc import OperationalError

from service.settings import Settings
from tests.support.compose import ROOT, compose_file
from tests.support.mysql import execute, free_port
from tests.support.processes import ANAGRID, Server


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
    [written], [read] = (compose["services"][name]["volumes"] for name in ("loader", "api"))
    assert written["target"] == read["target"] == str(Settings().model_path.parent)
    assert (written["source"], read["read_only"]) == (read["source"], True)


def test_mysqls_own_user_can_read_the_init_sql(compose):
    [config] = compose["services"]["mysql"]["configs"]
    assert config["mode"] in ("0444", 0o444)


def test_every_setting_in_dot_env_reaches_the_containers_and_no_other_password(compose, tmp_path):
    names = {f"ANAGRID_{name.upper()}" for name in Settings.model_fields}
    chosen = dict.fromkeys(names - {"ANAGRID_DATABASE_URL", "ANAGRID_MODEL_FILE"}, "7")
    lines = [f"{name}={value}\n" for name, value in chosen.items()]
    (tmp_path / ".env").write_text("".join(lines) + "ANAGRID_LOADER_PASSWORD=hunter2\n")
    services = compose_file(tmp_path / ".env")["services"]
    assert all(chosen.items() < services[each]["environment"].items() for each in ("api", "loader"))
    assert ["hunter2" in str(services[each]) for each in ("api", "loader")] == [False, True]


def test_the_services_work_in_order(stack):
    api, port = stack.services["api"], str(free_port())
    here = {"anagrid": ANAGRID, "0.0.0.0": "127.0.0.1", "8000": port}
    command = [here.get(word, word) for word in api["command"]]
    with Server(stack.url_of("api"), command=command) as server:
        assert server.words("/v1/anagrams", letters="lorac")[:2] == ["carol", "coral"]
        assert server.words("/v1/crossword", pattern="?a?c", clue="Not of the clergy")[0] == "laic"
        check = [word.replace("8000", port) for word in api["healthcheck"]["test"][1:]]
        stack.run("api", check, check=True)
    with pytest.raises(OperationalError, match="DELETE command denied"):
        execute(stack.url_of("api"), "DELETE FROM words")
