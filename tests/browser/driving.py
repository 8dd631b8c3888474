"""A browser with no network, and what a reader does in it."""

import json
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from bayesbook.browser import lite, runtime

PATIENCE = 600_000  # milliseconds, for a whole chapter on a busy machine
# No other name can be looked up, so a request that escaped interception would still go nowhere.
NO_NETWORK = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PANEL = "jupyterapp.shell.currentWidget"


@contextmanager
def visitor(browser, cdn=None, **options):
    """A fresh profile that lists its `requests`, those that were `outside`, and its `errors`.

    Pyodide's CDN is answered from the folder `cdn`, and is unreachable while that is None.
    """
    options = {"viewport": {"width": 1400, "height": 900}, "reduced_motion": "reduce"} | options
    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE)
        context.cdn, context.requests, context.outside, context.errors = cdn, [], [], []

        def answer(route):
            address = route.request.url
            context.outside.append(address)
            file = context.cdn and context.cdn / address.removeprefix(runtime.CDN)
            if file and address.startswith(runtime.CDN) and file.is_file():
                route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})
            else:
                route.abort()

        context.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), answer)
        context.on("request", lambda request: context.requests.append(request.url))
        context.on("weberror", lambda error: context.errors.append(str(error.error)))
        yield context


def cell_with(page, code):
    """The cell of a chapter's page whose code, in the book, holds this text."""
    return page.locator("div.cell").filter(has=page.locator(".cell_input pre", has_text=code))


def press(cell, name):
    cell.get_by_role("button", name=name, exact=True).click()


def edit(cell, code):
    if not cell.locator("textarea").is_visible():
        press(cell, "Edit")
    cell.locator("textarea").fill(code)


def finish(cell):
    """Wait for a run that has been asked for, and return what the cell then shows."""
    expect(cell).to_have_attribute("aria-busy", "false", timeout=PATIENCE)
    return cell.locator(".yours").text_content()


def run(cell, code=None):
    if code is not None:
        edit(cell, code)
    cell.evaluate("cell => cell.removeAttribute('aria-busy')")
    press(cell, "Run")
    return finish(cell)


def notebook_ready(page):
    page.wait_for_selector("#book-bar[data-ready]")
    return page


def open_notebook(context, site, name):
    page = context.new_page()
    page.goto(f"{site}/{lite.address(name)}")
    return notebook_ready(page)


def choose_file(page, file):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open from disk").click()
    chooser.value.set_files(file)


def open_from_disk(page, file):
    with page.expect_navigation():
        choose_file(page, file)
    return notebook_ready(page)


def notebook_on_screen(page):
    return json.loads(page.evaluate(f"{PANEL}.context.model.toString()"))


def show_notebook(page, notebook):
    """Put other cells in the open notebook, which spares a test the start of another kernel."""
    page.evaluate(f"cells => {PANEL}.context.model.fromJSON(cells)", notebook)


def run_all(page, first=""):
    """Run All Cells with no variables left from before, and return the notebook."""
    page.wait_for_function(f"{PANEL}.sessionContext.session?.kernel?.status === 'idle'")
    page.evaluate(
        f"""async (code) => {{
          const {{ kernel }} = {PANEL}.sessionContext.session;
          await kernel.requestExecute({{ code }}).done;
          await jupyterapp.commands.execute("notebook:clear-all-cell-outputs");
          await jupyterapp.commands.execute("notebook:run-all-cells");
        }}""",
        f"{first}\n%reset -f",
    )
    return notebook_on_screen(page)


def downloaded(page, button="Download"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value


def printed(cell):
    """What a notebook's cell wrote to stdout and stderr, or the error that it raised."""
    outputs = cell.get("outputs", [])
    return "".join("".join(out.get("text") or out.get("traceback", "")) for out in outputs)
