"""IPython as a kernel runs it, less the screen, with a record of what each answer has been."""

import contextlib
import re
import sys
from collections import deque
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from bayesbook.homework.student import Numbers

INSTALLER = re.compile(r"\b(pip3?|uv|conda|(micro)?mamba|apt(-get)?)\b")
SETTINGS = {
    "HistoryManager": {"enabled": False},
    "InteractiveShell": {"xmode": "Minimal"},
    "DisplayFormatter": {"active_types": []},  # nobody sees the output
}


class NotebookShell(InteractiveShell):
    """`earlier` has each watched name's past values, newest first, with the cell that ended each.

    `login` and `numbers` are as they were when `my` was made: either name may be reused later.
    """

    @classmethod
    def watching(cls, names: list[str], depth: int) -> "NotebookShell":
        shell = cls.instance(config=Config(SETTINGS))
        shell.current = dict.fromkeys(names, ...)
        shell.earlier = {name: deque(maxlen=depth) for name in names}
        shell.login, shell.numbers, shell.done = None, None, 0
        return shell

    current: dict[str, Any]
    earlier: dict[str, deque[tuple[Any, int]]]
    login: Any
    numbers: Numbers | None

    def run_numbered(self, number: int, source: str, statements: float) -> None:
        """Run a cell, up to a number of its statements, and raise the error that it would show."""
        self.number, self.statements, self.done = number, statements, 0
        self.shown: BaseException | None = None
        result = self.run_cell(source, store_history=True)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            with contextlib.suppress(Exception):
                pyplot.close("all")  # as the inline backend does
        result.raise_error()
        if self.shown:  # `%%capture` and widgets show an error and carry on
            raise self.shown

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        """IPython calls this for each statement of a cell, and stops at the first True."""
        if self.done >= self.statements:
            return True
        failed = await super().run_code(code_obj, result, async_=async_)
        self.done += not failed
        for name, old in self.current.items():
            if (new := self.user_ns.get(name, ...)) is not old:
                self.earlier[name].appendleft((old, self.number))
                self.current[name] = new
        if isinstance(my := self.user_ns.get("my"), Numbers) and my is not self.numbers:
            self.login, self.numbers = self.user_ns.get("login"), my
        return failed

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        self.shown = sys.exception()

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    # What installs or loads a tool worked for the student, and should not stop their cell here.

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        ignored = INSTALLER.fullmatch(magic_name) or magic_name.endswith("load_ext")
        if self.find_line_magic(magic_name) and not ignored:
            return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def system(self, cmd: str) -> None:
        if not INSTALLER.search(cmd):
            self.system_raw(cmd)
