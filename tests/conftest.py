"""Real databases for every test, and never one that the user configured."""

import gc
import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from loaders import screen
from loaders.clue_banks import index
from loaders.clue_book import jobs as book_jobs
from loaders.definitions import store
from loaders.entries import scores
from loaders.word_lists import jobs
from service.clues.setup import scorer_for
from service.models import registry
from service.models.embeddings import Embedder
from service.models.frequencies import pair_zipfs, word_zipfs
from service.models.sounds.pronouncer import Pronouncer
from tests.support.cache import copy_of, loading_digest
from tests.support.compose import compose_file
from tests.support.dictionaries import asking, load_bank, load_sample
from tests.support.mysql import (
    HOW_TO_GET_MYSQL,
    QUICK,
    MySQLServer,
    any_mysql,
    execute,
    find_mysqld,
    scratch_schema,
    with_schema,
)
from tests.support.processes import ANAGRID, Server, anagrid_process, environment
from tests.support.wordnet import write_wordnet

CONFIGURED_MYSQL = os.environ.get("ANAGRID_TEST_MYSQL_URL")


@pytest.fixture(scope="session", autouse=True)
def no_user_settings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("ANAGRID_")]:
            patch.delenv(name)
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data-home")))
        patch.setenv("ANAGRID_CACHE_FOLDER", str(cache_folder := tmp_path_factory.mktemp("cache")))
        yield
    shutil.rmtree(cache_folder)


@pytest.fixture(scope="session", autouse=True)
def quick_starts():
    """Data that never changes is read once in this process, and children keep their bytecode."""
    with pytest.MonkeyPatch.context() as patch:
        for read, modules in {
            word_zipfs: (scores, screen, registry),
            pair_zipfs: (scores,),
            Pronouncer: (registry,),
            Embedder: (store, index),
        }.items():
            once = cache(read)
            for module in modules:
                patch.setattr(module, read.__name__, once)
        # The collector would walk every test and model, again and again.
        gc.freeze()
        gc.set_threshold(50_000)
        patch.setattr(Server, "may_fork", True)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("OPENBLAS_NUM_THREADS", "1")
        yield


@pytest.fixture(scope="session")
def mysql_url():
    with any_mysql(CONFIGURED_MYSQL, *QUICK, "--skip-log-bin") as url:
        # TLS costs tens of milliseconds a connection. The fault and compose tests keep it.
        yield url if CONFIGURED_MYSQL or not find_mysqld() else f"{url}?ssl_disabled=true"


@pytest.fixture(scope="session")
def mysql_server(mysql_url):
    return mysql_url or pytest.skip(HOW_TO_GET_MYSQL)


@pytest.fixture(scope="session")
def own_mysqld():
    """For tests that start, kill or configure a server."""
    return find_mysqld() or pytest.skip("no mysqld to run: install it, micromamba or conda")


@pytest.fixture(scope="session")
def new_database(mysql_url, tmp_path_factory):
    @contextmanager
    def new(engine):
        if engine == "sqlite":
            yield f"sqlite:///{tmp_path_factory.mktemp('sqlite')}/anagrid.db"
        else:
            with scratch_schema(mysql_url) as url:
                yield url

    return new


@pytest.fixture(scope="session")
def shared(new_database):
    """Databases that are filled once for the whole run, though `engine` changes in each module."""
    with ExitStack() as stack:

        @cache
        def database(engine, fill, *arguments):
            url = stack.enter_context(new_database(engine))
            fill(url, *arguments)
            return url

        yield database


@pytest.fixture(scope="module", params=["sqlite", "mysql"])
def engine(request):
    if request.param == "mysql":
        request.getfixturevalue("mysql_server")
    return request.param


@pytest.fixture
def url(engine, new_database):
    """An empty database."""
    with new_database(engine) as url:
        yield url


@pytest.fixture
def sqlite_url(tmp_path):
    """For tests whose subject is not the database."""
    return f"sqlite:///{tmp_path}/anagrid.db"


@pytest.fixture(scope="session")
def small_wordnet(tmp_path_factory):
    return write_wordnet(tmp_path_factory.mktemp("wordnet"))


@pytest.fixture
def small_book(tmp_path_factory, monkeypatch):
    """Commands that run in this process load a book of one clue, which saves ten seconds."""
    folder = tmp_path_factory.mktemp("book")
    (folder / "c.tsv").write_text("CORAL\teasy\tReef builder\n")
    monkeypatch.setattr(book_jobs, "load_book", partial(book_jobs.load_book, folder=folder))


def load_sample_and_bank(url, wordnet):
    load_sample(url, wordnet)
    load_bank(url, "answer\tclue\nLAIC\tOf the congregation\nOREO\tTwist-off snack\n")


def load_builtin(url):
    jobs.load(url, jobs.Load("en", builtin=True), print)


@pytest.fixture(scope="module")
def sample_url(engine, shared, small_wordnet):
    """A few dozen words and their definitions. Tests leave it as it is."""
    return shared(engine, load_sample, small_wordnet)


@pytest.fixture(scope="module")
def ask_sample(sample_url):
    with asking(sample_url) as ask:
        yield ask


@pytest.fixture(scope="session")
def shared_server():
    """One server for each database that tests leave as it is."""
    with ExitStack() as stack:
        yield cache(lambda url: stack.enter_context(Server(url, search_workers=1)))


@pytest.fixture(scope="module")
def server(sample_url, shared_server):
    return shared_server(sample_url)


@pytest.fixture
def server_with_bank(shared, small_wordnet, shared_server):
    """Every route has something to answer with."""
    return shared_server(shared("sqlite", load_sample_and_bank, small_wordnet))


def as_a_new_user(home):
    """The first command loads the dictionary. The second fetches WordNet, if it must."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(home))
        first = anagrid_process(None, "anagram", "lorac")
        for done in (first, anagrid_process(None, "load-definitions")):
            assert done.returncode == 0, done.stderr
    (home / "first.json").write_text(json.dumps([first.stdout, first.stderr]))


@pytest.fixture(scope="session")
def newcomers_home(tmp_path_factory):
    """What `make run` leaves: the built-in dictionary and the real WordNet, in SQLite."""
    home = copy_of("home", loading_digest(), as_a_new_user, tmp_path_factory.mktemp("new-user"))
    yield home
    shutil.rmtree(home)


@pytest.fixture(scope="session")
def newcomers_url(newcomers_home):
    """Tests leave it as it is. One that loads anything takes `own_newcomers_url`."""
    path = newcomers_home / "anagrid/anagrid.db"
    before = execute(url := f"sqlite:///{path}", "SELECT id FROM versions")
    yield url
    assert execute(url, "SELECT id FROM versions") == before, "a test changed the shared database"


@pytest.fixture
def own_newcomers_url(newcomers_home, tmp_path):
    path = Path(shutil.copy(newcomers_home / "anagrid/anagrid.db", tmp_path / "own.db"))
    yield f"sqlite:///{path}"
    path.unlink()


@pytest.fixture(scope="session")
def compose():
    if not shutil.which("docker-compose"):
        pytest.skip("no docker-compose on PATH: conda-forge has it")
    return compose_file()


def builtin_schema(server_url):
    execute(server_url, "CREATE DATABASE builtin")
    load_builtin(with_schema(server_url, "builtin"))


@pytest.fixture(scope="session")
def builtin_on_mysql(shared):
    if CONFIGURED_MYSQL or not find_mysqld():
        yield shared("mysql", load_builtin)
    else:
        with MySQLServer(*QUICK, "--skip-log-bin", fill=builtin_schema) as mysql:
            yield with_schema(mysql.url, "builtin")


@pytest.fixture(scope="module")
def builtin_url(request, engine):
    return request.getfixturevalue("newcomers_url" if engine == "sqlite" else "builtin_on_mysql")


@pytest.fixture(scope="session")
def real_model():
    """The default language model. It is fetched once, and kept in the cache folder."""
    path = user_cache_path("anagrid", appauthor=False) / "test-model.safetensors"
    command = [ANAGRID, "load-model"]
    variables = environment(None, model_file=path)
    done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    return pytest.skip(done.stderr) if done.returncode else path


@pytest.fixture(scope="session")
def ask_newcomer(newcomers_url):
    """One library for the whole run, since its indexes take seconds to build."""
    with asking(newcomers_url, memory_cache_mb=1_000) as ask:
        yield ask


@pytest.fixture(scope="module", params=["embeddings", "text"])
def ask_english(request, newcomers_url, ask_newcomer):
    with asking(newcomers_url, embeddings=False) as by_text:
        ask = by_text if request.param == "text" else ask_newcomer
        assert scorer_for(ask.snapshot).method == f"{request.param}, book"
        yield ask


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A module's tests run in one process, since they share its fixtures."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Under CI a skip fails. {report.longrepr[2]}"
    return report


def pytest_terminal_summary(terminalreporter):
    if skipped := terminalreporter.stats.get("skipped"):
        terminalreporter.write_sep("!", f"{len(skipped)} TESTS DID NOT RUN", red=True, bold=True)
        for reason in sorted({report.longrepr[2] for report in skipped}):
            terminalreporter.write_line(reason, red=True)
