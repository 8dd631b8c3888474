"""The notebooks that readers take away, and their working copy."""

import shutil

import nbformat
import pytest

from bayesbook.publish import markup, wheel
from bayesbook.publish.book import Book
from bayesbook.publish.lab import working_copy
from bayesbook.publish.notebooks import prose, read_page
from bayesbook.publish.plain.markdown import PlainMarkdown
from bayesbook.publish.plain.notebook import Converter
from bayesbook.publish.refresh import refresh_all
from tests.support.sample import write_book


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = write_book(tmp_path_factory.mktemp("book"))
    refresh_all(book.notebooks())
    return book


@pytest.fixture(scope="module")
def notebook(book):
    return Converter(book).convert(book.page("2"))


@pytest.fixture
def plain(book):
    converter = Converter(book)
    return PlainMarkdown(book.page("2"), converter.labels, converter.sources, converter.pages)


@pytest.mark.parametrize(
    "expected",
    [
        "# 2. Coins",
        "(Bee and van Cee, 2001; Pólder, 1990), as Dee et al. (2002) say",
        r"$$\bar\theta = \frac{N_1 + 1}{N + 2} \tag{2.1}$$",
        r"$$1/2 \tag{2.3}$$",
        "By (2.1) the mean is 0.182, from 20 tosses",
        r"*Figure 2.1.* The mean $\bar\theta$ of (2.1).",
        "[the rule](#The-rule), [the start](01-start.ipynb)",
        "[First steps](01-start.ipynb#First-steps)",
        "> **Theorem 2.1 (Succession)**",
        "#### Exercise 2.2 (By computer)\n\nRepeat Exercise 2.1 in code.",
        "- Pólder, A. A Made-up Book. Nobody, 1990.",
    ],
)
def test_the_text_is_resolved(notebook, expected):
    assert expected in prose(notebook)


def test_it_is_a_valid_notebook_with_no_markup_left(book, notebook):
    nbformat.validate(notebook)
    assert markup.RAW_MARKUP.search(prose(read_page(book.page("2"))))
    assert not markup.RAW_MARKUP.search(prose(notebook))
    assert "%pip install" in notebook.cells[0].source


def test_assertions_go_plotting_code_is_folded_and_solutions_stay_out_of_sight(notebook):
    shown, plotting, _ = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert shown.outputs[0].text == "0.182\n"
    assert plotting.metadata.jupyter.source_hidden
    solution, _, after = (
        prose(notebook).split("Solution to Exercise 2.2")[1].partition("</details>")
    )
    assert "print('the secret is'" in solution and "the secret is 0.5" in solution
    assert after.strip().startswith("The end.")


def test_a_solutions_code_waits_at_the_end_under_a_closed_heading(notebook):
    *_, references, opening, heading, code, ending = notebook.cells
    assert references.source.startswith("## References")
    assert heading.source == "### Code for Exercise 2.2"
    assert "(#Code-for-Exercise-2.2)" in prose(notebook)
    assert heading.metadata["jp-MarkdownHeadingCollapsed"]
    assert notebook.metadata.colab.collapsed_sections == [heading.metadata.id]
    assert code.source.startswith("print('the secret is'") and code.outputs == []


@pytest.mark.parametrize(
    "text", ["`$$ x $$ (eq-rule)`", "$f[a](b)$", "[x](https://example.org/a#b)", "```\n:::\n```"]
)
def test_code_maths_and_outside_links_are_left_alone(plain, text):
    assert plain(text) == text


def test_a_computed_value_stays_text(plain):
    assert plain("{eval}`word`", ["<b>$5 *free*"]) == r"&lt;b&gt;\$5 \*free\*"
    assert markup.as_prose(repr("""it's "so\"""")) == """it's "so\""""


def test_maths_in_a_box_is_on_one_line(plain):
    box = ":::{admonition} Note\nIf $a +\nb$ then\n\n$$\nc % why\n= 5\\%\n$$\n:::"
    assert plain(box) == "> **Note**\n>\n> If $a + b$ then\n>\n> $$c = 5\\%$$"


def test_a_link_to_a_page_that_only_the_site_has_becomes_its_words(plain):
    assert plain("[the sources](bibliography.md), [](preface.md)") == (
        "the sources, [Preface](preface.ipynb)"
    )


def test_values_that_were_never_stored_are_refused(tmp_path):
    book = write_book(tmp_path)
    with pytest.raises(ValueError, match="02-coins.ipynb.*bayesbook refresh"):
        Converter(book).convert(book.page("2"))


def test_the_repository_address_goes_into_the_first_cell(book, tmp_path):
    shutil.copytree(book.source, tmp_path, dirs_exist_ok=True)
    (tmp_path / "_config.yml").write_text("repository: {url: https://example.org/book}")
    copy = Book(tmp_path, tmp_path)
    first = Converter(copy).convert(copy.page("1")).cells[0]
    assert "%pip install git+https://example.org/book" in first.source


def test_a_download_says_where_the_package_is_and_links_to_no_absent_notebook(book):
    text = prose(Converter(book, "download").convert(book.page("2")))
    assert "choose Package under the download button" in text
    assert f"`%pip install {wheel.name()}`" in text
    assert "[the rule](#The-rule), the start and First steps" in text


def test_with_the_sites_address_a_download_installs_from_it_and_links_to_it(book, tmp_path):
    shutil.copytree(book.source, tmp_path, dirs_exist_ok=True)
    (tmp_path / "_config.yml").write_text("html: {baseurl: 'https://example.org/book/'}")
    copy = Book(tmp_path, tmp_path)
    notebook = Converter(copy, "download").convert(copy.page("2"))
    for cell in notebook.cells[:2]:
        assert f" https://example.org/book/homework/{wheel.name()}" in cell.source
    link = "[First steps](https://example.org/book/chapters/01-start.html#sec-first)"
    assert link in prose(notebook)
    (tmp_path / "_config.yml").write_text("html: {baseurl: 'example.org; ls'}")
    with pytest.raises(ValueError, match="html.baseurl"):
        Converter(copy)


def test_the_working_copy_keeps_edits_and_restores_what_was_deleted(book, tmp_path):
    added, *_ = working_copy(book, tmp_path)
    preface, start, coins = added
    assert [path.name for path in added] == ["preface.ipynb", "01-start.ipynb", "02-coins.ipynb"]
    original = coins.read_bytes()
    start.write_text("my work")
    coins.unlink()
    assert working_copy(book, tmp_path) == ([coins], [preface, start], [])
    assert (start.read_text(), coins.read_bytes()) == ("my work", original)
    with pytest.raises(ValueError, match="own sources"):
        working_copy(book, book.chapters)
