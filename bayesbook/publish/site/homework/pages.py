"""Write the homework pages from the assignments themselves.

A line `% homework: NAME` in a page becomes that assignment's title, downloads and questions.
`% homework: list` becomes a table of those pages, and `% homework: install` the wheel and its
command.
"""

import re
from functools import partial
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bayesbook.homework import catalogue, handout
from bayesbook.homework.authoring import Assignment, Code, Question, Written, tidy
from bayesbook.publish import wheel

MARKER = re.compile(r"^% homework: (\w+)[ \r]*$", re.MULTILINE)
FOLDER = "homework"
ABSENT = "This copy of the book comes without the assignments. Your course has the handouts."


def _link(file: str, text: str) -> str:
    return f'<a href="../{FOLDER}/{file}" download>{text}</a>'


def _part(part: str | Code | Question, assignment: Assignment) -> str:
    if isinstance(part, Code):
        return f"```python\n{tidy(part.source)}\n```"
    if not isinstance(part, Question):
        return tidy(part)
    statement = handout.statement(part, assignment.questions.index(part) + 1)
    signature = re.match(r"def (.*):", part.starter())
    return statement.replace("\n\n", f"\n\n`{signature[1]}`\n\n", 1) if signature else statement


def assignment_page(assignment: Assignment) -> str:
    """An assignment as Markdown: what the handout shows, and so no answer, hint or rubric."""
    written = sum(q.points for q in assignment.questions if isinstance(q, Written))
    parts = list(assignment.parts)
    if isinstance(parts[0], Code):
        del parts[0]  # the imports
    notebook = _link(f"{assignment.name}.ipynb", "The handout")
    opening = f"""
        :::{{admonition}} Downloads
        :class: tip
        - {notebook} is the notebook to work in.
        - {_link(wheel.name(), "The book's package")} is the same for every assignment.

        [Doing the homework](homework.md) says how to install the package and get started.
        :::

        There are {len(assignment.questions)} questions, worth {assignment.points:g} points, of
        which {written:g} are for written answers. You can read them below. Names that begin with
        `my` stand for your own numbers, which the handout gives you when you type your login.
        """
    blocks = [f"# {assignment.title}", tidy(assignment.summary), tidy(opening)]
    return "\n\n".join([*blocks, *(_part(part, assignment) for part in parts)])


def markers(env: BuildEnvironment) -> dict[str, list[str]]:
    """What each homework page asks for, in the order of the pages' names."""
    paths = {page: Path(env.doc2path(page)) for page in sorted(env.found_docs)}
    texts = {page: path.read_text("utf-8") for page, path in paths.items() if path.suffix == ".md"}
    return {page: found for page, text in texts.items() if (found := MARKER.findall(text))}


def assignment_pages(env: BuildEnvironment) -> dict[str, str]:
    asked = markers(env).items()
    return {name: page for page, names in asked for name in names if name in catalogue.names()}


def _table(env: BuildEnvironment) -> str:
    rows = []
    for name, page in assignment_pages(env).items():
        assignment = catalogue.load(name)
        chapters = tidy(assignment.summary).partition(";")[0].removeprefix("For ")
        link = f"[{assignment.title}]({Path(page).name}.md)"
        rows.append(f"| {link}, after {chapters} | {_link(f'{name}.ipynb', 'handout')} |")
    return "\n".join(["| Assignment | Download |", "|---|---|", *rows]) if rows else ""


def _expansion(env: BuildEnvironment, marker: re.Match) -> str:
    if marker[1] == "install":
        command = f"```text\npython -m pip install {wheel.name()}\n```"
        link = _link(wheel.name(), "the book's package")
        return f"Save {link} in that folder, keeping its name, and install it:\n\n{command}"
    if not catalogue.names():  # the book is being built from the students' wheel
        title = marker[1].replace("_", " ")
        return ABSENT if marker[1] == "list" else f"# Homework: {title}\n\n{ABSENT}"
    return _table(env) if marker[1] == "list" else assignment_page(catalogue.load(marker[1]))


def _expand(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = MARKER.sub(partial(_expansion, app.env), source[0])


def connect(app: Sphinx) -> None:
    app.connect("source-read", _expand)
