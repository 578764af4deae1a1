"""A small site for the browser tests, and ways to read and work its page."""

from playwright.sync_api import expect
from wordfreq import top_n_list, zipf_frequency

from loaders.readers.formats.jsonl import exported_line
from service.crosswords.files.contents import contents
from service.words.tags import STANDARD
from tests.support.dictionaries import load_bank, load_text
from tests.support.mysql import wait_until
from tests.support.puzzles import SQUARE, SQUARE_CLUES

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
MARKUP = "<img src=x onerror=alert(1)>"

_DEFINED = {
    "laic": "not of the clergy",
    "rime": "hoar frost",
    "escort": "a chaperone",
    "carol": "a joyful song",
    "dirty": "not clean",
    **{word: SQUARE_CLUES[f"{n}a"] for word, n in zip(SQUARE, (1, 6, 7, 8, 9), strict=True)},
}
_RARE = "coral wield omega dormitory stale slate tesla teals tales nastier rope ingrates Carlo"


def load_site(url):
    """Everyday words, a list that is all markup, and a clue bank."""
    common = [word for word in top_n_list("en", 6_000) if word.isascii() and word.isalpha()]
    words = dict.fromkeys([*common, *_RARE.split(), "ice cream", *_DEFINED])
    rows = (
        f"{w},{max(5, int(zipf_frequency(w, 'en') * 11))},{_DEFINED.get(w, '')}\n" for w in words
    )
    # A pun is coined only from a word that scores well.
    load_text(url, "word,score,definition\npurr,40,\n" + "".join(rows), suffix=".csv")
    # Only an export can bring markup into a word.
    marked = exported_line("bcatb", 5, STANDARD, "<b>cat</b>", [MARKUP], None, None)
    load_text(url, marked + '{"word": "act", "score": 9, "definition": "to do"}', "mine")
    load_bank(url, "answer\tclue\nLAIC\tOf the congregation\nLAIC\tOf the flock\n")


def words(page, panel):
    return page.locator(f"#{panel} .word")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, row, column):
    """They count from 1."""
    return page.locator(f"#board [role=row]:nth-child({row}) .cell:nth-child({column})")


def rows_of(page):
    return page.locator("#board [role=row]").evaluate_all(
        """rows => rows.map(row => [...row.children].map(
            cell => cell.classList.contains("block") ? "#" : cell.dataset.letter || "?"
        ).join(""))"""
    )


def expect_rows(page, *rows):
    try:
        wait_until(lambda: rows_of(page) == list(rows), 30)
    except AssertionError:
        assert rows_of(page) == list(rows)


def expect_settled(page):
    expect(page.locator("section:not([hidden]) [aria-busy]")).to_have_count(0)


def is_in_view(locator):
    """Whether a tap on its middle would reach it."""
    return locator.evaluate(
        """element => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


class Held:
    """Requests that match are kept waiting until they are released."""

    def __init__(self, page, pattern):
        self._page, self._pattern, self._routes = page, pattern, []
        page.route(pattern, self._hold)

    def _hold(self, route):
        self._routes.append(route)

    def wait(self):
        wait_until(lambda: self._page.evaluate("1") and self._routes)

    def release(self):
        self.wait()
        self._page.unroute(self._pattern)  # which lets them go on


def open_file(page, data, name="pets.puz"):
    with page.expect_file_chooser() as chooser:
        button(page, "Open a file").tap()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def share(page, action):
    button(page, "Share").tap()
    button(page, action).tap()


def saved(page, action):
    with page.expect_download() as download:
        share(page, action)
    return contents(download.value.path().read_bytes())


def copied(page):
    expect(page.locator("#notice")).to_have_text("Copied the link.")
    return page.evaluate("() => navigator.clipboard.readText()")
