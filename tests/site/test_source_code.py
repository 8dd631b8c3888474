"""Equations and the reference lead to the source of `lib`, and the source leads back."""

import inspect
import re
from functools import cache
from importlib import import_module

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from bayesbook.publish.markup import equation_labels
from bayesbook.publish.notebooks import prose, read_page
from bayesbook.publish.site.source_code import marked_equations
from tests.site.pages import BOOK, PAGES, article, built
from tests.support.browsing import load
from tests.support.sample import ROOT


@cache
def parsed(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def target(site, link):
    page, anchor = link["href"].split("#")
    return parsed((site / "chapters" / page).resolve()).find(id=anchor)


def test_every_label_in_lib_is_in_the_book():
    labels = {label for page in PAGES for label in equation_labels(prose(read_page(page)))}
    sources = "\n".join(path.read_text("utf-8") for path in (ROOT / "lib").rglob("*.py"))
    assert set(re.findall(r"\beq-[\w-]+", sources)) == marked_equations().keys() <= labels


@pytest.mark.parametrize(
    ("chapter", "label", "code"),
    [
        ("4", "eq-beta-posterior", "Beta(self.a + n1, self.b + n0)"),
        ("4", "eq-beta-evidence", "betaln(a + n1, b + n0) - betaln(a, b)"),
        ("5", "eq-beta-binomial-pmf", "betaln(a + heads, b + tails)"),
        ("6", "eq-dirichlet-evidence", "log_beta(alpha + counts)"),
        ("7", "eq-nb-posterior", "x @ (log_on - log_off).T"),
        ("8", "eq-bayes-factor", "first - second"),
        ("9", "eq-groups-evidence", "log_beta(alpha + counts)"),
    ],
)
def test_an_equation_links_to_the_line_that_computes_it(site, chapter, label, code):
    equation = article(site, BOOK.page(chapter)).find(id=f"equation-{label}")
    assert code in target(site, equation.find_next_sibling("p", "source-link").a).get_text()


@pytest.mark.parametrize(
    ("label", "code"),
    [
        ("eq-dirichlet-map", "(alpha - 1) / (alpha - 1).sum("),
        ("eq-nb-means", "(n_jc + a) / (n_c + a + b)"),
        ("eq-nb-categorical", "(n_jck + alpha) / (n_c + K * alpha)"),
        ("eq-nb-multinomial", "(n_jc + alpha) / total"),
        ("eq-nb-gaussian", "in_class @ X / n_c"),
        ("eq-mixture-posterior", "self.log_weights + log_evidence"),
    ],
)
def test_the_first_marked_line_is_the_formula_itself(label, code):
    place = marked_equations()[label][0]
    assert code in inspect.getsource(import_module(place.module)).splitlines()[place.line - 1]


def test_every_class_and_function_of_the_reference_links_to_its_definition(site):
    entries = "dl.class > dt, dl.function > dt, dl.method > dt"
    texts = [article(site, page) for page in PAGES if page.stem.startswith("reference")]
    signatures = [signature for text in texts for signature in text.select(entries)]
    assert len(signatures) > 150
    for signature in signatures:
        name = signature.select_one(".sig-name").get_text()
        line = target(site, signature.select_one(".source-link a")).get_text()
        assert re.match(rf"\s*(class|def) {name}\b", line)


def test_a_page_shows_its_file_exactly(site):
    shown = parsed(site / "source" / "lib.beta.html").select_one(".source-code pre").get_text()
    assert shown == (ROOT / "lib" / "beta.py").read_text("utf-8")


@pytest.mark.parametrize("width", [375, 1400])
def test_a_reader_goes_to_the_code_and_back(site, page, width):
    page.set_viewport_size({"width": width, "height": 800})
    load(page, built(site, BOOK.page("4")).as_uri())
    page.locator("#equation-eq-beta-mean + .source-link a").click()
    line = page.locator(".source-code :target")
    expect(line).to_contain_text("self.a / (self.a + self.b)")
    expect(line).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    line.get_by_role("link", name="eq-beta-mean").click()
    expect(page.locator("#equation-eq-beta-mean")).to_be_in_viewport()
    assert page.script_errors == page.failed_requests == page.outside_requests == []
