"""The real decks against the stored chapters. Nothing is run, so this is quick."""

import re

import pytest

from bayesbook.publish.book import chapter_number
from bayesbook.publish.notebooks import read_page
from bayesbook.publish.slides import parts
from bayesbook.publish.slides.chapter import Chapter
from bayesbook.publish.slides.deck import read_slides
from tests.site.pages import BOOK

each_chapter = pytest.mark.parametrize(
    "page", [page for page in BOOK.notebooks() if chapter_number(page)], ids=lambda page: page.stem
)
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
ROLE = re.compile(r"\{\w+\}`[^`]+`")


def source(page):
    return (BOOK.slides / f"{page.stem}.md").read_text("utf-8")


def stored_chapter(page):
    return Chapter(read_page(page), page.stem, chapter_number(page))


@each_chapter
def test_every_name_exists_and_the_deck_is_a_lecture(page, monkeypatch):
    # Only a build makes an explorer's HTML.
    monkeypatch.setitem(parts.BLOCKS, "explorer", lambda ch, name: ch.cell(f"{name}.show(").id)
    slides = read_slides(source(page), stored_chapter(page))
    assert 20 <= len(slides) <= 28
    questions = [slide for slide in slides if slide.is_question]
    assert len(questions) in (2, 3)
    assert all(len(question.steps) > 1 for question in questions)
    assert [slide.headline for slide in slides[:-1] if not slide.notes] == []
    assert "{explorer}" in source(page)


@each_chapter
def test_a_deck_types_only_numbers_that_its_chapter_types(page):
    typed = " ".join(cell.source for cell in read_page(page).cells)
    in_deck = set(NUMBER.findall(ROLE.sub("", source(page))))
    assert in_deck - set(NUMBER.findall(typed)) == set()
