"""Signs that lost marks may be the grader's doing and not the student's, so a person decides."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping

from bayesbook.homework.authoring import statements_of
from bayesbook.homework.formats.notebooks import Cell, Notebook, defines
from bayesbook.homework.judging import Verdict
from bayesbook.homework.keys import VISIBLE_CASES
from bayesbook.homework.sandbox.running import PAST_A_LIMIT, Run, cause

# Code that looks at its surroundings finds them different here, and may then fail in any way.
LOOKS_AROUND = re.compile(
    r"\b(os|glob|getpass|get_ipython|platform|subprocess|Path|argv)\b|(^|=) *!", re.M
)


def raised(
    run: Run, cells: list[Cell], lost: Mapping[str, Verdict], notebook: Notebook
) -> Iterator[str]:
    """The doubts about a run in which these questions earned nothing."""
    stopped = [
        failure(cells[i], e) for i, e in sorted(run.errors.items()) if _is_outside(e, cells[i])
    ]
    for name, verdict in lost.items():
        reply = run.replies[name]
        source = [cell for cell in cells if defines(cell.source, name)]
        if name in run.replaced:
            yield replacement(name, cells[run.replaced[name]])
        elif "error" in reply and not _is_own(reply, source):
            stopped.append(f"{name} failed: {cause(reply)}")
        # A function may well pass the handout's examples and be wrong on ours.
        elif name in notebook.passed and verdict.case < VISIBLE_CASES:
            yield f"The saved notebook shows {name} as right, but run from the top here it is not."
    if stopped:
        yield f"It may have lost marks to the grader's sandbox. {stopped[0]}."


def outside_faults(run: Run, cells: list[Cell], given: Collection[str]) -> list[str]:
    """The causes of the errors that the sandbox or the handout's own code may be to blame for."""
    failed = [(cells[index], error) for index, error in run.errors.items()]
    return sorted({failure(c, e) for c, e in failed if c.source in given or _is_outside(e, c)})


def failure(cell: Cell, error: dict) -> str:
    """A cell's error, in words."""
    return f"The cell {_quoted(cell)} failed: {cause(error)}"


def replacement(name: str, cell: Cell) -> str:
    """Say where a right answer was undone."""
    return f"{name} was right, but the name was set again in the cell {_quoted(cell, name)}."


def _quoted(cell: Cell, word: str = "") -> str:
    """A cell is known by its first line, and by the last that could have set the word."""
    first, *rest = cell.source.strip().splitlines()
    setting = [
        line
        for line in rest
        if word
        and (defines(line, word) or f" {word}" in line.partition(" in ")[0].partition("for")[2])
    ]
    return "“" + " … ".join(line.strip()[:60] for line in [first, *setting[-1:]]) + "”"


def _is_outside(error: dict, cell: Cell) -> bool:
    """A cell that worked for its author met another Python here, unless it lacks a deleted cell."""
    may_differ = cell.succeeded or bool(LOOKS_AROUND.search(cell.source))
    return not _is_own(error, [cell]) or (may_differ and error["error"] != "NameError")


def _is_own(error: dict, cells: list[Cell]) -> bool:
    """Whether it would fail anywhere. Past a limit, only a loop with no way out is sure to."""
    nodes = (n for cell in cells for line in statements_of(cell.source) for n in ast.walk(line))
    return bool(error.get("own")) or (
        error["error"] in PAST_A_LIMIT and any(map(_is_endless, nodes))
    )


def _is_endless(node: ast.AST) -> bool:
    exits = ast.Break | ast.Return | ast.Raise | ast.Yield
    match node:
        case ast.While(test=ast.Constant(value=value)) if value:
            return not any(isinstance(inner, exits) for inner in ast.walk(node))
    return False
