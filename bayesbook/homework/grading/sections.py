"""Find all that a student put under each question, apart from what the handout gave them."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bayesbook.homework import handout
from bayesbook.homework.authoring import Assignment, Written, statements_of
from bayesbook.homework.formats.notebooks import Cell, Notebook, defines, version_of

HEADING = re.compile(r"^ *#+ *Question (\d{1,4})\b", re.MULTILINE)
CLOSING = handout.CLOSING.partition("\n")[0]
CHECK = re.compile(r"""^[ \t]*check\((?:["'](\w+)["'])?\)[ \t]*$""", re.MULTILINE)
EMPTY_ANSWER = re.compile(r"""(\w+ *= *[rR]?["'.\s]*)?""")
PLAIN_STRING = re.compile(r"""\w+ *= *("{3}|'{3}|"|')(.*)\1""", re.DOTALL)
WORDS = re.compile(r"""["'#][^"'\n]{0,200}?(\w,? \w{1,30},? \w|[^\x00-\x7f]{4})|"{3}|'{3}""")
MENTION = re.compile(r"(?i)#.{0,20}\b(q|question) ?\d|\banswer_?\d")
LOGIN_COMMENT = handout.LOGIN_CELL.splitlines()[0].partition("#")[2]
OPENING = 40  # characters, by which a handout's text is known after a change
# Each release words its instructions a little differently.
INSTRUCTIONS = tuple(
    line[:OPENING] for line in f"{handout.INSTRUCTIONS}\n{handout.CLOSING}".splitlines() if line
)


@dataclass(frozen=True)
class Section:
    """The student's own cells, and all that were `saved` there, the handout's too."""

    cells: list[Cell]
    saved: list[Cell]


class Sections:
    """Splits the notebooks of one assignment."""

    def __init__(self, assignment: Assignment) -> None:
        self.names = [question.name for question in assignment.questions]
        self.written = {q.name for q in assignment.questions if isinstance(q, Written)}
        given = handout.cells(assignment, "")
        self.given_code = {cell.source for cell in given if cell.cell_type == "code"}
        texts = (cell.source for cell in given if cell.cell_type == "markdown")
        self.given_text = {_opening(text): text for text in texts}

    def of(self, notebook: Notebook) -> dict[str, Section]:
        """Each question's section by name. Under "" is what stands under no question."""
        found: dict[str, list[Cell]] = {name: [] for name in ["", *self.names]}
        numbered = dict(enumerate(self.names, 1))
        headings = [
            [] if cell.is_code else [numbered.get(int(n), "") for n in HEADING.findall(cell.source)]
            for cell in notebook.cells
        ]
        headed = {name for names in headings for name in names}
        current = ""
        for cell, named in zip(notebook.cells, headings, strict=True):
            # An answer's cell may have been moved, and its heading deleted.
            owners = [name for name in self.names if cell.is_code and defines(cell.source, name)]
            current = next((name for name in owners if name not in headed), current)
            if named:
                current = named[-1]
            elif cell.source.startswith(CLOSING):
                current = ""
            for name in {current, *owners, *named}:
                found[name].append(cell)
        return {
            name: Section([own for cell in cells for own in self._own(cell)], cells)
            for name, cells in found.items()
        }

    def is_untouched(self, notebook: Notebook) -> bool:
        """Whether a notebook is only the handout, with or without a login."""
        own = (own for cell in notebook.cells for own in self._own(cell))
        return all("handout.start(" in cell.source and cell.source.count("=") == 2 for cell in own)

    def strays(self, sections: dict[str, Section]) -> list[Cell]:
        """Words under no written question, any of which may be a written answer out of place."""
        return [own for cell in self._outside(sections) for own in self._own(cell)]

    def version(self, name: str, sections: dict[str, Section]) -> str:
        """A hash of all that a marker could read. Correcting the assignment does not change it."""
        return version_of([*sections[name].saved, *self._outside(sections)])

    def _outside(self, sections: dict[str, Section]) -> Iterator[Cell]:
        for name, section in sections.items():
            for cell in () if name in self.written else section.saved:
                if not cell.is_code or _may_be_prose(cell, name):
                    yield cell

    def _own(self, cell: Cell) -> Iterator[Cell]:
        if not cell.is_code:
            source = _added(cell.source, self.given_text.get(_opening(cell.source), ""))
            if source.strip() or cell.pictures:
                yield replace(cell, source=source)
        elif cell.source not in self.given_code and "Handout(" not in cell.source:
            source = CHECK.sub("", cell.source)
            if cell.pictures or not EMPTY_ANSWER.fullmatch(source.strip()):
                yield cell


def _opening(text: str) -> str:
    heading = HEADING.match(text)
    return heading[1] if heading else text.partition("\n")[0][:OPENING]


def _added(text: str, given: str) -> str:
    """A Markdown cell less the handout's lines, for some students type in a question's own cell."""
    unmatched = sorted(filter(None, given.splitlines()), key=len, reverse=True)
    lines = []
    for line in text.splitlines():
        if start := next((start for start in unmatched if line.startswith(start)), ""):
            unmatched.remove(start)
        if start or not line.startswith(INSTRUCTIONS):
            lines.append(line.removeprefix(start))
    return "\n".join(lines).strip("\n")


def _may_be_prose(cell: Cell, under: str) -> bool:
    """Whether code could be meant as a written answer. An answer's own comments seldom are."""
    if under and defines(cell.source, under):
        return bool(MENTION.search(cell.source))
    is_comment = all(line.lstrip().startswith("#") for line in cell.source.strip().splitlines())
    is_worded = bool(WORDS.search(cell.source.replace(LOGIN_COMMENT, "")))
    return is_comment or is_worded or bool(cell.pictures and not under)


def is_only(cell: Cell, answer: str) -> bool:
    """Whether a cell does no more than put this text in a variable."""
    match statements_of(cell.source) if cell.is_code else []:
        case [ast.Assign(value=ast.Constant(value=str(text)))]:
            is_commented = cell.source.count("#") > text.count("#")
            return text.strip() == answer.strip() and not (is_commented or cell.pictures)
    return False


def as_meant(answer: str, cells: list[Cell]) -> str:
    r"""Undo what Python does to LaTeX in a string with no r, where \theta starts with a tab."""
    for cell in cells if "$" in answer else ():
        literal = PLAIN_STRING.fullmatch(cell.source.strip())
        if literal and "\\\\" not in literal[2] and is_only(cell, answer):
            return re.sub(r"\\n(?![a-z])", "\n", literal[2])
    return answer
