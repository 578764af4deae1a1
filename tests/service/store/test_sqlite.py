"""SQLite on a read-only folder, and on a disk that fills."""

import os
import random
import shutil
import subprocess
import sys

import pytest

from loaders.database import sqlite
from tests.support.dictionaries import load_text, random_words
from tests.support.mysql import execute, wait_until
from tests.support.processes import ANAGRID, Server, anagrid, environment
from tests.support.released import restore

# Root may write anywhere, unless it gives up that right.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]
DISK_STEPS = """
import contextlib, io, subprocess
from anagrid.main import main

assert main("load small --name en".split()) == 0
with contextlib.redirect_stderr(io.StringIO()) as said:
    assert main("load large --name en".split()) == 1
print(said.getvalue().splitlines()[-1])
print(int(subprocess.check_output(["du", "-sk", "disk"]).split()[0]))
for command in ("anagram act", "load small --name mine", "drop mine"):
    assert main(command.split()) == 0
"""


def word_list(count):
    words = random_words(random.Random(0), "abcdefgh", count, range(5, 12), decorated=False)
    return "".join(f"{word.letters};{word.score}\n" for word in words)


def test_a_read_only_folder_is_served_and_a_later_load_is_seen(sqlite_url, tmp_path):
    load_text(sqlite_url, "cat;5")
    command = [*UNPRIVILEGED, ANAGRID, "serve", "--port", "0"]
    tmp_path.chmod(0o555)
    with Server(sqlite_url, command=command, search_workers=1) as server:
        assert server.words("/v1/crossword", pattern="c?t") == ["cat"]
        assert server.get("/v1/phrases", letters="act").json()["results"][0]["phrase"] == "cat"
        assert not list(tmp_path.glob("*-shm"))
        tmp_path.chmod(0o755)
        load_text(sqlite_url, "cot;5")
        tmp_path.chmod(0o555)
        wait_until(lambda: server.words("/v1/crossword", pattern="c?t") == ["cot"])
    tmp_path.chmod(0o755)


@pytest.mark.parametrize("megabytes", [5, 9, 14])
def test_a_load_that_fills_the_disk_gives_it_back(tmp_path, megabytes):
    if not shutil.which("unshare") or subprocess.call([*OWN_MOUNTS, "true"]):
        pytest.skip("no unshare, which makes a small disk")
    (tmp_path / "disk").mkdir()
    (tmp_path / "small").write_text("cat;5")
    (tmp_path / "large").write_text(word_list(5_000 * megabytes))
    (tmp_path / "steps.py").write_text(DISK_STEPS)
    script = f"mount -t tmpfs -o size={megabytes}m none disk && {sys.executable} steps.py"
    variables = environment("sqlite:///disk/anagrid.db")
    printed = subprocess.check_output(
        [*OWN_MOUNTS, "sh", "-c", script], cwd=tmp_path, env=variables, text=True
    )
    failure, kilobytes, word = printed.splitlines()
    assert (failure.endswith("disk is full"), word) == (True, "cat")
    assert int(kilobytes) < 300


@pytest.mark.parametrize("is_released", [False, True])
def test_the_file_shrinks_with_its_dictionary(sqlite_url, tmp_path, is_released, monkeypatch):
    monkeypatch.setattr(sqlite, "ROWS_PER_TRANSACTION", 999)
    if is_released:
        restore(sqlite_url, "0001")
    sizes = []
    for text in (word_list(10_000), "cat;5"):
        load_text(sqlite_url, text, "mine")
        anagrid(sqlite_url, "purge", "mine")
        sizes.append((tmp_path / "anagrid.db").stat().st_size)
    assert sizes[1] < sizes[0] / 4
    assert execute(sqlite_url, "PRAGMA integrity_check") == [("ok",)]
