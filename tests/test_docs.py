"""The manual's examples run, and it leaves out no route, setting, command or problem."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import get_args

import pytest

from anagrid import queries
from anagrid.parser import build_parser
from service import errors
from service.settings import Settings
from tests.support.dictionaries import asking
from tests.support.processes import ANAGRID, anagrid, environment

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r"(?:(.*) \| )?anagrid (.*?)( 2>&1)?(?: \| cat)?(?: > (\S+))?")


def text(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def site(newcomers_url, shared_server):
    return shared_server(newcomers_url)


@pytest.fixture
def url(request, page, newcomers_url, ask_newcomer, monkeypatch):
    """A page that loads anything gets its own database. Commands share a cache, as requests do."""
    loads = "$ anagrid drop" in page.read_text("utf-8")
    url = request.getfixturevalue("own_newcomers_url") if loads else newcomers_url
    with asking(url) as own:
        library = (own if loads else ask_newcomer).library
        monkeypatch.setattr(queries, "Library", lambda _: library.catalog.refresh() and library)
        yield url


def run(command, url):
    """`anagrid` itself runs in this process, which has its models loaded already."""
    if found := COMMAND.fullmatch(command):
        source, arguments, with_errors, target = found.groups()
        done = anagrid(url, *shlex.split(arguments), stdin=run(source, url) if source else "")
        assert done.returncode == 0 or command.endswith("| cat"), done.stderr
        if target:
            Path(target).write_text(done.stdout, encoding="utf-8")
        return "" if target else done.stderr * bool(with_errors) + done.stdout
    variables = environment(url) | {"NO_PROXY": "127.0.0.1"}
    variables["PATH"] = f"{Path(ANAGRID).parent}{os.pathsep}{variables['PATH']}"
    return subprocess.check_output(command, shell=True, env=variables, encoding="utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```console" in p.read_text("utf-8")], ids=lambda page: page.name
)
def test_each_console_example_prints_what_the_page_shows(page, site, url, tmp_path, monkeypatch):
    """`...` stands for any text."""
    monkeypatch.chdir(tmp_path)
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        for example in re.split(r"(?m)^\$ ", block)[1:]:
            command, shown = example.split("\n", 1)
            command = re.sub("(http://)?localhost:8000", site.address, command)
            printed = run(command, url)
            expected = ".*".join(map(re.escape, shown.strip().split("...")))
            assert re.fullmatch(expected, printed.strip(), re.DOTALL), f"{command}\n{printed}"


def test_every_route_parameter_and_problem_is_documented(site):
    page = text("api.md")
    for path, operations in site.get("/openapi.json").json()["paths"].items():
        assert f"{path}`" in page
        more = text("datamuse.md") if path.startswith("/datamuse") else ""
        for operation in operations.values():
            assert all(
                f"`{p['name']}`" in page + more
                for p in operation.get("parameters", [])
                if p["in"] == "query"
            )
    assert all(f"`{each.slug}`" in page for each in vars(errors).values() if hasattr(each, "slug"))
    assert all(f"`{code}`" in page for code in get_args(errors.Code))


def test_every_setting_is_documented_with_its_default():
    rows = dict(re.findall(r"\| `ANAGRID_(\w+)` \| `?(.*?)`? \|", text("settings.md")))
    defaults = {name.upper(): field.default for name, field in Settings.model_fields.items()}
    assert set(rows) == set(defaults)
    assert all(rows[name] == str(value).lower() for name, value in defaults.items() if value != "")


def test_every_command_and_loader_option_is_documented():
    [commands] = build_parser()._subparsers._group_actions
    assert all(f"{name}`" in text("command-line.md") for name in commands.choices)
    options = set(re.findall(r"--[a-z-]+", commands.choices["load"].format_usage()))
    assert options <= set(re.findall(r"--[a-z-]+", text("word-lists.md")))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = path.read_text("utf-8").lower().replace(".", "")
            assert f"# {anchor.replace('-', ' ')}\n" in headings, anchor


def test_the_architecture_pages_new_question_works(sample_url, tmp_path):
    shutil.copytree(ROOT / "service", tmp_path / "service")
    (tmp_path / "service/palindromes").mkdir()
    for name, code in re.findall(
        r"```python\n# (\S+)\n(.*?)```", text("architecture.md"), re.DOTALL
    ):
        (tmp_path / name).write_text(code)
    table = tmp_path / "service/questions/table.py"
    table.write_text(
        table.read_text().replace("_FEATURES = (", '_FEATURES = ("service.palindromes",')
    )
    variables = environment(sample_url) | {"PYTHONPATH": str(tmp_path)}
    assert subprocess.check_output([ANAGRID, "palindromes", "1"], env=variables) == b"a\n"
