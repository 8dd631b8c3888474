"""Run the cells of a page, each with the variables that the cell before it left."""

import builtins
import io
import linecache
import os
import sys
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from typing import Any

import numpy as np
import scipy
from pyodide.code import eval_code

from bayesbook.browser.inside.startup import deferred

# What one run may show, so that a loop which prints for ever cannot freeze the page.
MOST_OUTPUTS, MOST_CHARACTERS = 4000, 100_000
FIGURE_COST = 2500  # in characters
LARGEST_COPY = 100_000  # items: every cell keeps a copy, and a browser has little memory


class Output:
    """Sends what a cell shows to the page, as `send(kind, content)`."""

    def __init__(self, send: Callable[[str, str], None] | None) -> None:
        self.send, self.outputs, self.characters = send, 0, 0

    def show(self, kind: str, content: str) -> None:
        if not self.send:
            return
        room = max(MOST_CHARACTERS - self.characters, 0)
        self.send(kind, content if kind == "figure" else content[:room])
        self.outputs += 1
        self.characters += FIGURE_COST if kind == "figure" else len(content)
        if self.outputs > MOST_OUTPUTS or self.characters > MOST_CHARACTERS:
            self.send("stderr", "\nThe rest of the output is too long to show.")
            self.send = None


class Stream(io.TextIOBase):
    def __init__(self, kind: str) -> None:
        self.kind = kind

    def write(self, text: str) -> int:
        output.show(self.kind, text)
        return len(text)


def _copy_back(array: np.ndarray, earlier: np.ndarray) -> None:
    if array.flags.writeable and array.shape == earlier.shape:
        array[...] = earlier


def _restorer(value: Any) -> Callable[[], object] | None:
    """A function that gives a value its present contents again, if a cell could change them."""
    if type(value) is np.random.Generator:
        return partial(setattr, value.bit_generator, "state", value.bit_generator.state)
    if type(value) is np.ndarray and value.flags.writeable and value.size <= LARGEST_COPY:
        return partial(_copy_back, value, value.copy())
    if type(value) in (list, set, dict, Counter, defaultdict) and len(value) <= LARGEST_COPY:
        items, fill = value.copy(), value.extend if type(value) is list else value.update
        return lambda: (value.clear(), fill(items))
    return None


class Snapshot:
    """The variables after a cell. Later cells reuse names, change values and draw numbers."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = dict(variables)
        own = [value for name, value in variables.items() if not name.startswith("__")]
        self.restorers = list(filter(None, map(_restorer, own)))

    def restore(self, variables: dict[str, Any]) -> None:
        variables.clear()
        variables.update(self.variables)
        for restore in self.restorers:
            restore()


def _display(*values: Any) -> None:
    for value in values:
        print(repr(value))


def _input(prompt: object = "") -> str:
    raise OSError("input() does not work in the page. Type the value into the code.")


def _describe(error: BaseException) -> str:
    """The traceback from the reader's own code onwards."""
    frames = error.__traceback__
    while frames and not frames.tb_frame.f_code.co_filename.startswith("cell "):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def run(cell: int, after: int, source: str, send: Callable[[str, str], None] | None) -> str:
    """Run a cell, and return its error if it has one. With no `send`, nothing is shown."""
    global output
    output = Output(send)
    snapshots[after].restore(namespace)
    name = f"cell {cell + 1}"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    with redirect_stdout(Stream("stdout")), redirect_stderr(Stream("stderr")):
        try:
            try:
                if (value := eval_code(source, namespace, filename=name)) is not None:
                    _display(value)
            finally:
                if pyplot := sys.modules.get("matplotlib.pyplot"):
                    pyplot.show()
        except BaseException as error:
            return _describe(error)
    snapshots[cell] = Snapshot(namespace)
    return ""


os.environ["MPLBACKEND"] = f"module://{__package__}.figures"
vars(builtins).update(display=_display, input=_input)
# A chapter imports these at its top, for cells far below, and each takes a good part of a second.
vars(scipy).update({name: deferred(f"scipy.{name}") for name in ("integrate", "optimize", "stats")})
output = Output(None)
namespace = vars(sys.modules["__main__"])
snapshots = {-1: Snapshot(namespace)}
