import json

import pytest

from service.jumble.questions import JumbleRequest
from service.jumble.topic import as_prose
from tests.support.dictionaries import asking, load_text
from tests.support.models import write_tiny_model
from tests.support.processes import Server, anagrid
from tests.support.puzzles import circled

WORDS = "wade;40 wait;60 and;80 see;70 dawe;45 wait_and_see;45 purr;40 perfect;60 cat;60"
RIVER = {"caption": "THE RIVER WAS DEEP, SO THEY HAD TO —", **circled("wade and see")}
KITTEN = {"caption": "THE KITTEN WAS", **circled("purrfect")}


def load(url, more="", **options):
    rows = (row.replace("_", " ") + "\n" for row in f"{WORDS} {more}".split())
    load_text(url, "".join(rows), **options)


@pytest.mark.parametrize(
    ("typed", "prose"),
    [
        ("WHEN HE SAW THE DOG’S BONE, HE SAID —", "When he saw the dog's bone, he said"),
        ("“I’M LATE!” SHE CRIED. IT WAS A - - -", '"I\'m late!" She cried. It was a'),
        ("HE WENT TO THE U.S. TO SEE “JAWS”", 'He went to the U.S. to see "jaws"'),
        ("It was\n a “___ ___”.", "It was a"),
        ("the Romans  were…", "The Romans were"),
        ("WHAT DID SHE CALL IT? --", "What did she call it?"),
        (" — “” ", ""),
    ],
)
def test_a_caption_is_read_as_prose(typed, prose):
    assert as_prose(typed) == prose


def test_puns_are_heard_and_coined_on_any_english_list(url):
    load(url)
    with asking(url) as ask:
        heard, coined = (ask(JumbleRequest, **each)["results"][0] for each in (RIVER, KITTEN))
        assert (heard["phrase"], heard["pun_on"]) == ("wade and see", "wait and see")
        assert (coined["words"], coined["pun_on"]) == (["purrfect"], "perfect")
        printed = ask(JumbleRequest, **KITTEN | {"layout": ["just", 4, 4]})["results"][0]
        assert (printed["phrase"], printed["pun_on"]) == ("just purr fect", "just perfect")
        assert ask(JumbleRequest, **KITTEN, only="standard")["results"] == []
        assert ask(JumbleRequest, **circled("purrfect"))["results"] == []


def test_a_coinage_never_spells_a_hidden_word(sqlite_url):
    rows = "word,score,tags\npurr,40,\nperfect,60,\nfect,5,offensive\n"
    load_text(sqlite_url, rows, suffix=".csv")
    with asking(sqlite_url) as ask:
        assert ask(JumbleRequest, **KITTEN)["results"]
        assert ask(JumbleRequest, **KITTEN | {"layout": [4, 4]})["results"] == []


def test_a_list_with_nothing_to_pronounce_still_answers(sqlite_url):
    load_text(sqlite_url, "qzx;50\n7up;40\n")
    with asking(sqlite_url) as ask:
        assert ask(JumbleRequest, caption="It was", **circled("qzx 7up"))["results"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"layout": None}, "with no layout there is no final answer to find"),
        ({"caption": "— …"}, "it has no words"),
        ({"dictionary": "es"}, "only English captions can be read"),
    ],
)
def test_a_caption_that_cannot_be_used_is_explained(sqlite_url, fields, reason):
    load(sqlite_url)
    load(sqlite_url, name="es", language="es")
    with asking(sqlite_url) as ask:
        reply = ask(JumbleRequest, **RIVER | fields)
    assert reply["method"] == "no_caption"
    assert reply["hints"] == [f"The caption was not used, since {reason}."]


def test_a_server_follows_the_models_file_and_says_what_it_used(sqlite_url, tmp_path, monkeypatch):
    load(sqlite_url)
    write_tiny_model(tmp_path / "tiny")
    monkeypatch.setenv("ANAGRID_MODEL_FILE", str(path := tmp_path / "model"))
    with Server(sqlite_url, search_workers=1, model_file=path) as server:

        def used():
            reply = server.post("/v1/jumble", **RIVER).json()
            assert reply["results"]
            tag = server.get("/v1/phrases", letters="wadesee").headers["ETag"]
            return reply["method"], " ".join(reply.get("hints", [])), tag

        missing = used()
        assert anagrid("", "load-model", tmp_path / "tiny").returncode == 0
        installed = used()
        [worker] = server.search_workers()
        [mapping] = [each for each in worker.memory_maps(False) if each.path == str(path)]
        path.write_bytes(path.read_bytes()[:-100])
        damaged = used()
    assert mapping.perms == "r--s"  # shared with every other worker
    assert [each[0] for each in (missing, installed, damaged)] == [
        "embeddings",
        "language_model",
        "embeddings",
    ]
    assert "No language model is installed; `anagrid load-model`" in missing[1]
    assert installed[1] == ""
    assert "The language model is damaged: it is cut short" in damaged[1]
    assert missing[2] != installed[2] != damaged[2]


def test_with_no_time_or_no_embeddings_a_lighter_method_answers(sqlite_url, tmp_path, monkeypatch):
    load(sqlite_url)
    write_tiny_model(tmp_path / "tiny")
    monkeypatch.setenv("ANAGRID_MODEL_FILE", str(tmp_path / "model"))
    anagrid("", "load-model", tmp_path / "tiny")
    with asking(sqlite_url) as ask:
        late = ask(JumbleRequest, 0, **RIVER)
    assert (late["method"], late["complete"]) == ("embeddings", False)
    with asking(sqlite_url, embeddings=False) as ask:
        plain = ask(JumbleRequest, **RIVER)
    assert (plain["method"], plain["results"][0]["phrase"]) == ("text", "wade and see")


def test_the_command_takes_a_caption(sqlite_url):
    load(sqlite_url)
    arguments = ["jumble", "purrfect=purrfect:1,2,3,4,5,6,7,8", "--layout", "8", "--json"]
    done = anagrid(sqlite_url, *arguments, "--caption", "THE KITTEN WAS —")
    assert json.loads(done.stdout)["results"][0]["pun_on"] == "perfect"
    assert "anagrid load-model" in done.stderr
