"""Real builds of a small book with a deck."""

from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

from tests.support.sample import run, write_book, write_notebook

OURS = ("bayesbook", "build")
PLAIN = ("jupyter-book", "build", ".", "-W")


def write_chapter(book, rate):
    code = f"rate = {rate}\nfor piece in 'ab':\n    print(piece, flush=True)"
    cells = "# Coins", new_code_cell(code), 'It is {eval}`f"{rate:.0%}"`.'
    write_notebook(book.chapters / "02-coins.ipynb", *cells)


def small_book(folder):
    book = write_book(folder)
    write_notebook(book.chapters / "01-start.ipynb", "# One")
    write_chapter(book, 0.25)
    book.slides.mkdir()
    return book, book.slides / "02-coins.md"


def headline(deck):
    return BeautifulSoup(deck.read_text("utf-8"), "html.parser").h2.text


def test_a_deck_follows_every_edit(tmp_path):
    book, source = small_book(tmp_path)
    deck, chapter = book.html / "slides/02-coins.html", book.html / "chapters/02-coins.html"
    link = 'href="../slides/02-coins.html"'

    def build(command):
        result = run(book.home, *command)
        assert result.returncode == 0, result.stderr

    source.write_bytes("\ufeff## Heads {value}`rate`\r\n".encode())  # as Notepad saves it
    build(PLAIN)
    assert headline(deck) == "Heads 25%"
    assert link in chapter.read_text("utf-8")

    source.write_text("## Heads {value}`ratio`")
    failed = run(book.home, *OURS)
    assert failed.returncode == 1
    assert "slides/02-coins.md" in failed.stderr and "no computed value `ratio`" in failed.stderr
    assert not deck.exists()

    source.write_text("## Tails {value}`rate`")
    write_chapter(book, 0.75)
    build(OURS)
    assert headline(deck) == "Tails 75%"

    source.rename(book.slides / "03-no-chapter.md")
    failed = run(book.home, *OURS)
    assert failed.returncode == 1 and "no chapter's notebook has this name" in failed.stderr
    assert not deck.exists() and link not in chapter.read_text("utf-8")


def test_one_deck_can_be_previewed_alone(tmp_path):
    book, source = small_book(tmp_path)
    source.write_text("## Heads {value}`rate`\n{output}`piece`")
    result = run(book.home, "bayesbook", "preview", "slides/02-coins.md")
    deck = book.build / "preview/02-coins/_build/html/slides/02-coins.html"
    assert result.stdout.strip() == f"Open {deck.as_uri()}", result.stderr
    assert headline(deck) == "Heads 25%"
    assert '<pre class="output">a\nb</pre>' in deck.read_text("utf-8")  # each piece once
    assert not book.html.exists()
