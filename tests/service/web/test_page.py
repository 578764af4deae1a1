"""The solver page and /docs, in headless Chromium, against the real server."""

import re
import shlex
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.dictionaries import load_text
from tests.support.mysql import wait_until
from tests.support.processes import Server

MARKUP = "<img src=x onerror=alert(1)>"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("no Chromium on PATH, so the page was not tested")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def site(newcomers_url):
    load_text(newcomers_url, f"<b>cat</b>\t{MARKUP}\nact\tto do\n", "mine")
    with Server(newcomers_url, search_workers=1) as server:
        yield server


@pytest.fixture
def page(browser, site):
    """A phone's screen. The test fails on a console error or a request to another host."""
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
    context = browser.new_context(
        base_url=site.address, permissions=["clipboard-read", "clipboard-write"], **phone
    )
    page = context.new_page()
    page.faults = faults = []
    own = (f"{site.address}/", "data:", "blob:")
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    too_wide = (
        "/docs" not in page.url
        and page.evaluate("() => document.documentElement.scrollWidth") > 360
    )
    context.close()
    assert (faults, too_wide) == ([], False)


def words(page, panel):
    return page.locator(f"#{panel} .word")


def test_unscramble(page):
    page.goto("/")
    page.get_by_label("Letters", exact=True).fill("lorac")
    expect(words(page, "anagrams").first).to_have_text("carol")
    expect(page.locator("#shorter h3").first).to_have_text("4 letters")
    page.get_by_label("Letters", exact=True).fill("dormitory")
    expect(page.locator("#phrases li").first).to_have_text("dirty room")
    for field in page.locator("input").all():
        assert field.get_attribute("autocorrect") == field.get_attribute("autocapitalize") == "off"


def test_crossword_with_a_clue_a_meaning_and_more(page):
    page.goto("/?tool=crossword")
    page.get_by_role("button", name="*ology").tap()
    expect(words(page, "fits")).to_have_count(50)
    page.get_by_role("button", name="More", exact=True).tap()
    expect(words(page, "fits")).to_have_count(100)
    page.get_by_label("Pattern").fill("-a-c")
    expect(page.locator("#pattern-cells .box")).to_have_text(["", "a", "", "c"])
    page.locator("#clue").fill("Not of the clergy")
    expect(words(page, "fits").first).to_have_text("laic")
    words(page, "fits").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text("not members of the clergy")


def test_jumble(page):
    page.goto("/?tool=jumble")
    for number, (letters, circles) in enumerate(
        [("lorac", "23"), ("dewil", "15"), ("meago", "2345")], 1
    ):
        page.get_by_label(f"Scramble {number}", exact=True).fill(letters)
        for circle in circles:
            page.get_by_label(f"Scramble {number}, circle box {circle}").tap()
    page.locator("#layout").fill("4 3")
    expect(page.locator("#finals")).to_contain_text("8 letters circled, but the final answer has 7")
    page.locator("#layout").fill("4 4")
    expect(page.locator("#finals strong").first).to_have_text("word game")
    page.get_by_role("button", name="carol", exact=True).tap()
    expect(page.locator("#finals li").first).to_contain_text("from carol")
    page.reload()
    expect(page.locator("#finals li").first).to_contain_text("from carol")


def test_a_reply_neither_moves_nor_replaces_a_jumbles_boxes(page):
    held = []
    page.route("**/v1/jumble*", lambda route: held.append(route.continue_))
    with page.expect_request("**/v1/jumble*"):
        page.goto("/?tool=jumble&scramble=lorac&scramble=dewil")
    box = page.get_by_label("Scramble 2, circle box 1").element_handle()
    place = box.bounding_box()
    wait_until(lambda: page.evaluate("1") and held)[0]()
    expect(page.get_by_role("button", name="coral", exact=True)).to_be_visible()
    assert (box.bounding_box(), box.inner_text().lower()) == (place, "w")


def test_grid_by_keyboard_and_touch(page):
    def cell(row, column):
        return page.get_by_label(f"Row {row}, column {column}")

    page.goto("/?tool=grid&grid=--_-.____.--_-.____")
    cell(2, 1).focus()
    page.keyboard.press("ArrowRight")
    cell(2, 1).tap()
    page.keyboard.type("lax")
    page.keyboard.press("Backspace")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("c")
    cell(4, 1).tap()
    page.keyboard.type("##e")
    page.get_by_role("button", name="Draw blocks").tap()
    cell(4, 4).tap()
    page.get_by_role("button", name="Draw blocks").tap()
    expect(page).to_have_url(re.compile(r"grid=--_-\.la_c\.--_-\.--e-"))

    cell(2, 2).tap()
    expect(words(page, "candidates").first).to_have_text("laic")
    words(page, "candidates").first.tap()
    expect(cell(2, 3)).to_have_value("i")
    page.get_by_role("button", name="Fill the rest").tap()
    expect(page).to_have_url(re.compile(r"grid=--[a-z]-\.laic\.--[a-z]-\.--e-"))
    page.get_by_role("button", name="Undo").tap()
    expect(page).to_have_url(re.compile(r"grid=--_-\.laic\.--_-\.--e-"))


def test_words_and_definitions_are_text(page):
    response = page.goto("/?letters=bcatb")
    assert "default-src 'none'; script-src 'self';" in response.headers["content-security-policy"]
    page.get_by_label("Dictionary").select_option("mine")
    expect(words(page, "anagrams")).to_have_text(["<b>cat</b>"])
    words(page, "anagrams").tap()
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    assert page.locator("dialog img, main b").count() == 0


def test_a_list_can_be_layered_and_hints_are_shown(page):
    page.goto("/?letters=b.cat.b")
    page.get_by_label("Dictionary").select_option(label="mine over en")
    expect(words(page, "anagrams")).to_have_text(["<b>cat</b>"])
    expect(page.locator("#anagrams")).to_contain_text("For blank tiles, write b?cat?b")
    expect(page).to_have_url(re.compile("dictionary=mine(,|%2C)en"))


def test_back_restores_the_question_and_curl_repeats_it(page, site):
    page.goto("/?letters=lorac")
    page.get_by_role("link", name="Grid", exact=True).tap()
    page.go_back()
    expect(words(page, "anagrams").first).to_have_text("carol")
    page.locator("#anagrams").get_by_text("Copy as curl").tap()
    expect(page.locator("#anagrams")).to_contain_text("Copied")
    command = shlex.split(page.evaluate("() => navigator.clipboard.readText()"))
    assert command == ["curl", f"{site.address}/v1/anagrams?letters=lorac"]


def test_a_slow_reply_never_overwrites_a_newer_one(page):
    held = []
    page.route("**/v1/anagrams?letters=lorac", lambda route: held.append(route.continue_))
    page.goto("/?letters=lorac")
    expect(page.locator("#anagrams")).to_contain_text("Searching")
    page.get_by_label("Letters", exact=True).fill("eepppr")
    expect(words(page, "anagrams")).to_have_text(["pepper"])
    held[0]()
    page.wait_for_timeout(500)
    expect(words(page, "anagrams")).to_have_text(["pepper"])


def test_empty_and_error_states(page):
    page.goto("/?tool=crossword&pattern=zzq?")
    expect(page.locator("#fits")).to_contain_text("Nothing fits")
    page.get_by_label("Pattern").fill("la%")
    expect(page.locator("#fits .error")).to_contain_text("cannot hold '%'")
    assert "422" in page.faults.pop()  # Chromium logs every refused request


def test_out_of_time_is_said(page):
    page.route(
        "**/v1/phrases?*", lambda route: route.continue_(url=f"{route.request.url}&timeout_ms=1")
    )
    page.goto("/?letters=presidential+conversation+starters")
    expect(page.locator("#phrases")).to_contain_text("Time ran out")


def test_docs_try_it_out(page):
    page.set_viewport_size({"width": 1100, "height": 900})
    page.goto("/docs")
    page.get_by_text("Unscramble letters").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"carol"')
