"""Citations as "Author (1990)" and "(Author, 1990; Other, 2001)"."""

from dataclasses import dataclass, field

import pybtex.plugin
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle, PersonStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

from bayesbook.publish.bibliography import BySurname


def _round() -> BracketStyle:
    return BracketStyle(left="(", right=")", sep="; ")


@dataclass
class _RoundBrackets(AuthorYearReferenceStyle):
    bracket_parenthetical: BracketStyle = field(default_factory=_round)
    bracket_textual: BracketStyle = field(default_factory=_round)
    person: PersonStyle = field(default_factory=lambda: PersonStyle(other=" et al."))


def _visit_citation(writer: HTML5Translator, work: nodes.citation) -> None:
    """Docutils gives each work a role that ARIA has withdrawn, which breaks their list."""
    if not isinstance(work.previous_sibling(), nodes.citation):
        writer.body.append('<div role="list" class="citation-list">\n')
    writer.body.append(writer.starttag(work, "div", classes=["citation"], role="listitem"))


def connect(app: Sphinx) -> None:
    app.add_node(nodes.citation, override=True, html=(_visit_citation, None))
    register_plugin("sphinxcontrib.bibtex.style.referencing", "round_brackets", _RoundBrackets)
    pybtex.plugin.register_plugin("pybtex.style.formatting", "by_surname", BySurname)
