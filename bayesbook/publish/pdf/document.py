"""Join the site's pages into one HTML document, with a title page and contents."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader

from bayesbook.publish.book import Book
from bayesbook.publish.mathjax import MATHJAX

SCREEN_ONLY = (
    "script, style, .headerlink, .slides-link, .source-link, .toctree-wrapper, "
    ".run-links, details.hide > summary"
)
# A reader of paper wants the picture. Other folded code stays, since later cells use its names.
DRAWING_CODE = ".cell:has(img) > details.hide"
TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
TEMPLATES.filters["code_point"] = lambda letter: f"{ord(letter):x}"  # for a CSS string


@dataclass(frozen=True)
class Heading:
    anchor: str
    number: str
    words: str

    @property
    def text(self) -> str:
        return f"{self.number} {self.words}".strip()


@dataclass(frozen=True)
class Page:
    """One page of the site. `part` is the caption of the part that it opens, if any."""

    part: str
    title: Heading
    sections: list[Heading]
    html: str


def _anchor(page: str, fragment: str = "") -> str:
    """An id that is unique in the whole book, and is a plain name in a PDF."""
    return re.sub(r"[^A-Za-z0-9_.-]", "_", f"{page}--{fragment}")


def _relink(article: Tag, file: Path, names: Collection[str]) -> None:
    name, site = file.stem, file.parents[1]
    for element in article.select("[id]"):
        element["id"] = _anchor(name, str(element["id"]))
    for picture in article.select("img[src^='../']"):
        picture["src"] = f"{site.as_uri()}/{str(picture['src']).removeprefix('../')}"
    for link in article.select("a[href]"):
        address = urlsplit(str(link["href"]))
        target = address.path.removesuffix(".html") or name
        if address.scheme:
            continue
        if target in names:
            link["href"] = "#" + _anchor(target, unquote(address.fragment))
        else:
            link.unwrap()  # a deck or a download, whose address would be a path on this machine


def _heading(element: Tag, anchor: str) -> Heading:
    element["id"] = anchor
    number = "".join(span.get_text() for span in element.select(".section-number"))
    return Heading(anchor, number.strip(" ."), element.get_text().removeprefix(number).strip())


def _gather_solutions(article: Tag) -> None:
    """Paper cannot fold a solution, so it goes to the end of the chapter, out of sight."""
    if solutions := article.select("div.solution"):
        article.append(BeautifulSoup("<h2>Solutions</h2>", "html.parser"))
    for solution in solutions:
        exercise = solution.find_previous("div", class_="exercise")
        assert isinstance(exercise, Tag)
        number = exercise.select(".caption-number")[0].get_text().strip()
        solution.select(".admonition-title")[0].string = f"Solution to {number}"
        article.append(solution.extract())


def _page(file: Path, part: str, names: Collection[str], book_title: str) -> Page:
    article = BeautifulSoup(file.read_text("utf-8"), "html.parser").select("article")[0]
    for element in article.select(f"{SCREEN_ONLY}, {DRAWING_CODE}"):
        element.extract()
    for fold in article.select("details"):
        fold.name = "div"
    if article.select("h1")[0].get_text() == book_title:  # the site's front page
        article.select("h1")[0].string = "Preface"
    _gather_solutions(article)
    _relink(article, file, names)
    title = _heading(article.select("h1")[0], _anchor(file.stem))
    sections = [
        _heading(element, _anchor(file.stem, f"heading.{index}"))
        for index, element in enumerate(article.select("h2"))
    ]
    return Page(part, title, sections, article.decode_contents())


def read_pages(book: Book, site: Path) -> list[Page]:
    parts = book.parts()
    names, title = {source.stem for source in parts}, book.settings["title"]
    pages, before = [], ""
    for source, part in parts.items():
        file = site / "chapters" / f"{source.stem}.html"
        pages.append(_page(file, part if part != before else "", names, title))
        before = part
    return pages


def document(book: Book, site: Path, pages: list[Page]) -> str:
    return TEMPLATES.get_template("book.html").render(
        settings=book.settings,
        repository=book.repository,
        site=site.as_uri(),
        mathjax=MATHJAX,
        pages=pages,
        explorers=any("data-explorer=" in page.html for page in pages),
    )
