"""The manual's commands for backup and restore, as they stand, with the manual's accounts."""

import os
import re
import shutil
import subprocess

import pytest

from service.lookups.questions import CrosswordRequest, RackRequest
from tests.support.compose import ROOT, Stack
from tests.support.dictionaries import asking, load_sample, load_text
from tests.support.mysql import QUICK, MySQLServer, execute

MANUAL = (ROOT / "docs" / "deployment.md").read_text(encoding="utf-8")
PASSWORD = "s3cret"
# There is no Docker here, so this runs what would be run in the container, against a real server.
DOCKER = """#!/bin/sh
case "$*" in
  "compose stop api" | "compose start api") ;;
  "compose exec -T mysql mysql"*" --defaults-file=/run/anagrid/"*)
    program=$5 options=${{6#*/run/anagrid}}
    shift 6
    exec "$program" "--defaults-file={folder}$options" --port={port} "$@" ;;
  *) exit 9 ;;
esac
"""


def blocks(heading, language):
    section = re.split(r"\n#+ ", MANUAL.partition(f"# {heading}\n")[2])[0]
    return re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)


def check_round_trip(heading, url, folder, wordnet, backup_name, programs=()):
    def run(script):
        path = os.pathsep.join([*map(str, programs), os.environ["PATH"]])
        command = ["sh", "-c", script]
        return subprocess.run(
            command, cwd=folder, env={"PATH": path}, capture_output=True, check=False
        )

    def contents():
        with asking(url) as ask:
            names = [each.name for each in ask.library.catalog.dictionaries()]
            defined = ask(CrosswordRequest, pattern="*", define=True)
            return names, defined, ask(RackRequest, letters="año", dictionary=names[-1])

    back_up, restore = blocks(heading, "sh")
    load_sample(url, wordnet)
    load_text(url, "año;5\nano;4", "es", language="es")
    saved = contents()
    done = run(back_up)
    assert (done.returncode, done.stderr) == (0, b"")

    load_text(url, "emu;5")
    load_text(url, "no;5", "later")
    changed, whole = contents(), (folder / backup_name).read_bytes()
    (folder / backup_name).write_bytes(whole[: len(whole) // 2])
    assert (run(restore).returncode != 0, contents()) == (True, changed)

    (folder / backup_name).write_bytes(whole)
    done = run(restore)
    assert (done.returncode, done.stderr, contents()) == (0, b"", saved)
    assert "Published" in load_text(url, "emu;5")


@pytest.fixture(scope="module")
def mysql(own_mysqld):
    with MySQLServer(*QUICK, "--gtid-mode=ON", "--enforce-gtid-consistency=ON") as mysql:
        yield mysql


def set_up(mysql, sql):
    """Gives the loader's URL."""
    fresh = [
        "DROP DATABASE IF EXISTS anagrid",
        "DROP USER IF EXISTS anagrid_loader, anagrid_reader",
    ]
    execute(mysql.url, *fresh, *sql.splitlines())
    return f"mysql://anagrid_loader:{PASSWORD}@127.0.0.1:{mysql.port}/anagrid"


def test_on_your_own_mysql(mysql, own_mysqld, tmp_path, small_wordnet):
    url = set_up(mysql, blocks("Your own MySQL", "sql")[0].replace("...", PASSWORD))
    for role in ("reader", "loader"):
        account = f"host=127.0.0.1\nport={mysql.port}\nuser=anagrid_{role}\npassword={PASSWORD}\n"
        (tmp_path / f"{role}.cnf").write_text(f"[client]\n{account}")
    programs = [own_mysqld.parent]
    check_round_trip("With your own MySQL", url, tmp_path, small_wordnet, "anagrid.sql", programs)


def test_with_compose(compose, own_mysqld, tmp_path, small_wordnet):
    """On a new volume, whose accounts the start script makes."""
    with Stack(compose, tmp_path, small_wordnet).mysql as mysql:
        password = (tmp_path / "loader/password").read_text()
        url = f"mysql://anagrid_loader:{password}@127.0.0.1:{mysql.port}/anagrid"
        (tmp_path / "docker").write_text(DOCKER.format(port=mysql.port, folder=tmp_path))
        (tmp_path / "docker").chmod(0o755)
        programs = [tmp_path, own_mysqld.parent]
        check_round_trip("With Compose", url, tmp_path, small_wordnet, "anagrid.sql", programs)


def test_with_sqlite(sqlite_url, tmp_path, small_wordnet):
    if not shutil.which("sqlite3"):
        pytest.skip("no sqlite3 on PATH")
    check_round_trip("With SQLite", sqlite_url, tmp_path, small_wordnet, "anagrid.backup")
