"""Fixtures for all tests: the built book, a browser, and a page that notes what goes wrong."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from filelock import FileLock

ROOT = Path(__file__).parent
PATIENCE = 120_000  # milliseconds: a test waits for its condition, however slow the machine


@pytest.fixture(scope="session")
def site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """_build/html, built once for the whole run. $BAYESBOOK_SITE names another."""
    if "BAYESBOOK_SITE" in os.environ:
        return Path(os.environ["BAYESBOOK_SITE"]).resolve()
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    failure = shared / "build-failure.txt"  # empty after a good build
    with FileLock(shared / "build.lock"):
        if not failure.exists():
            command = [sys.executable, "-m", "bayesbook.cli", "build"]
            build = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
            failure.write_text(f"The build failed:\n{build.stderr}" if build.returncode else "")
    if message := failure.read_text():
        pytest.fail(message, pytrace=False)
    return ROOT / "_build" / "html"


@pytest.fixture(scope="session")
def chromium() -> str:
    """The path of Chromium."""
    from bayesbook.publish.pdf.printing import find_chromium

    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return find_chromium() or stop("this test needs Chromium on the PATH")


@pytest.fixture(scope="module")
def browser(chromium):
    """Playwright holds the event loop, so the browser lasts for one module."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    yield from _watched_page(browser)


@pytest.fixture(scope="module")
def shared_page(browser):
    """For tests that leave each other's parts of one page alone, and so need load it only once."""
    yield from _watched_page(browser)


def _watched_page(browser):
    """A page with lists of `outside_requests` (blocked), `failed_requests` and `script_errors`."""
    # With no motion, nothing is ever measured half-way through a fade or a scroll.
    page = browser.new_page(viewport={"width": 1400, "height": 900}, reduced_motion="reduce")
    page.set_default_timeout(PATIENCE)
    page.outside_requests, page.failed_requests, page.script_errors = [], [], []

    def is_outside(url: str) -> bool:
        return urlsplit(url).hostname not in (None, "127.0.0.1", "localhost")

    def block(route) -> None:
        page.outside_requests.append(route.request.url)
        route.abort()

    def note_failure(request) -> None:
        if request.failure != "net::ERR_ABORTED":  # still on its way when the test left the page
            page.failed_requests.append(request.url)

    page.route(is_outside, block)
    page.on("pageerror", lambda error: page.script_errors.append(str(error)))
    page.on("requestfailed", note_failure)
    page.on("response", lambda got: got.status >= 400 and page.failed_requests.append(got.url))
    yield page
    page.close()
