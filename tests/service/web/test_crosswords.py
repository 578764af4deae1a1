"""Solving someone else's crossword, and setting one's own."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from service.crosswords.files.contents import PuzzleToWrite, contents, written
from tests.support.browser import (
    DESKTOP,
    button,
    cell,
    expect_rows,
    expect_settled,
    open_file,
    rows_of,
    saved,
    share,
    words,
)
from tests.support.puzzles import EMPTY_ROWS, ROWS, SQUARE, SQUARE_CLUES, as_ipuz, as_puz, emptied

ACROSS = [SQUARE_CLUES[f"{number}a"] for number in (1, 6, 7, 8, 9)]
UNSOLVED = "/?tool=grid&published=1&" + urlencode(
    [("slot", f"{row},0,across={clue}") for row, clue in enumerate(ACROSS)]
)
SETTING = "/?tool=grid&mode=set&grid="


def test_a_file_is_opened_and_gives_away_only_what_is_asked_for(page):
    page.set_viewport_size(DESKTOP)
    page.goto("/?tool=grid")
    open_file(page, as_puz())
    expect_rows(page, *EMPTY_ROWS)
    expect(page.locator("#across li").first).to_contain_text("Pet that purrs & naps")
    board, clues = (page.locator(part).bounding_box() for part in ("#board", "#clues"))
    assert clues["x"] > board["x"] + board["width"]
    expect(words(page, "candidates")).to_have_count(0)
    button(page, "One letter").tap()
    expect_rows(page, "c??#", "?#??", "????")
    page.reload()
    page.locator("#across").get_by_text("Café").tap()
    page.keyboard.type("x.#")
    button(page, "One word").tap()
    expect_rows(page, "c??#", "?#??", "rope")
    expect(page.locator("#outcome")).to_contain_text("puzzle’s solution. It replaced 1 letter")
    assert "cat" not in page.url
    button(page, "Suggest words").tap()
    expect(words(page, "candidates")).to_have_text(["rope"])


def test_a_file_can_be_dropped_on_any_tool(page):
    page.goto("/")
    expect(page.get_by_label("Letters", exact=True)).to_be_visible()
    files = page.evaluate_handle(
        """text => {
            const files = new DataTransfer();
            files.items.add(new File([text], "pets.ipuz"));
            return files;
        }""",
        as_ipuz().decode(),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})
    expect_rows(page, *EMPTY_ROWS)
    expect(page.locator("#byline")).to_contain_text("Pets, 2021")


def test_a_bad_file_leaves_the_grid_alone(page):
    page.goto("/?tool=grid&grid=cat")
    for data, said in [(b"hello", "not a .puz"), (b"x" * (1 << 20 | 1), "too large")]:
        open_file(page, data)
        expect(page.locator("#outcome .error")).to_contain_text(said)
    expect_rows(page, "cat")


def test_the_solver_gives_a_word_or_the_whole_grid(page):
    page.goto(UNSOLVED)
    cell(page, 3, 1).tap()
    page.keyboard.type("x")
    button(page, "One word").tap()
    expect_rows(page, "?????", "?????", "abuse", "?????", "?????")
    button(page, "Solve from clues").tap()
    expect_rows(page, *SQUARE)
    expect(page.locator(".cell.filled")).to_have_count(20)


def test_doubtful_cells_are_shaded_and_stay_so_in_a_link(page):
    page.goto("/?tool=grid&grid=la__-____&slot=0,0,across=Not+of+the+clergy")
    button(page, "Solve from clues").tap()
    expect(page.locator("#outcome")).to_contain_text("4 doubtful cells")
    page.reload()
    expect(page.locator(".cell.doubtful")).to_have_count(4)
    assert rows_of(page)[0].startswith("laic#")


def test_a_slot_that_is_no_word_is_named(page):
    page.goto("/?tool=grid&grid=lanb&slot=0,0,across=Young+sheep")
    button(page, "Solve from clues").tap()
    expect(page.locator("#outcome")).to_contain_text("Not in the dictionary: LANB.")
    expect(page.locator("#outcome")).not_to_contain_text("no cell in doubt")


def test_a_cryptic_grid_is_explained(page):
    page.goto("/?tool=grid&grid=e_____&slot=0,0,across=Chaperone+shredded+corset")
    page.locator("#grid-cryptic").check()
    button(page, "Solve from clues").tap()
    expect(page.locator("#across")).to_contain_text("anagram of CORSET")


def test_another_fill_keeps_typed_letters_and_clued_words(page):
    page.goto(SETTING + "c___-____")
    button(page, "Fill the rest").tap()
    expect(page.locator(".cell.filled")).to_have_count(7)
    [first] = rows_of(page)
    cell(page, 1, 6).tap()
    page.get_by_label("Clue for 2 across").fill("Mine")
    button(page, "Another fill").tap()
    expect(page.locator("#outcome")).to_contain_text("Words that have clues were kept")
    [second] = rows_of(page)
    assert (second[0], second[4:], second == first) == ("c", first[4:], False)
    cell(page, 1, 1).tap()
    button(page, "Keep word").tap()
    button(page, "Clear").tap()
    button(page, "Letters that Anagrid chose").tap()
    expect_rows(page, second)
    cell(page, 1, 6).tap()
    page.get_by_label("Clue for 2 across").fill("")
    button(page, "Clear").tap()
    button(page, "Letters that Anagrid chose").tap()
    expect_rows(page, second[:5] + "????")


def test_a_refused_word_is_replaced_and_not_offered(page):
    page.goto(SETTING + "ca_")
    button(page, "Fill the rest").tap()
    expect_rows(page, "can")
    button(page, "Refuse word").tap()
    expect(page).to_have_url(re.compile("grid=ca_&filled=__[^n]&refuse=can"))
    expect_settled(page)
    assert "can" not in words(page, "candidates").all_inner_texts()
    button(page, "Allow can again").tap()
    expect(words(page, "candidates").first).to_have_text("can")


def test_weak_entries_and_blocking_slots_are_marked(page):
    page.goto(SETTING + "laic-game.---------.zzzz-qj__")
    expect(words(page, "review")).to_have_text([re.compile("^laicscores"), "zzzznot a listed word"])
    expect(page.locator(".cell.weak")).to_have_count(8)
    button(page, "Fill the rest").tap()
    expect(page.locator("#outcome")).to_contain_text("no entry fits 4 across (qj??)")
    expect(page.locator(".cell.blocking")).to_have_count(4)
    cell(page, 3, 7).tap()
    page.keyboard.type("u")
    expect(page.locator(".cell.blocking")).to_have_count(0)


def test_past_clues_are_at_hand(page):
    page.goto(SETTING + "laic")
    page.get_by_label("Clue for 1 across").tap()
    button(page, "Of the flock").tap()
    expect(page.get_by_label("Clue for 1 across")).to_have_value("Of the flock")
    expect(page.locator("#across")).to_contain_text("Of the flock")


@pytest.mark.parametrize("kind", ["puz", "ipuz", "jpz", "xd"])
def test_a_setters_file_is_opened_changed_and_saved(page, kind):
    page.goto(SETTING + "c__")
    assert saved(page, f"Save as .{kind}")["progress"] == ["c??"]
    open_file(page, as_puz())
    expect_rows(page, *ROWS)
    page.get_by_label("Clue for 1 across").fill("Mouser")
    page.get_by_label("Title").fill("My/pets")
    with page.expect_download() as download:
        share(page, f"Save as .{kind}")
    file = contents(download.value.path().read_bytes())
    assert download.value.suggested_filename == f"My-pets.{kind}"
    assert (file["title"], file["solution"], file["clues"]["1a"]) == ("My/pets", ROWS, "Mouser")


MARKED = {
    "title": "<i>Marked</i>",
    "copyright": "© Me",
    "notes": "Read me",
    "rows": ["????", "?###"],
    "cells": [
        {"row": 0, "column": 0, "circle": True, "rebus": "he"},
        {"row": 0, "column": 1, "shaded": True, "bar_right": True},
        {"row": 1, "column": 3, "void": True},
    ],
    "clues": {"1a": "Layer <img src=x>", "2a": "Located in", "1d": "That woman"},
    "solution": ["hnat", "r###"],
}


@pytest.mark.parametrize("mode", ["", "set"])
def test_a_marked_file_is_drawn_and_saved_whole(page, mode):
    page.goto(f"/?tool=grid&mode={mode}")
    open_file(page, written(PuzzleToWrite(**MARKED), "jpz").data + b"\n")
    expect(page.locator("#across li")).to_contain_text(["Layer <img src=x>", "Located in"])
    assert ("rebus" in page.url) == bool(mode)
    page.reload()
    for mark in ("circle", "shaded", "bar_right", "void"):
        expect(page.locator(f".cell.{mark}")).to_have_count(1)
    cell(page, 1, 3).tap()
    page.keyboard.type("an")
    file = saved(page, "Save as .jpz")
    letters = {"solution": ["hnan", "r###"]} if mode else {"progress": ["??an", "?###"]}
    assert {name: file[name] for name in MARKED | letters} == MARKED | letters
    share(page, "Save as .puz")
    expect(page.locator("#outcome .error")).to_contain_text("cannot hold this grid's bars")


def test_a_loss_is_named_before_saving_and_a_locked_solution_is_kept(page):
    page.goto("/?tool=grid&mode=set")
    open_file(page, as_puz(lambda file: file.lock_solution(1234)))
    expect_rows(page, *EMPTY_ROWS)
    page.get_by_label("Clue for 1 across").fill("Mouser")
    assert "locked" in saved(page, "Save as .puz")["hints"][0]
    share(page, "Save as .ipuz")
    expect(page.locator("#outcome")).to_contain_text("would lack the puzzle’s locked solution")
    with page.expect_download():
        button(page, "Save anyway").tap()


def test_a_barred_grid_is_filled(page):
    page.goto(SETTING + "lai_ro_e&cell=0,3;bar_right")
    button(page, "Fill the rest").tap()
    expect(page.locator("#across .answer")).to_have_text(
        [re.compile("^lai.$"), re.compile("^ro.e$")]
    )


def test_links_carry_the_work_or_only_the_puzzle(page):
    clue = "Pet & " + "very " * 450
    page.goto(SETTING + "cat-.a-ox.rope&letters=private")
    page.get_by_label("Clue for 1 across").fill(clue)
    links = []
    for action in ("Copy a link", "Copy a link to solve it"):
        share(page, action)
        expect(page.locator("#notice")).to_have_text("Copied the link.")
        links.append(page.evaluate("() => navigator.clipboard.readText()"))
    for link, rows in zip(links, (ROWS, emptied(ROWS)), strict=True):
        assert ("/#" in link, "private" in link) == (True, False)
        page.goto("about:blank")
        page.goto(link)
        expect_rows(page, *rows)
        expect(page.locator("#across")).to_contain_text(clue)
