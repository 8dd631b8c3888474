"""The `bayesbook` command of the students' wheel, which has none of the tools."""

import sys

MESSAGE = """\
This is the students' package. It has `lib` and a handout's `check`, and no commands.

The assignments are listed, with their handouts, on the book's page "Doing the homework".
Each chapter's notebook is under the download button of its page. Open one with: jupyter lab

To build the book, or to list, write and grade assignments, install the project itself:
python -m pip uninstall bayesbook, then python -m pip install PATH with the project's folder."""


def main() -> None:
    sys.exit(MESSAGE)
