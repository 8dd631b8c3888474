"""The index: every bold term, with a link to the section that defines it."""

from collections import defaultdict
from itertools import groupby
from typing import Any
from unicodedata import normalize

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_id, make_refnode


class term_index(nodes.General, nodes.Element):
    """Holds the index's place until every page has been read."""


class _TermIndex(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [term_index()]


def _ancestor(node: nodes.Node, kind: type) -> Any:
    while node is not None and not isinstance(node, kind):
        node = node.parent
    return node


class _CollectTerms(SphinxTransform):
    default_priority = 800  # after the quotation marks are curled

    def apply(self, **_: Any) -> None:
        terms = self.env.metadata[self.env.docname]["terms"] = []
        for bold in list(self.document.findall(nodes.strong)):
            if _ancestor(bold, addnodes.desc) or not bold.astext().strip():
                continue  # the reference sets its parameters in bold
            term = " ".join(bold.astext().split()).rstrip(".,:;")
            bold["ids"].append(make_id(self.env, self.document, "term", term.lower()))
            self.document.ids[bold["ids"][-1]] = bold
            terms.append((term, bold["ids"][-1]))


def _place(env: BuildEnvironment, page: str) -> tuple[float, str]:
    """Where a page comes among the chapters, and what the index calls it."""
    number = env.toc_secnumbers.get(page, {}).get("")
    return (number[0], f"chapter {number[0]}") if number else (1e9, env.titles[page].astext())


def _sort_key(term: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", term.casefold()))) or term


def _entry(app: Sphinx, here: str, uses: list[tuple[str, str, str]]) -> nodes.list_item:
    # A term may open a sentence in one place; its lower-case spelling sorts last.
    line = nodes.paragraph("", max(term for term, _, _ in uses))
    first_on_page = {page: anchor for _, page, anchor in reversed(uses)}
    for page in sorted(first_on_page, key=lambda page: _place(app.env, page)):
        text = nodes.Text(_place(app.env, page)[1])
        line += [nodes.Text(", "), make_refnode(app.builder, here, page, first_on_page[page], text)]
    return nodes.list_item("", line)


def _fill_index(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for placeholder in list(doctree.findall(term_index)):
        uses = defaultdict(list)
        for page in sorted(app.env.found_docs):
            for term, anchor in app.env.metadata[page].get("terms", []):
                uses[_sort_key(term)].append((term, page, anchor))
        index = nodes.container(classes=["term-index"])
        for letter, keys in groupby(sorted(uses), key=lambda key: key[0].upper()):
            index += nodes.rubric("", letter)
            index += nodes.bullet_list("", *(_entry(app, docname, uses[key]) for key in keys))
        placeholder.replace_self(index)


def _rank_terms_first_in_search(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    terms = app.env.metadata[docname].get("terms", [])
    doctree += addnodes.index(entries=[("single", *use, "main", None) for use in terms])


def connect(app: Sphinx) -> None:
    app.add_node(term_index)
    app.add_directive("term-index", _TermIndex)
    app.add_transform(_CollectTerms)
    app.connect("doctree-resolved", _fill_index)
    app.connect("doctree-resolved", _rank_terms_first_in_search)
