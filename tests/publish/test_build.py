"""Real builds of small books: what is run again, and when."""

import os
import re
import shutil

import pytest
from nbformat.v4 import new_code_cell

from bayesbook.publish.notebooks import prose, read_page
from tests.support.sample import ROOT, pages_run, run, write_book, write_notebook

OURS = ("bayesbook", "build")
PLAIN = ("jupyter-book", "build", ".", "-W")


@pytest.fixture
def book(tmp_path, monkeypatch):
    """It has its own copy of `lib`, to change."""
    library = tmp_path / "library"
    shutil.copytree(ROOT / "lib", library / "lib")
    monkeypatch.setenv("PYTHONPATH", f"{library}{os.pathsep}{ROOT}")
    book = write_book(tmp_path)
    write_notebook(book.chapters / "01-start.ipynb", "# One", new_code_cell("1"))
    write_notebook(book.chapters / "02-coins.ipynb", "# Two", new_code_cell("2"))
    return book


def test_a_change_in_lib_or_its_data_reaches_the_page_and_its_download(book):
    library = book.home / "library"
    module, data = library / "lib" / "extra.py", library / "lib" / "extra.csv"
    formula = "import pathlib\nVALUE = int(pathlib.Path(__file__[:-2] + 'csv').read_text())"
    module.write_text(formula)
    data.write_text("111")
    page = book.chapters / "01-start.ipynb"
    write_notebook(page, "# One", new_code_cell("from lib.extra import VALUE"), "Is {eval}`VALUE`.")

    def shows(command, value):
        result = run(book.home, *command)
        assert result.returncode == 0, result.stderr
        assert f">{value}</span>." in (book.html / "chapters/01-start.html").read_text("utf-8")
        assert f"Is {value}." in prose(read_page(book.html / "_sources/chapters" / page.name))
        return pages_run(result)

    assert shows(OURS, 111) == ["01-start", "02-coins"]
    assert shows(PLAIN, 111) == []
    data.write_text("222")
    os.utime(data, (0, 0))  # as from an archive: the date says that nothing changed
    shows(PLAIN, 222)
    module.write_text(formula + " + 1")
    shows(OURS, 223)


def test_only_an_edited_chapter_runs_again_whatever_the_builder(book):
    (book.home / "README.md").write_text("# Not a page")
    for folder in (".venv", "docs", "my-notebooks"):
        (book.home / folder).mkdir()
        (book.home / folder / "stray.md").write_text("# Not a page")
    write_notebook(book.chapters / "01-start.ipynb", "# One\n\nSee {eq}`eq-b`.", new_code_cell("1"))
    write_notebook(book.chapters / "02-coins.ipynb", "# Two", "$$ b $$ (eq-b)")
    first = run(book.home, *OURS)
    assert first.stdout.strip().endswith((book.html / "index.html").as_uri())
    cells = "# Two", "$$ a $$ (eq-a)", "$$ b $$ (eq-b)", new_code_cell("2")
    write_notebook(book.chapters / "02-coins.ipynb", *cells)
    assert pages_run(run(book.home, *PLAIN, "--builder", "singlehtml")) == ["02-coins"]
    assert pages_run(run(book.home, *OURS)) == []
    assert "(2.2)" in (book.html / "chapters/01-start.html").read_text("utf-8")


def test_search_still_knows_the_terms_of_a_page_that_a_rebuild_left_alone(book):
    write_notebook(book.chapters / "01-start.ipynb", "# One", "A **fair coin** is defined here.")
    for text in ("Before.", "After."):
        write_notebook(book.chapters / "02-coins.ipynb", "# Two", text)
        assert run(book.home, *OURS).returncode == 0
        assert '"term-fair-coin", true' in (book.html / "searchindex.js").read_text("utf-8")


def test_a_corrected_reference_reaches_the_page_that_cites_it(book):
    write_notebook(book.chapters / "02-coins.ipynb", "# Two", "As {cite:t}`one` says.")
    assert run(book.home, *OURS).returncode == 0
    works = book.chapters / "references.bib"
    works.write_text(works.read_text().replace("1990", "1991"))
    assert pages_run(run(book.home, *OURS)) == []
    page = (book.html / "chapters/02-coins.html").read_text("utf-8")
    assert ">1991</a>" in page and "1990" not in page


def test_a_failing_cell_fails_every_build_until_it_is_mended(book):
    # Enough pages for Sphinx to read them in parallel.
    for number in "ab":
        write_notebook(book.chapters / f"01-{number}.ipynb", "# More", new_code_cell("3"))
    last = new_code_cell("assert 1 == 2, 'wrong number'", metadata={"tags": ["remove-cell"]})
    write_notebook(book.chapters / "02-coins.ipynb", "# Two", last)
    first, second = run(book.home, *OURS), run(book.home, *OURS)
    assert first.returncode == second.returncode == 1
    assert "wrong number" in first.stderr
    assert pages_run(second) == ["02-coins"]


def test_a_preview_reports_its_own_faults_only(book):
    write_notebook(book.chapters / "01-start.ipynb", "# One\n\n$$ x $$ (eq-x)\n\n(sec-a)=\n## A")
    links = "{eq}`eq-x` [a](#sec-a) [b](01-start.ipynb) {eq}`eq-typo`\n\n$$ y $$ (eq-y)"
    write_notebook(book.chapters / "02-coins.ipynb", "# Two", links)
    result = run(book.home, "bayesbook", "preview", 2, "--out", "out")
    warning, address = result.stdout.splitlines()
    page = book.home / "out/_build/html/chapters/02-coins.html"
    assert (result.returncode, address) == (1, f"Open {page.as_uri()}")
    assert "eq-typo" in warning
    assert "(2.1)" in page.read_text("utf-8")
    assert not book.html.exists()


def test_a_preview_never_empties_a_folder_that_it_did_not_make(book):
    mine = book.home / "out" / "source" / "thesis.tex"
    mine.parent.mkdir(parents=True)
    mine.touch()
    result = run(book.home, "bayesbook", "preview", 2, "--out", "out")
    assert "choose another --out" in result.stderr
    assert mine.exists()


def test_an_edit_to_the_prose_alone_gives_the_page_of_a_full_run_without_one(tmp_path):
    book = write_book(tmp_path)
    chapter = book.chapters / "02-coins.ipynb"
    made = [book.html / "chapters/02-coins.html", book.html / "_sources/chapters" / chapter.name]
    assert run(book.home, *OURS).returncode == 0
    for old, new in [("The end.", "The very end."), ("A rising line.", "A line that rises.")]:
        chapter.write_text(chapter.read_text("utf-8").replace(old, new), "utf-8")
        rebuild = run(book.home, *PLAIN)
        assert (rebuild.returncode, pages_run(rebuild)) == (0, [])
        assert new in made[0].read_text("utf-8")
    reused = [file.read_bytes() for file in made]
    assert pages_run(run(book.home, *OURS, "--fresh")) == ["01-start", "02-coins"]
    assert reused == [file.read_bytes() for file in made]


def test_an_edit_that_could_change_a_number_runs_the_chapter(book):
    data, page = book.home / "count.md", book.html / "chapters/02-coins.html"

    def computed(*cells):
        write_notebook(book.chapters / "02-coins.ipynb", "# Two", *cells)
        assert run(book.home, *OURS).returncode == 0
        return re.findall(r'class="computed">(\d+)<', page.read_text("utf-8"))

    data.write_text("1")
    load = new_code_cell("import pathlib\nn = int(pathlib.Path('../count.md').read_text())")
    double, said = new_code_cell("n *= 2"), "It is {eval}`n`."
    assert computed(load, said, double) == ["1"]
    data.write_text("3")
    assert computed(load, said, double) == ["3"]
    assert computed(load, f"Note.[^a]\n\n[^a]: {said}", double) == ["6"]
    assert computed(load, double, said) == ["6"]
    assert computed(load, new_code_cell("n *= 3"), said) == ["9"]
    for text in ("Before.", "After."):
        assert computed(text, load, said, double, said) == ["3", "6"]


def test_an_edit_to_the_prose_does_not_hide_a_failing_cell(book):
    for text in ("Before.", "After."):
        write_notebook(book.chapters / "02-coins.ipynb", "# Two", text, new_code_cell("1 / 0"))
        result = run(book.home, *OURS)
        assert result.returncode == 1 and "ZeroDivisionError" in result.stderr
