"""The source of `lib` as pages, with links to it from the reference and from the equations.

A comment in `lib` that starts with an equation's label, as in `# eq-beta-mean`, marks the line
that computes it: the comment's own line, or else the next line of code.
"""

import ast
import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from html import escape
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx import addnodes
from sphinx.application import Sphinx

import lib

ROOT = Path(lib.__file__).parents[1]
LABEL = r"eq-[\w-]+"
MARK = re.compile(rf"# ({LABEL}(?:, {LABEL})*)")


class Place(NamedTuple):
    module: str
    line: int
    name: str


def _file(module: str) -> Path:
    path = ROOT.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def _page(module: str) -> str:
    return f"source/{module}"


@cache
def _definitions(module: str) -> dict[str, range]:
    """The lines of each class, function and method. A method comes after its class."""
    found = {}

    def note(prefix: str, statements: list[ast.stmt]) -> None:
        for node in statements:
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                found[prefix + node.name] = range(node.lineno, (node.end_lineno or 0) + 1)
            if isinstance(node, ast.ClassDef):
                note(f"{node.name}.", node.body)

    note("", ast.parse(_file(module).read_text("utf-8")).body)
    return found


@cache
def marked_equations() -> dict[str, list[Place]]:
    """Where `lib` computes each labelled equation."""
    places = defaultdict(list)
    # A model's own formula comes before the step that a base class adds to it.
    for file in sorted((ROOT / "lib").rglob("*.py"), key=lambda path: (path.stem == "base", path)):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        lines = file.read_text("utf-8").splitlines()
        for number, text in enumerate(lines, 1):
            if mark := MARK.search(text):
                while lines[number - 1].lstrip().startswith("#"):
                    number += 1
                *_, name = (name for name, span in _definitions(module).items() if number in span)
                name = name if "." in name else f"{file.stem}.{name}"
                for label in mark[1].split(", "):
                    places[label].append(Place(module, number, name))
    return dict(places)


def _documented(signature: addnodes.desc_signature) -> Place | None:
    """Where a class, function or method of the reference is defined, which may be a base class."""
    if not str(signature.get("module")).startswith("lib"):
        return None
    owner: object = import_module(signature["module"])
    for part in signature["fullname"].split("."):
        owner = getattr(owner, part, None)
    member = inspect.unwrap(owner) if callable(owner) else None
    module, name = getattr(member, "__module__", ""), getattr(member, "__qualname__", "")
    if not module.startswith("lib.") or name not in _definitions(module):
        return None
    return Place(module, _definitions(module)[name].start, name)


class _Pages:
    """The links, and a page for each module that they lead to."""

    def __init__(self) -> None:
        self.modules: set[str] = set()

    def add_links(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        if app.builder.format != "html":
            return

        def link(place: Place, text: nodes.Node) -> nodes.reference:
            self.modules.add(place.module)
            page = app.builder.get_relative_uri(docname, _page(place.module))
            return nodes.reference("", "", text, refuri=f"{page}#line-{place.line}", internal=True)

        for signature in doctree.findall(addnodes.desc_signature):
            if place := _documented(signature):
                source = link(place, nodes.Text("source"))
                signature += nodes.inline("", "", source, classes=["source-link"])
        for equation in list(doctree.findall(nodes.math_block)):
            if places := marked_equations().get(equation.get("label")):
                line = nodes.paragraph("", "In code:", classes=["source-link"])
                for place in places:
                    line += [nodes.Text(" "), link(place, nodes.Text(place.name))]
                equation.parent.insert(equation.parent.index(equation) + 1, line)

    def collect(self, app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
        for module in sorted(self.modules):
            code = self._with_links(app, module, _highlighted(module))
            path = escape(_file(module).relative_to(ROOT).as_posix())
            body = f'<section class="source-code"><h1>{path}</h1>{code}</section>'
            yield _page(module), {"title": path, "body": body}, "page.html"

    def _with_links(self, app: Sphinx, module: str, code: str) -> str:
        """Link each label back to its equation, and each import to its page if it has one."""
        equations = app.env.domaindata["math"]["objects"]

        def to_equation(label: re.Match) -> str:
            if label[0] not in equations:
                return label[0]
            page = app.builder.get_relative_uri(_page(module), equations[label[0]][0])
            return f'<a href="{page}#equation-{label[0]}">{label[0]}</a>'

        def to_module(name: re.Match) -> str:
            if name[0] not in self.modules:
                return name[0]
            page = app.builder.get_relative_uri(_page(module), _page(name[0]))
            return f'<a href="{page}">{name[0]}</a>'

        return re.sub(r'(?<=class="nn">)lib[\w.]+', to_module, re.sub(LABEL, to_equation, code))


def _highlighted(module: str) -> str:
    formatter = HtmlFormatter(linespans="line")
    return highlight(_file(module).read_text("utf-8"), PythonLexer(stripnl=False), formatter)


def connect(app: Sphinx) -> None:
    pages = _Pages()
    app.connect("doctree-resolved", pages.add_links)
    app.connect("html-collect-pages", pages.collect)
    app.add_css_file("source-code.css", priority=901)
