import hashlib
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from service.models.model_file import Damaged, read_model
from tests.support.models import write_tiny_model
from tests.support.processes import ANAGRID, anagrid, environment


@pytest.fixture
def installed(tmp_path, monkeypatch):
    path = tmp_path / "data" / "model"
    monkeypatch.setenv("ANAGRID_MODEL_FILE", str(path))
    write_tiny_model(tmp_path / "tiny")
    return path


def left_beside(path):
    return sorted(each.name for each in path.parent.iterdir() if each.suffix != ".lock")


def halve(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (
            lambda f: halve(f / "model.safetensors"),
            "model.safetensors cannot be used: it is cut short",
        ),
        (lambda f: (f / "model.safetensors").write_text(""), "not a whole safetensors file"),
        (lambda f: (f / "model.safetensors").write_text("version https"), "not a whole"),
        (lambda f: halve(f / "tokenizer.json"), "tokenizer.json is not a tokenizer"),
        (lambda f: halve(f / "config.json"), "config.json is not a model's configuration"),
        (lambda f: (f / "tokenizer.json").unlink(), "has no tokenizer.json"),
        (lambda f: write_tiny_model(f, model_type="gpt2"), "has model_type = gpt2"),
        (lambda f: write_tiny_model(f, num_hidden_layers=3), "does not match its config.json"),
        (lambda f: write_tiny_model(f, num_attention_heads=3), "are not of one model"),
    ],
)
def test_a_bad_folder_is_refused_and_the_old_model_stays(installed, tmp_path, spoil, cause):
    assert anagrid("", "load-model", tmp_path / "tiny").returncode == 0
    before = installed.read_bytes()
    spoil(tmp_path / "tiny")
    done = anagrid("", "load-model", tmp_path / "tiny")
    assert (done.returncode, installed.read_bytes()) == (1, before)
    assert cause in done.stderr
    assert left_beside(installed) == ["model"]


def test_a_mistyped_folder_is_not_taken_for_a_name(installed):
    assert "is neither a folder nor a model's name" in anagrid("", "load-model", "./tinny").stderr


def test_a_changed_byte_anywhere_is_noticed(installed, tmp_path):
    anagrid("", "load-model", tmp_path / "tiny")
    whole = installed.read_bytes()
    for place in range(0, len(whole), 97):
        installed.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        with pytest.raises(Damaged):
            read_model(installed)


@pytest.fixture
def hub(tmp_path):
    """Serves the tiny model as anagrid/tiny. While `cuts`, its weights stop halfway."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            name = self.path.removeprefix("/anagrid/tiny/resolve/main/")
            if name not in ("config.json", "tokenizer.json", "model.safetensors"):
                self.send_error(404)
                return b""
            body = (tmp_path / "tiny" / name).read_bytes()
            self.send_response(200)
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("X-Linked-Size", str(len(body)))
            self.end_headers()
            return body[: len(body) // 2] if server.cuts and name == "model.safetensors" else body

        def do_GET(self):
            with suppress(ConnectionError):
                self.wfile.write(self.do_HEAD())
            server.fetches += 1

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.cuts, server.fetches = True, 0
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_a_model_is_fetched_once_and_half_a_download_installs_nothing(installed, hub, tmp_path):
    variables = environment(None, model_file=installed) | {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(tmp_path / "hub-home"),
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
        "NO_PROXY": "127.0.0.1",
    }

    def load(name):
        command = [ANAGRID, "load-model", name]
        return subprocess.run(command, env=variables, capture_output=True, text=True, check=False)

    assert "config.json of anagrid/other could not be fetched" in load("anagrid/other").stderr
    assert "model.safetensors of anagrid/tiny could not be fetched" in load("anagrid/tiny").stderr
    assert left_beside(installed) == []
    hub.cuts = False
    assert load("anagrid/tiny").returncode == 0
    fetches = hub.fetches
    assert "is installed already" in load("anagrid/tiny").stderr
    assert hub.fetches == fetches
    halve(installed)
    assert "Installed the language model" in load("anagrid/tiny").stderr
    assert read_model(installed).geometry.layers == 2
