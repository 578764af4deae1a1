"""The Grid tool loses no work: not to a closed tab, a file, a switch of task or a refill."""

import re

from playwright.sync_api import expect

from tests.support.browser import Held, button, cell, expect_rows, open_file, rows_of, saved
from tests.support.puzzles import EMPTY_ROWS, ROWS, as_ipuz, as_puz

SETTING = "/?tool=grid&mode=set&grid="


def to_grid(page):
    page.get_by_role("link", name="Grid", exact=True).tap()


def typed(page, row, column, text):
    cell(page, row, column).tap()
    page.keyboard.type(text)


def test_a_puzzle_outlasts_its_tab_and_the_logo(page):
    first = page.context.new_page()
    first.goto(SETTING + "___")
    typed(first, 1, 1, "cat")
    first.get_by_label("Clue for 1 across").fill("Mouser")
    first.get_by_label("Title").fill("<b>Pets</b>")
    first.close()
    page.goto("/")
    for _ in range(2):
        to_grid(page)
        button(page, "<b>Pets</b>").tap()
        expect_rows(page, "cat")
        expect(page.get_by_label("Clue for 1 across")).to_have_value("Mouser")
        expect(page.get_by_label("Set", exact=True)).to_be_checked()
        page.get_by_role("link", name="Anagrid").tap()
        expect(page.get_by_label("Letters", exact=True)).to_be_visible()


def test_an_old_address_and_another_tab_show_the_latest_letters(page):
    page.goto("/?tool=grid&grid=____")
    typed(page, 1, 1, "r")
    bookmark = page.url
    page.keyboard.type("o")
    other = page.context.new_page()
    other.goto(bookmark)
    expect_rows(other, "ro??")
    typed(other, 1, 3, "p")
    expect_rows(page, "rop?")


def test_a_new_a_cleared_and_a_deleted_puzzle_can_each_be_had_again(page):
    page.goto("/?tool=grid&grid=___")
    typed(page, 1, 1, "cat")
    button(page, "Clear").tap()
    button(page, "Everything, blocks too").tap()
    typed(page, 1, 1, "dog")
    button(page, "New puzzle").tap()
    expect_rows(page, *["?????"] * 5)
    button(page, "My puzzles").tap()
    button(page, "Delete CAT").tap()
    expect(page.locator("#kept .word")).to_have_text(["DOG"])
    page.locator("#notice").get_by_text("Undo").tap()
    button(page, "CAT").tap()
    expect_rows(page, "cat")


def test_a_browser_that_keeps_nothing_says_so(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto("/?tool=grid&grid=___")
    typed(page, 1, 1, "ca")
    expect(page.locator("#not-kept")).to_be_visible()
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.reload()
    expect_rows(page, "ca?")
    assert asked == ["beforeunload"]


def test_a_file_keeps_its_answers_and_its_progress_through_both_tasks(page):
    page.goto("/?tool=grid")
    open_file(page, as_puz())
    expect_rows(page, *EMPTY_ROWS)
    typed(page, 1, 1, "cu")
    progress = ["cu?#", *EMPTY_ROWS[1:]]
    file = saved(page, "Save as .puz")
    assert (file["solution"], file["progress"]) == (ROWS, progress)
    page.get_by_label("Set", exact=True).check()
    expect_rows(page, *ROWS)
    page.get_by_label("Clue for 1 across").fill("Mouser")
    file = saved(page, "Save as .puz")
    assert (file["solution"], file["progress"], file["clues"]["1a"]) == (ROWS, progress, "Mouser")
    page.get_by_label("Solve", exact=True).check()
    expect_rows(page, *progress)


def test_back_from_a_second_file_has_the_first_ones_solution(page):
    page.goto("/?tool=grid")
    open_file(page, as_puz())
    expect_rows(page, *EMPTY_ROWS)
    typed(page, 1, 1, "c")
    open_file(page, as_ipuz(), "second.ipuz")
    expect(page.locator("#outcome")).to_contain_text("The last one is in My puzzles")
    page.go_back()
    expect_rows(page, "c??#", *EMPTY_ROWS[1:])
    button(page, "One word").tap()
    expect(page.locator("#outcome .status")).to_have_text("That is from the puzzle’s solution.")
    expect_rows(page, ROWS[0], *EMPTY_ROWS[1:])


CLUED = "___.___.___&filled=bit.ace.den" + "".join(
    f"&slot={start}=Clue+{n}"
    for n, start in enumerate(["0,0,across", "0,0,down", "0,1,down", "0,2,down"])
)


def test_refusing_a_word_whose_crossings_are_clued_loses_no_clue(page):
    page.goto(SETTING + CLUED)
    button(page, "Refuse word").tap()
    expect(page.locator("#outcome")).to_contain_text("Each letter of BIT")
    expect(page.get_by_label("Clue for 1 across")).to_have_value("Clue 0")
    button(page, "Change the crossing words too").tap()
    expect(page.locator("#outcome")).to_contain_text(re.compile("Filled. .* marked"))
    assert rows_of(page)[0] != "bit"
    expect(page.locator("#across li").first).to_contain_text(re.compile("Clue 0.*was for BIT"))


def test_a_clue_is_marked_when_its_word_is_replaced(page):
    page.goto(SETTING + "cat&slot=0,0,across=Zzyzx")
    button(page, "Clear").tap()
    button(page, "All letters").tap()
    button(page, "Fill the rest").tap()
    expect(page.locator("#outcome")).to_contain_text("1 clue no longer has its word")
    typed(page, 1, 1, "cat")
    expect(page.locator(".stale")).to_have_count(0)
    typed(page, 1, 1, "dog")
    page.reload()
    expect(page.locator("#across")).to_contain_text("This clue was for CAT.")
    button(page, "It still fits").tap()
    expect(page.locator(".stale")).to_have_count(0)


def test_a_tap_on_a_setters_clue_edits_it(page):
    page.goto(SETTING + "cat.---.dog&slot=2,0,across=Bark")
    page.locator("#across").get_by_text("Bark").tap()
    page.keyboard.press("End")
    page.keyboard.type("er")
    expect(page.locator("#across")).to_contain_text("Barker")
    expect_rows(page, "cat", "###", "dog")


def test_shrinking_names_the_blocks_that_it_drops(page):
    page.goto(SETTING + "___.___.-_-")
    page.get_by_label("Rows").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("That removed 2 blocks.")


def test_a_fill_goes_on_through_a_new_title_and_a_solve_through_new_letters(page):
    page.goto(SETTING + "ca_")
    held = Held(page, "**/v1/grid?limit=1")
    button(page, "Fill the rest").tap()
    held.wait()
    page.get_by_label("Title").fill("Mine")
    held.release()
    expect_rows(page, "can")
    expect(page.get_by_label("Title")).to_have_value("Mine")
    page.goto("/?tool=grid&grid=____&slot=0,0,across=Not+of+the+clergy")
    held = Held(page, "**/v1/solve*")
    button(page, "Solve from clues").tap()
    held.wait()
    typed(page, 1, 1, "x")
    held.release()
    expect_rows(page, "xaic")
