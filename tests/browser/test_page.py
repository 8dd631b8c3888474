"""Editing and running cells in a page, on a small book that has the runtime in it."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from bayesbook.browser import runtime
from tests.browser import driving
from tests.browser.driving import cell_with, edit, finish, press, run
from tests.support.browsing import UNFOLD, served, violations

PAGE = "chapters/01-start.html"
BACK = "Back to the book’s version"
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Refused", "SecurityError"); } })"""
FILL_STORAGE = """() => {
  for (let size = 1 << 22, n = 0; size; n++) {
    try { localStorage.setItem(n, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def open_page(context, site):
    page = context.new_page()
    page.goto(f"{site}/{PAGE}")
    return page


def note(cell):
    return cell.locator(".cell-note")


def books_output(cell):
    return cell.locator(".cell_output:not(.yours) pre")


def saved(page, count):
    keys = "Object.keys(localStorage).filter((key) => key.startsWith('bayesbook:'))"
    page.wait_for_function(f"{keys}.length === {count}")


class TestRunning:
    """These share one page, and so one Python."""

    @pytest.fixture(scope="class")
    @classmethod
    def shared(cls, small_book, browser):
        with driving.visitor(browser) as context:
            yield open_page(context, small_book)

    @pytest.fixture
    def page(self, shared):
        yield shared
        for name in (BACK, "Clear"):
            while (button := shared.get_by_role("button", name=name, exact=True)).count():
                button.first.click()
        assert shared.context.outside + shared.context.errors == []

    def test_the_first_run_shows_its_progress_and_runs_the_cells_above(self, page):
        page.evaluate("""() => {
          window.said = [];
          const note = () => said.push(document.querySelector(".status")?.innerText);
          window.watcher = new MutationObserver(note);
          watcher.observe(document.body, { subtree: true, childList: true });
        }""")
        assert run(cell_with(page, "update")) == "Beta(a=4, b=18)\n"
        said = " ".join(filter(None, page.evaluate("watcher.disconnect(), said")))
        assert re.search(r"Downloading Python\s+\d+ of [23]\d MB", said)
        assert "Running the cells above" in said
        expect(page.locator(".status")).to_be_hidden()
        assert [a for a in page.context.requests if "matplotlib" in a or "pandas" in a] == []

    def test_an_edit_flows_down_and_the_reader_is_told_what_is_still_the_books(self, page):
        first, second = cell_with(page, "heads = 3"), cell_with(page, "update")
        edit(first, "heads = 9")
        assert run(second) == "Beta(a=10, b=18)\n"
        expect(books_output(second)).to_be_hidden()
        expect(note(second)).to_contain_text("still show the book’s values")
        edit(first, "heads = 5")
        expect(note(second)).to_contain_text("before your last change")
        assert run(second) == "Beta(a=6, b=18)\n"

    def test_going_back_shows_the_books_version_and_can_be_undone(self, page):
        cell = cell_with(page, "update")
        assert run(cell, "'mine'") == "'mine'\n"
        press(cell, BACK)
        expect(books_output(cell)).to_be_visible()
        expect(cell.locator("textarea")).to_be_hidden()
        saved(page, 0)
        press(cell, "Undo")
        expect(cell.locator("textarea")).to_have_value("'mine'")
        saved(page, 1)

    def test_later_cells_leave_no_trace_in_an_earlier_one(self, page):
        draw = cell_with(page, "'draw'")
        run(cell_with(page, "'reused'"))
        assert run(draw) == run(draw) == books_output(draw).text_content()
        assert run(cell_with(page, "update")) == "Beta(a=4, b=18)\n"

    def test_a_cell_that_changes_a_value_in_place_can_be_run_twice(self, page):
        edit(cell_with(page, "heads = 3"), "heads, seen, sums = 3, [], np.zeros(1)")
        cell, code = cell_with(page, "update"), "seen.append(1)\nsums += 1\nprint(seen, sums)"
        assert run(cell, code) == run(cell) == "[1] [1.]\n"

    def test_a_figure_takes_the_place_of_the_books_above_its_caption(self, page):
        cell = cell_with(page, "plt.plot")
        run(cell, "import matplotlib.pyplot as plt\nplt.bar([0, 1], [2, 1]);")
        expect(cell.locator("img:visible")).to_have_attribute("src", re.compile("^data:image/png"))
        expect(cell.locator("figcaption")).to_be_visible()
        assert finish(cell) == ""

    def test_an_error_shows_the_readers_line_and_stays_text(self, page):
        cell = cell_with(page, "update")
        shown = run(cell, "print('<img src=x>')\nraise ValueError('<b>no</b>')")
        assert shown.startswith("<img src=x>\nTraceback") and "ValueError: <b>no</b>" in shown
        assert "line 2" in shown and "site-packages" not in shown
        assert cell.locator(".yours :is(img, b)").count() == 0
        assert "SyntaxError" in run(cell, "print(")
        assert "input() does not work" in run(cell, "input()")
        assert "No module named 'sympy'" in run(cell, "import sympy")
        assert "SystemExit" in run(cell, "raise SystemExit")

    def test_an_error_above_is_named_below(self, page):
        above, below = cell_with(page, "heads = 3"), cell_with(page, "update")
        edit(above, "heads = 1 / 0")
        run(below)
        expect(note(below)).to_contain_text("a cell above failed")
        expect(above.locator(".error")).to_contain_text("ZeroDivisionError")

    def test_an_exercise_has_the_chapters_variables_and_none_of_a_solutions(self, page):
        page.evaluate(UNFOLD)
        assert run(cell_with(page, "answer = 42")) == "the answer is 42\n"
        work = page.locator("#ex-two .cell")
        expect(work.locator("textarea")).to_have_value("")
        assert run(work, "tails, 'answer' in globals()") == "(17, False)\n"

    def test_numpy_counts_and_repeats_with_the_integers_that_it_draws(self, page):
        code = "n = np.array([0, 2], dtype=np.int64)\nprint(np.bincount(n), np.repeat([7, 8], n))"
        cell = cell_with(page, "update")
        assert run(cell, code) == "[1 0 1] [8 8]\n"
        assert "TypeError" in run(cell, "np.bincount(np.array([2**32], dtype=np.int64))")

    def test_by_keyboard_on_a_phone_in_the_dark(self, page):
        page.set_viewport_size({"width": 375, "height": 700})
        page.emulate_media(color_scheme="dark")
        cell = cell_with(page, "update")
        cell.get_by_role("button", name="Edit").press("Enter")
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("for n in 1, 2:\nprint('a long line ' * 9, 1 / (2 - n))")
        page.keyboard.press("Shift+Enter")
        expect(cell.locator(".error")).to_contain_text("ZeroDivisionError")
        page.keyboard.press("Tab")
        expect(cell.get_by_role("button", name=BACK)).to_be_focused()
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 375

    def test_stop_ends_an_endless_loop_and_the_next_run_starts_afresh(self, page):
        cell = cell_with(page, "update")
        edit(cell, "while True:\n    print('again')")
        press(cell, "Run")
        expect(cell.locator(".yours")).to_contain_text("too long to show")
        expect(page.locator(".status").get_by_role("button", name="Stop")).to_be_visible()
        cell.get_by_role("button", name="Stop").press("Enter")
        expect(note(cell)).to_contain_text("Stopped")
        assert run(cell, "heads") == "3\n"


def test_edits_survive_a_reload_and_follow_in_another_tab(small_book, context):
    one, two = open_page(context, small_book), open_page(context, small_book)
    edit(cell_with(one, "heads = 3"), "heads = 8")
    expect(cell_with(two, "heads = 3").locator("textarea")).to_have_value("heads = 8")
    two.locator("#ex-one textarea").fill("my attempt")
    saved(one, 2)
    one.reload()
    expect(cell_with(one, "heads = 3").locator("textarea")).to_have_value("heads = 8")
    expect(one.locator("#ex-one textarea")).to_have_value("my attempt")
    assert [address for address in context.requests if "pyodide" in address] == []


def test_edits_stored_in_format_1_are_opened(small_book, context):
    page = open_page(context, small_book)
    prefix = "bayesbook:/html/chapters/01-start:1"
    stored = {f"{prefix}:10fc1092:1": "heads = 8", f"{prefix}:ex-one:1": "my attempt"}
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.reload()
    expect(cell_with(page, "heads = 3").locator("textarea")).to_have_value("heads = 8")
    expect(page.locator("#ex-one textarea")).to_have_value("my attempt")


def test_an_edit_outlives_its_cell_and_stays_in_its_own_book(small_site, context, tmp_path):
    for name in ("one", "two"):
        shutil.copytree(small_site, tmp_path / name, ignore=lambda *_: ["jupyter", "pyodide"])
    with served(tmp_path) as host:
        page = open_page(context, f"{host}/one")
        edit(cell_with(page, "heads = 3"), "heads = '<b>8</b>'")
        edit(cell_with(page, "update"), "kept")
        saved(page, 2)
        other = cell_with(open_page(context, f"{host}/two"), "heads = 3")
        press(other, "Edit")
        expect(other.locator("textarea")).to_have_value("heads = 3")

        file = tmp_path / "one" / PAGE
        file.write_text(file.read_text("utf-8").replace('"mi">3<', '"mi">4<'), "utf-8")
        page.reload()
        expect(page.locator(".earlier pre")).to_have_text("heads = '<b>8</b>'")
        expect(cell_with(page, "heads = 4").locator("textarea")).to_have_value("heads = 4")
        expect(cell_with(page, "update").locator("textarea")).to_have_value("kept")
        page.once("dialog", lambda dialog: dialog.accept())
        press(page, "Delete")
        saved(page, 1)


@pytest.mark.parametrize("storage", ["refused", "full"])
def test_edits_that_cannot_be_saved_can_be_downloaded(small_book, context, storage):
    if storage == "refused":
        context.add_init_script(REFUSE_STORAGE)
    page = open_page(context, small_book)
    if storage == "full":
        page.evaluate(FILL_STORAGE)
    edit(cell_with(page, "heads = 3"), "heads = 8")
    expect(page.get_by_role("alert")).to_contain_text("not saving your edits")
    assert "heads = 8" in driving.downloaded(page, "Download my edits").path().read_text()
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()
    expect(cell_with(page, "heads = 3").locator("textarea")).to_have_value("heads = 8")


def test_from_a_file_the_reader_is_told_how_to_run_it(small_site, context):
    page = open_page(context, small_site.as_uri())
    cell = cell_with(page, "heads = 3")
    edit(cell, "heads = 8")
    press(cell, "Run")
    expect(note(cell)).to_contain_text("bayesbook serve")
    page.reload()
    expect(cell.locator("textarea")).to_have_value("heads = 8")
    page.get_by_role("link", name="Open this chapter as a notebook").click()
    expect(page.get_by_role("alert")).to_contain_text("bayesbook serve")


def test_a_runtime_that_is_out_of_reach_costs_nothing_and_is_tried_again(book, context, pyodide):
    page = context.new_page()
    page.goto(f"{book}/chapters/02-number-game-likelihood.html")
    cell = page.locator("div.cell").first
    cell.locator("summary").click()
    run(cell, "print(6 * 7)")
    expect(note(cell)).to_contain_text("could not be downloaded")

    context.cdn, wasm = pyodide, f"{runtime.CDN}pyodide.asm.wasm"
    context.route(wasm, lambda route: route.abort())  # the connection fails half-way
    run(cell)
    expect(note(cell)).to_contain_text("pyodide.asm.wasm")
    context.unroute(wasm)
    assert run(cell) == "42\n"

    context.cdn = None
    assert "pandas could not be downloaded" in run(cell, "from lib import datasets")
    context.cdn = pyodide
    data = re.compile("spam_counts")
    context.route(data, lambda route: route.abort())
    assert "Network unreachable" in run(cell, "from lib import datasets\ndatasets.spam();")
    context.unroute(data)
    assert run(cell) == ""
