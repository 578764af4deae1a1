"""Headless Chromium, against the real server on SQLite. The page cannot tell the engines apart."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PHONE, load_site

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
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
def site_url(shared):
    return shared("sqlite", load_site)


@pytest.fixture(scope="module")
def site(site_url, shared_server):
    return shared_server(site_url)


@pytest.fixture(scope="module")
def context(browser, site):
    """One window for a module, since opening one takes as long as a test."""
    context = browser.new_context(
        base_url=site.address,
        permissions=["clipboard-read", "clipboard-write"],
        viewport=PHONE,
        has_touch=True,
    )
    context.new_page()  # keeps the window open between tests
    yield context
    context.close()


@pytest.fixture
def page(context, site):
    """A phone's screen.

    The test fails on a script's error, a request to another host, or a page that scrolls sideways.
    """
    page, faults = context.new_page(), []
    own = (f"{site.address}/", "data:", "blob:")

    def logged(message):
        # Chromium logs every refused request. The page's own account of those is what is tested.
        is_refusal = re.search("/(v1|datamuse)/", message.location["url"])
        if message.type == "error" and not is_refusal:
            faults.append(message.text)

    page.on("console", logged)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    excess = page.evaluate("() => document.documentElement.scrollWidth - innerWidth")
    too_wide = "/docs" not in page.url and excess > 0
    context.new_cdp_session(page).send(
        "Storage.clearDataForOrigin", {"origin": site.address, "storageTypes": "all"}
    )
    for each in context.pages[1:]:
        each.close()
    assert (faults, too_wide) == ([], False)
