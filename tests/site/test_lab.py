"""`bayesbook lab`, in a real JupyterLab."""

import shutil

from playwright.sync_api import expect

from bayesbook.publish import markup
from tests.site.pages import BOOK, NOTEBOOKS
from tests.support.lab import jupyterlab


def test_a_chapter_reads_properly_and_keeps_its_solution_code_closed(page, tmp_path):
    (tmp_path / "my-notebooks").mkdir()
    for other in set(NOTEBOOKS) - {BOOK.page("4")}:  # a reader's own copies, so they are not run
        shutil.copy(other, tmp_path / "my-notebooks")
    with jupyterlab(tmp_path, ["bayesbook.cli", "lab"]) as address:
        page.goto(address("04-beta-binomial.ipynb"))
        texts = page.locator(".jp-MarkdownOutput")
        texts.locator("h1", has_text="4. The beta-binomial").wait_for()
        texts.locator("mjx-container[display]").first.wait_for()
        texts.locator("h3", has_text="End of the solution code").wait_for()
        assert page.locator(".myst").count() == 0
        text = "\n".join(texts.all_text_contents())
        assert "5,218 boys" in text
        assert markup.RAW_MARKUP.findall(text) == []

        heading = page.locator(".jp-Cell", has=page.locator("h3", has_text="Code for")).first
        code = heading.locator("xpath=following-sibling::*[1]")
        expect(code).to_be_hidden()
        heading.locator(".jp-showHiddenCellsButton").click()
        expect(code.locator(".cm-content")).to_be_visible()
