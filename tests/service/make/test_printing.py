"""PDFs, as another library reads them, and the routes that send files."""

from urllib.parse import unquote

import httpx
import pypdfium2
import pytest

from service.crosswords.files.contents import PuzzleToWrite, contents
from service.errors import BadInput, Unavailable
from service.make.files import puzzle_file
from service.settings import Settings
from tests.support.made import answers_of


def pages_of(data):
    """Each one's size in points, and its text. All of that must lie inside the margins."""
    pages = []
    with pypdfium2.PdfDocument(data) as pdf:
        for page in pdf:
            text, (width, height) = page.get_textpage(), page.get_size()
            for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
                assert 35 < left < right < width - 35
                assert 15 < bottom < top < height - 35
            pages.append(((round(width), round(height)), " ".join(text.get_text_range().split())))
    return pages


def printed(paper="a4", font="", **puzzle):
    return puzzle_file(PuzzleToWrite(**puzzle), "pdf", paper, Settings(pdf_font=font))


def large(clue):
    rows = ["".join("#" if (r + c * 2) % 6 == 5 else "q" for c in range(21)) for r in range(21)]
    return {"rows": rows, "clues": {key: f"{clue} {key}." for key in answers_of(rows)}}


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_21x21_fits_one_page_and_its_key_has_another(paper, size):
    puzzle = large("A usual clue")
    (own_size, first), (_, key) = pages_of(printed(paper, **puzzle).data)
    assert own_size == size
    assert all(clue in first for clue in puzzle["clues"].values())
    assert ("Q" in first, key.count("Q")) == (False, "".join(puzzle["rows"]).count("q"))


def test_long_clues_run_on_to_more_pages_and_lose_nothing():
    puzzle = large("A long clue that goes on, and on, and on, and on, and on, until it ends at")
    puzzle["clues"]["1a"] = "term " * 900 + "x" * 300
    *pages, (_, key) = pages_of(printed(**puzzle, notes="A note.\n" * 90).data)
    text = " ".join(page for _, page in pages)
    assert all(clue in text for name, clue in puzzle["clues"].items() if name != "1a")
    assert (text.count("term "), text.count("x"), text.count("A note.")) == (900, 300, 90)
    assert "answers" in key


def test_any_letters_are_printed_and_text_stays_text():
    clues = {"1a": "Émile's {nb} **żółć** <b>&", "3a": "Колючий, λόγος, 東京, ♠", "1d": "Hot 🔥"}
    file = printed(title="Кроссворд", rows=["ёж", "ña"], clues=clues)
    (_, first), (_, key) = pages_of(file.data)
    assert all(text in first for text in ("Кроссворд", clues["1a"], clues["3a"], "Hot ?"))
    assert all(letter in key for letter in "ЁЖÑ")
    assert (file.losses, file.hints) == (
        ["signs that the fonts lack"],
        ["These slots have no clue: 2d."],
    )


def test_what_a_pdf_lacks_is_named():
    file = printed(rows=["??"], progress=["a?"])
    assert (len(pages_of(file.data)), file.losses) == (
        1,
        ["key, since it has no solution", "player's letters"],
    )


def test_a_letter_that_no_font_has_is_refused(tmp_path):
    with pytest.raises(BadInput, match="ANAGRID_PDF_FONT"):
        printed(rows=["ሀለ"])
    with pytest.raises(Unavailable, match="ANAGRID_PDF_FONT"):
        printed(rows=["ሀለ"], font=str(tmp_path / "absent.ttf"))
    with pytest.raises(BadInput, match="limit is 40,000"):
        printed(rows=["ab"], notes="x" * 40_001)


WORDS = [{"word": "coral", "clue": "Reef builder"}, "goose", "angel", "z"]


@pytest.mark.parametrize(
    ("kind", "shown"),
    [("crossword", "Reef builder"), ("jumble", "Reef builder"), ("wordsearch", "goose")],
)
def test_each_kind_is_sent_as_the_same_pdf_each_time(server, kind, shown):
    address, body = f"{server.address}/v1/make/{kind}", {"words": WORDS, "title": "Week 5"}
    reply = httpx.post(address, params={"format": "pdf", "seed": "1"}, json=body, timeout=60)
    again = httpx.post(address, json=body | {"format": "pdf", "seed": 1}, timeout=60)
    (_, first), (_, key) = pages_of(reply.content)
    assert (reply.headers["content-type"], reply.content) == ("application/pdf", again.content)
    assert unquote(reply.headers["anagrid-losses"]) == "unplaced words (z)"
    assert all(text in first for text in ("Week 5", "Name", shown))
    assert "Left out: z. Seed: 1" in key


def test_a_jumble_shows_its_answer_only_in_the_key(server):
    body = {
        "words": ["goose", "wield"],
        "answer": '"Good" lie',
        "caption": "It was a...",
        "format": "pdf",
    }
    pages = pages_of(httpx.post(f"{server.address}/v1/make/jumble", json=body, timeout=60).content)
    assert ['"GOOD"LIE' in text.replace(" ", "") for _, text in pages] == [False, True]
    assert "It was a..." in pages[0][1]


def test_a_made_crossword_is_sent_in_any_format(server):
    made = httpx.post(
        f"{server.address}/v1/make/crossword?seed=1", json={"words": WORDS}, timeout=60
    ).json()
    file = httpx.post(
        f"{server.address}/v1/make/crossword?seed=1&format=puz", json={"words": WORDS}
    )
    assert contents(file.content)["solution"] == made["solution"]
    pdf = httpx.post(
        f"{server.address}/v1/puzzles/write?format=pdf&paper=letter", json=made, timeout=60
    )
    assert [size for size, _ in pages_of(pdf.content)] == [(612, 792)] * 2
