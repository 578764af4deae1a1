"""Typing in the grid, and keeping what was typed."""

import re

from playwright.sync_api import expect

from tests.support.browser import Held, button, cell, expect_rows, expect_settled, is_in_view, words

CROSS = "/?tool=grid&grid=--_-.____.--_-.--_-"
FIFTEEN = "/?tool=grid&grid=" + ".".join(["____-_____-____"] * 15)


def test_crossing_slots_are_typed_picked_and_undone(page):
    page.goto(CROSS)
    cell(page, 2, 1).tap()
    page.keyboard.type("LA?C")
    cell(page, 1, 3).tap()
    page.keyboard.type("R?MEX")
    page.keyboard.press("Enter")
    expect_rows(page, "##r#", "la?c", "##m#", "##e#")
    expect(page).to_have_url(re.compile(r"grid=--r-\.la_c\.--m-\.--e-"))
    cell(page, 1, 3).tap()
    for _ in range(2):
        page.keyboard.press("Delete")
        page.keyboard.press("End")
    expect_settled(page)
    button(page, "time").tap()
    expect_rows(page, "##t#", "laic", "##m#", "##e#")
    page.keyboard.press("Control+z")
    expect_rows(page, "##?#", "la?c", "##m#", "##?#")
    page.keyboard.press("Control+Shift+z")
    expect_rows(page, "##t#", "laic", "##m#", "##e#")


def test_a_phones_keyboard_composes_corrects_and_deletes(page):
    page.goto("/?tool=grid&grid=_____._____")
    phone = page.context.new_cdp_session(page)

    def compose(*versions):
        for text in versions:
            caret = {"selectionStart": len(text), "selectionEnd": len(text)}
            phone.send("Input.imeSetComposition", {"text": text, **caret})

    cell(page, 1, 1).tap()
    compose("c", "ca", "cat")
    expect_rows(page, "cat??", "?????")
    compose("ca", "car", "cart")
    phone.send("Input.insertText", {"text": "carts"})
    expect_rows(page, "carts", "?????")
    page.evaluate("() => document.execCommand('delete')")  # a Backspace that names no key
    expect_rows(page, "cart?", "?????")
    cell(page, 2, 1).tap()
    compose("a", "at")
    cell(page, 2, 4).tap()
    compose("o", "on")
    expect_rows(page, "cart?", "at?on")
    button(page, "Undo").tap()
    expect_rows(page, "cart?", "at???")


def test_a_smaller_grid_says_what_it_lost(page):
    page.goto("/?tool=grid&grid=cat.___.dog&slot=2,0,across=Barker")
    for typed, said in {"": "its size is unchanged", "2": "removed 3 letters and 1 clue"}.items():
        expect_rows(page, "cat", "???", "dog")
        page.get_by_label("Rows").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#notice")).to_contain_text(said)
    page.locator("#notice").get_by_text("Undo").tap()
    expect_rows(page, "cat", "???", "dog")
    expect(page.locator("#across")).to_contain_text("Barker")


def test_a_block_that_is_drawn_over_a_letter_says_so(page):
    page.goto("/?tool=grid&mode=set&grid=___.___.__x")
    button(page, "Draw blocks").tap()
    cell(page, 1, 1).tap()
    expect_rows(page, "#??", "???", "??#")
    expect(page.locator("#notice")).to_contain_text("removed 1 letter")
    page.get_by_label("Symmetric").uncheck()
    cell(page, 1, 1).tap()
    expect_rows(page, "???", "???", "??#")


def test_a_stale_candidate_takes_no_tap(page):
    page.goto("/?tool=grid&grid=ca_.---.do_")
    stale = button(page, "can").bounding_box()
    held = Held(page, "**/v1/grid*")
    cell(page, 3, 1).tap()
    held.wait()
    page.touchscreen.tap(stale["x"] + 5, stale["y"] + 5)
    held.release()
    expect(words(page, "candidates").first).to_have_text("dog")
    expect_rows(page, "ca?", "###", "do?")


def test_a_late_fill_does_not_overwrite_typing(page):
    page.goto("/?tool=grid&grid=c__")
    expect(words(page, "candidates").first).to_be_visible()
    held = Held(page, "**/v1/grid?limit=1")
    button(page, "Fill the rest").tap()
    held.wait()
    cell(page, 1, 2).tap()
    page.keyboard.type("o")
    held.release()
    expect_settled(page)
    expect_rows(page, "co?")
    expect(page.locator("#outcome")).to_contain_text("Filling stopped, since the grid changed.")


def test_clearing_takes_the_clues_and_can_be_undone(page):
    page.goto("/?tool=grid&grid=r___&slot=0,0,across=Hoar+frost")
    button(page, "Clear").tap()
    button(page, "Letters and clues").tap()
    with page.expect_request("**/v1/grid?limit=1") as fill:
        button(page, "Fill the rest").tap()
    assert fill.value.post_data_json["clues"] == {}
    expect(page.locator("#outcome")).to_contain_text("Filled")
    for _ in range(2):
        button(page, "Undo").tap()
    expect(page.get_by_label("Clue for 1 across")).to_have_value("Hoar frost")


def test_a_slots_list_goes_on(page):
    page.goto("/?tool=grid&grid=s____")
    expect(words(page, "candidates")).to_have_count(40)
    button(page, "More").tap()
    expect(words(page, "candidates")).to_have_count(120)


def test_a_phone_shows_the_cursor_and_the_candidates_over_its_keyboard(page):
    page.goto(FIFTEEN)
    cell(page, 1, 1).tap()
    page.set_viewport_size({"width": 360, "height": 380})
    for key in ["ArrowDown"] * 15 + ["ArrowUp"] * 12 + ["ArrowRight", "t"]:
        page.keyboard.press(key)
        assert is_in_view(page.locator(".cell.current"))
    expect_settled(page)
    assert is_in_view(words(page, "candidates").first)
    size = cell(page, 1, 1).evaluate("cell => getComputedStyle(cell, '::before').fontSize")
    assert float(size.removesuffix("px")) >= 9


def test_paper_has_the_blocks_the_lines_and_the_clues(page):
    page.goto(CROSS + "&slot=1,0,across=Not+of+the+clergy")
    expect(page.locator("#across")).to_be_visible()
    page.emulate_media(media="print")
    borders = "(cell, part) => parseFloat(getComputedStyle(cell, part).borderRightWidth)"
    block = cell(page, 1, 1)
    assert block.evaluate(borders, "::after") > 0.45 * block.bounding_box()["width"]
    assert cell(page, 2, 1).evaluate(borders, None) == 1
    expect(page.locator("#across")).to_contain_text("Not of the clergy", use_inner_text=True)
    expect(page.locator("nav:visible, #slot:visible, #grid-work:visible")).to_have_count(0)


def test_a_damaged_link_opens_as_far_as_it_can(page):
    page.goto("/?tool=grid&grid=CA%25.d..&filled=xxxxxxx&slot=nonsense&slot=9,9,down=Gone")
    expect_rows(page, "cax", "d??", "???", "???")
