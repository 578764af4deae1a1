"""Make, Wordle and Board."""

import re

import pytest
from playwright.sync_api import expect

from service.crosswords.files.contents import contents
from tests.support.browser import button, cell, copied, expect_rows, rows_of, words

LIST = "1. carol, A joyful song, at Christmas\n2. rime\n3. escort - <i>Guide</i>\n4. zzz"


def to_tool(page, name):
    page.goto("/")
    button(page, "More tools").tap()
    page.get_by_role("link", name=name, exact=True).tap()


def downloaded(page, label):
    with page.expect_download() as download:
        button(page, label).tap()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_pasted_words_become_a_crossword_to_print_save_and_solve(page):
    to_tool(page, "Make")
    page.get_by_label("Your words").fill(LIST)
    page.get_by_label("Heading").fill("Week 5")
    made = page.locator("#made")
    for text in ("Left out zzz", "A joyful song, at Christmas", "hoar frost", "<i>Guide</i>"):
        expect(made).to_contain_text(text)
    address = page.url
    with page.expect_response("**/v1/make/crossword"):
        button(page, "Shuffle").tap()
    assert page.url != address
    name, pdf = downloaded(page, "PDF to print")
    assert (name, pdf[:5]) == ("Week-5.pdf", b"%PDF-")
    solution = contents(downloaded(page, "Save as .ipuz")[1])["solution"]
    button(page, "Answers").tap()
    assert re.sub(r"[\d\s]", "", made.locator(".squares").text_content()) == "".join(
        solution
    ).replace("#", "")
    button(page, "Edit it").tap()
    expect_rows(page, *solution)
    to_tool(page, "Make")
    expect(page.get_by_label("Your words")).to_have_value(LIST)
    button(page, "Copy a link to solve it").tap()
    page.goto(link := copied(page))
    expect_rows(page, *(re.sub("[^#]", "?", row) for row in solution))
    assert "carol" not in link
    button(page, "One word").tap()
    expect(page.locator("#outcome")).to_contain_text("the puzzle’s solution")


def test_a_size_gives_a_full_grid(newcomers_url, shared_server, browser):
    with browser.new_context(base_url=shared_server(newcomers_url).address) as context:
        page = context.new_page()
        page.goto("/?tool=make")
        expect(page.locator("#made .squares > *")).to_have_count(25)
        page.get_by_label("Size").select_option("7")
        expect(page.locator("#made .squares > *")).to_have_count(49)
        button(page, "Solve it").click()
        expect(cell(page, 7, 7)).to_be_visible()
        assert set("".join(rows_of(page))) == {"?", "#"}


def test_a_word_search_is_solved_from_its_link(page):
    page.goto("/?tool=make&kind=wordsearch")
    with page.expect_response("**/v1/make/wordsearch") as response:
        page.get_by_label("Your words").fill("кот, пёс, ёж")
    placements = response.value.json()["placements"]
    button(page, "Copy a link to solve it").tap()
    page.goto(copied(page))
    steps = {"e": (0, 1), "s": (1, 0), "se": (1, 1), "ne": (-1, 1)}
    for count, each in enumerate(placements, 1):
        for n in (0, len(each["letters"]) - 1):
            row, column = (
                start + n * by + 1
                for start, by in zip(
                    (each["row"], each["column"]), steps[each["direction"]], strict=True
                )
            )
            page.locator("#played").get_by_label(f"Row {row}, column {column},").tap()
        page.reload()
        expect(page.locator("#played s")).to_have_count(count)
    expect(page.locator("#played-task")).to_have_text("Solved. Well done!")


def test_scrambles_are_solved_from_their_link(page):
    page.goto("/?tool=make&kind=jumble&list=wield%0Aa%C3%B1o")
    button(page, "Solve it").tap()
    page.get_by_label("Word 1").tap()
    page.keyboard.type("WIELDaño")
    expect(page.locator("#played .box")).to_have_text(list("wieldaño"))
    expect(page.locator("#played-task")).to_have_text("Solved. Well done!")


@pytest.mark.parametrize("puzzle", ["", "e30=", "!"])
def test_a_damaged_link_says_so(page, puzzle):
    page.goto(f"/?tool=play&puzzle={puzzle}")
    expect(page.locator("#played-task")).to_contain_text("damaged")


def test_wordle_letters_are_coloured_by_taps(page):
    to_tool(page, "Wordle")
    page.get_by_label("Guess", exact=True).fill("CRANE")
    for place in (1, 1, 2, 3):
        page.get_by_label(f"Guess 1, letter {place}:").tap()
    expect(page.locator("#guesses .box")).to_have_class(
        [f"box {e}" for e in "green yellow yellow grey grey".split()]
    )
    page.reload()
    expect(page.locator("#advice .words")).to_contain_text("coral")
    words(page, "advice").first.tap()
    expect(page.locator("#guesses li")).to_have_count(2)
    page.goto("/?tool=wordle&guess=crane:g....&guess=sloth:g....")
    expect(page.locator("#advice .error")).to_contain_text("By guess 1 (crane), letter 1 is c")
    button(page, "Remove guess 2").tap()
    expect(page.locator("#advice")).to_contain_text("left.")


def test_a_board_takes_words_shows_plays_and_is_kept(page):
    to_tool(page, "Board")
    page.get_by_label("add a word").fill("caT")
    button(page, "Down").tap()
    expect(page.locator("#game-board .tile")).to_have_text(["c", "a", "T"])
    page.get_by_label("Rack").fill("sq")
    expect(page.locator("#plays li").first).to_contain_text("cats5row 8, column 8, down · keeps q")
    expect(page.locator("#game-board .new")).to_have_text("s")
    button(page, "Play CATS for 5").tap()
    to_tool(page, "Board")
    expect(page.locator("#game-board .tile")).to_have_text(["c", "a", "T", "s"])
    expect(page.get_by_label("Rack")).to_have_value("q")
    button(page, "Clear the board").tap()
    expect(page.locator("#game-board .tile")).to_have_count(0)
    page.locator("#notice").get_by_text("Undo").tap()
    expect(page.locator("#game-board .tile")).to_have_count(4)
