"""What every tool shares: lists that go on, failures, history, options and narrow screens."""

import re
import shlex
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.browser import MARKUP, Held, button, expect_settled, is_in_view, words
from tests.support.dictionaries import load_text

MANY = "/?tool=crossword&pattern=s*"


def test_more_leads_to_the_first_new_word(page):
    page.goto(MANY)
    button(page, "More").focus()
    scrolled = page.evaluate("() => scrollY")
    page.keyboard.press("Enter")
    expect(words(page, "fits").nth(50)).to_be_focused()
    assert (page.evaluate("() => scrollY"), is_in_view(words(page, "fits").nth(50))) == (
        scrolled,
        True,
    )


def test_a_failed_more_keeps_the_list(page):
    page.goto(MANY)
    page.route("**/*cursor=*", lambda route: route.abort(), times=1)
    button(page, "More").tap()
    expect(page.locator("#fits .error")).to_have_text("The server cannot be reached.")
    expect(words(page, "fits")).to_have_count(50)
    button(page, "Try again").tap()
    expect(words(page, "fits")).to_have_count(100)


def test_a_replaced_list_starts_again(page, site_url):
    def load(start):
        load_text(site_url, "".join(f"{start}{number}\n" for number in range(60)), "changing")

    load("sa")
    page.goto(MANY + "&dictionary=changing")
    expect(words(page, "fits")).to_have_count(50)
    load("so")
    button(page, "More").tap()
    expect(page.locator("#fits")).to_contain_text("The dictionary has changed")
    expect(words(page, "fits").first).to_contain_text("so")


@pytest.mark.parametrize("route", ["anagrams*", "dictionaries"])
def test_a_hung_server_is_given_up_on(page, route):
    page.clock.install()
    held = Held(page, f"**/v1/{route}")
    page.goto("/?letters=lorac")
    held.wait()
    page.clock.fast_forward(16_000)
    expect(page.locator("main")).to_contain_text("The server is not answering.")
    held.release()
    button(page, "Try again").tap()
    expect(words(page, "anagrams").first).to_have_text("carol")
    expect(page.locator("main")).not_to_contain_text("not answering")


def test_a_busy_server_is_asked_again(page):
    busy = {"type": "urn:anagrid:problem:overloaded"}
    page.route("**/v1/anagrams*", lambda route: route.fulfill(status=503, json=busy), times=1)
    page.goto("/?letters=lorac")
    expect(words(page, "anagrams").first).to_have_text("carol")


def test_a_slow_reply_never_overwrites_a_newer_one(page):
    held = Held(page, "**/v1/anagrams?letters=lorac*")
    page.goto("/?letters=lorac")
    expect(page.locator("#anagrams")).to_contain_text("Searching")
    page.get_by_label("Letters", exact=True).fill("eepppr")
    expect(words(page, "anagrams")).to_have_text(["pepper"])
    held.release()
    page.wait_for_timeout(500)
    expect(words(page, "anagrams")).to_have_text(["pepper"])


def test_out_of_time_is_said(page):
    page.route(
        "**/v1/phrases?*", lambda route: route.continue_(url=f"{route.request.url}&timeout_ms=1")
    )
    page.goto("/?letters=presidential+conversation+starters")
    expect(page.locator("#phrases")).to_contain_text("Time ran out")


def test_back_closes_a_meaning_and_then_restores_the_question(page):
    page.goto("/?letters=lorac")
    page.get_by_role("link", name="Crossword", exact=True).tap()
    page.get_by_label("Pattern").fill("s*")
    button(page, "More").tap()
    for close in (page.go_back, button(page, "Close").tap):
        words(page, "fits").nth(60).tap()
        expect(page.get_by_role("dialog")).to_be_visible()
        close()
        expect(page.get_by_role("dialog")).to_be_hidden()
        expect(words(page, "fits")).to_have_count(100)
    page.wait_for_function("() => !history.state")
    page.go_back()
    expect(page.get_by_label("Pattern")).to_have_value("")
    page.go_back()
    expect(words(page, "anagrams").first).to_have_text("carol")


def test_curl_repeats_the_question(page, site):
    page.goto("/?letters=lorac")
    page.locator("#anagrams").get_by_text("Copy as curl").tap()
    expect(page.locator("#notice")).to_contain_text("Copied")
    command = shlex.split(page.evaluate("() => navigator.clipboard.readText()"))
    assert command == ["curl", f"{site.address}/v1/anagrams?letters=lorac&limit=20"]


def test_filters_are_remembered_but_never_change_a_link(page):
    page.goto("/?letters=lorac")
    expect(words(page, "anagrams")).to_contain_text(["Carlo"])
    button(page, "Options").tap()
    with page.expect_request(re.compile("hide=name")):
        page.get_by_label("Names").uncheck()
    expect(words(page, "anagrams")).to_have_text(["carol", "coral"])
    page.goto("/?letters=lorac")
    expect(words(page, "anagrams")).to_contain_text(["Carlo"])
    page.goto("/?tool=crossword")
    expect(page).to_have_url(re.compile("hide=name"))
    page.get_by_label("Pattern").fill("ice*")
    expect(words(page, "fits")).to_have_text(["ice", "ice cream"])
    page.goto("/?tool=crossword&pattern=ice*&only=standard")
    expect(page.locator("#in-force span")).to_have_text("Using: real words only")
    expect(words(page, "fits")).to_have_text(["ice"])
    button(page, "Reset").tap()
    page.goto("/")
    page.get_by_label("Letters", exact=True).fill("lorac")
    expect(words(page, "anagrams")).to_contain_text(["Carlo"])


def test_a_list_can_be_layered_and_hints_are_shown(page):
    page.goto("/?letters=b.cat.b")
    button(page, "Options").tap()
    page.get_by_label("Layered over it").select_option("mine")
    expect(words(page, "anagrams")).to_have_text(["<b>cat</b>"])
    expect(page.locator("#anagrams")).to_contain_text("For blank tiles, write b?cat?b")
    expect(page).to_have_url(re.compile("dictionary=mine(,|%2C)en"))


def test_a_new_list_is_offered_without_a_reload(page, site_url):
    page.goto("/?letters=tac")
    expect(words(page, "anagrams").first).to_be_visible()
    load_text(site_url, "tca\n", "late")
    button(page, "Options").tap()
    page.get_by_label("Layered over it").select_option("late")
    expect(words(page, "anagrams").last).to_have_text("tca")


def test_a_small_phone_parts_the_tabs_and_keeps_close_in_view(page):
    page.set_viewport_size({"width": 320, "height": 260})
    page.goto("/?letters=dormitory")
    edges = page.locator("nav a:visible").evaluate_all(
        """tabs => tabs.map(tab => {
            const range = new Range();
            range.selectNodeContents(tab);
            return range.getBoundingClientRect().toJSON();
        })"""
    )
    assert all(b["left"] - a["right"] >= 9 and a["top"] == b["top"] for a, b in pairwise(edges))
    button(page, "dirty room").tap()
    expect(page.get_by_role("dialog")).to_contain_text("not clean")
    assert page.get_by_role("dialog").evaluate("e => (e.scrollTop = 999, e.scrollTop)") > 60
    assert is_in_view(button(page, "Close"))


def test_the_first_screen_asks_only_for_letters(page):
    page.goto("/")
    expect(
        page.locator("main :is(input, select, textarea, button, summary):visible")
    ).to_have_count(1)
    assert is_in_view(page.get_by_label("Letters", exact=True))
    expect(page.locator("nav a:visible")).to_have_count(4)


def test_an_unknown_dictionary_is_named(page):
    page.goto("/?tool=crossword&pattern=la?c&dictionary=nope")
    expect(page.get_by_role("alert")).to_contain_text("no dictionary named “nope”")
    expect(words(page, "fits")).to_have_text(["laic"])
    expect(page.locator("#clue")).to_be_enabled()


def test_a_remembered_dictionary_that_has_gone_is_named_once(page):
    page.goto("/")
    page.evaluate("""() => localStorage["anagrid.options"] = '{"dictionary": "gone"}'""")
    for said in (re.compile("no dictionary named “gone”"), ""):
        page.goto("/")
        page.get_by_label("Letters", exact=True).fill("lorac")
        expect(words(page, "anagrams").first).to_have_text("carol")
        expect(page.locator("#unknown")).to_have_text(said)


def test_words_and_definitions_are_text(page):
    response = page.goto("/?letters=bcatb&dictionary=mine")
    assert "default-src 'none'; script-src 'self';" in response.headers["content-security-policy"]
    expect(words(page, "anagrams")).to_have_text(["<b>cat</b>"])
    words(page, "anagrams").tap()
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    assert page.locator("dialog img, main b:text('cat')").count() == 0


def test_no_tool_scrolls_sideways_with_large_text_on_a_small_phone(page):
    page.set_viewport_size({"width": 320, "height": 600})
    questions = {
        "letters": "internationally",
        "pattern": "[abcdefghijklmnopqrstuvwxyz]*",
        "scramble": "tsale:1,2",
        "layout": "2",
        "grid": ".".join(["_" * 25] * 3) + "&mode=set&slot=0,0,across=" + "x" * 80,
        "rhyme": "nation",
        "equation": "A;B;AB",
        "guess": "internationally",
        "rack": "retains",
        "list": "internationally%0Anation",
    }
    page.goto("/?hide=name&" + "&".join(f"{name}={text}" for name, text in questions.items()))
    expect(words(page, "shorter").first).to_be_visible()
    page.evaluate("() => document.documentElement.style.fontSize = '200%'")
    button(page, "Options").tap()
    for tab in page.locator("nav a").all():
        if not tab.is_visible():
            button(page, "More tools").tap()
        tab.tap()
        expect_settled(page)
        assert page.evaluate("() => document.documentElement.scrollWidth") == 320, page.title()


def test_docs_try_it_out(page):
    page.set_viewport_size({"width": 1100, "height": 900})
    page.goto("/docs")
    page.get_by_text("Unscramble letters").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"carol"')
