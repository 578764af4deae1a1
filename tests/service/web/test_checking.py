"""Checking, revealing and finishing; a setter's marks and clues; and what a phone shows of them."""

import re

from playwright.sync_api import expect

from tests.support.browser import (
    button,
    cell,
    copied,
    expect_rows,
    is_in_view,
    open_file,
    saved,
    share,
)
from tests.support.puzzles import EMPTY_ROWS, ROWS, as_puz


def check(page, what):
    button(page, "Check").tap()
    button(page, f"Check {what}").tap()


def test_a_check_marks_wrong_letters_and_tells_no_answer(page):
    page.goto("/?tool=grid")
    open_file(page, as_puz())
    expect_rows(page, *EMPTY_ROWS)
    for row, text in ((3, "ripe"), (1, "bax")):
        cell(page, row, 1).tap()
        page.keyboard.type(text)
    for what, count in {"this letter": 1, "this word": 2, "the grid": 3}.items():
        check(page, what)
        expect(page.locator(".cell.wrong")).to_have_count(count)
        expect(page.locator("#outcome")).to_contain_text(f"{count} wrong letter")
    expect_rows(page, "bax#", EMPTY_ROWS[1], "ripe")
    page.keyboard.type("t")
    expect(page.locator(".cell.wrong")).to_have_count(2)


def test_without_a_solution_the_solver_checks(page):
    page.goto("/?tool=grid&published=1&grid=lais&slot=0,0,across=Not+of+the+clergy")
    expect(page.locator("#verdict")).to_contain_text("The grid is full")
    check(page, "the grid")
    expect(cell(page, 1, 4)).to_have_class(re.compile("wrong"))
    expect(page.locator("#outcome")).to_contain_text(
        "1 wrong letter, struck through in red, by the solver"
    )


def test_a_revealed_letter_looks_so_typing_goes_on_and_finishing_is_said(page):
    page.goto("/?tool=grid&mode=set&grid=cat&slot=0,0,across=Mouser")
    share(page, "Copy a link to solve it")
    page.goto(link := copied(page))
    assert "cat" not in link
    button(page, "One letter").tap()
    expect(page.locator(".cell.revealed")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    page.keyboard.type("ut")
    expect(page.locator("#verdict")).to_contain_text("not all of it is right")
    cell(page, 1, 2).tap()
    page.keyboard.type("a")
    colours = page.locator(".cell").evaluate_all(
        "all => all.map(e => getComputedStyle(e, '::after').color)"
    )
    assert colours[0] != colours[1]
    page.goto(link)  # it resumes
    expect(page.locator("#verdict")).to_have_text("Solved, with 1 letter revealed.")
    assert is_in_view(page.locator("#verdict"))


def test_cells_that_differ_from_the_solution_are_marked(page):
    page.goto("/?tool=grid&mode=set&grid=laix&slot=0,0,across=Not+of+the+clergy")
    share(page, "Copy a link to solve it")
    page.goto(copied(page))
    button(page, "Solve from clues").tap()
    expect(page.locator("#outcome")).to_contain_text("differs in 1 cell")
    expect(page.locator(".cell.wrong")).to_have_attribute("data-letter", "c")


def test_a_setter_adds_marks_and_notes(page):
    page.goto("/?tool=grid&mode=set&grid=atonat")
    page.get_by_text("Circles, bars and rebuses").tap()
    button(page, "Circle").tap()
    page.get_by_label("Rebus").fill("ASH")
    cell(page, 1, 2).tap()
    for mark in ("Shade", "Bar right"):
        button(page, mark).tap()
    page.get_by_label("Notes").fill("Two\nlines")
    expect(page.locator("#across .answer")).to_have_text(["asht", "on", "at"])
    file = saved(page, "Save as .ipuz")
    assert (file["notes"], file["cells"]) == (
        "Two\nlines",
        [
            {"row": 0, "column": 0, "circle": True, "rebus": "ash"},
            {"row": 0, "column": 1, "shaded": True, "bar_right": True},
            {"row": 0, "column": 3, "bar_right": True},
        ],
    )


def test_a_whole_grid_is_clued_in_one_step(page):
    page.goto("/?tool=grid&mode=set&grid=--r-.la_c.--m-.--e-&slot=0,2,down=Mine")
    button(page, "Clue the rest").tap()
    expect(page.locator("#outcome")).to_contain_text("Fill the grid first")
    button(page, "Fill the rest").tap()
    expect_rows(page, "##r#", "laic", "##m#", "##e#")
    button(page, "Clue the rest").tap()
    expect(page.locator("#clues li")).to_contain_text(["not of the clergy", "Mine"])


def test_blocks_stand_out_in_the_dark(page):
    page.emulate_media(color_scheme="dark")
    page.goto("/?tool=grid&grid=__-.---.___")
    read = "cell => getComputedStyle(cell).backgroundColor.match(/\\d+/g).map(Number)"
    block, empty = (sum(cell(page, *at).evaluate(read)) / 3 for at in ((2, 1), (3, 1)))
    assert abs(block - empty) > 100


def test_a_phone_shows_messages_and_a_long_clue(page):
    page.set_viewport_size({"width": 360, "height": 560})
    page.goto("/?tool=grid&mode=set")
    open_file(page, as_puz())
    expect_rows(page, *ROWS)
    outcome = page.locator("#outcome .status")
    expect(outcome).to_contain_text("Opened")
    assert is_in_view(outcome)
    box = page.get_by_label("Clue for 1 across")
    box.fill("It sleeps all day, and then it hunts the mice all night")
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight + 2")
    saved(page, "Save as .puz")
    expect(outcome).to_contain_text("Saved")
    assert is_in_view(outcome)
