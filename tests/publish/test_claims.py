"""A run reports every claim that fails, each with the sentence to rewrite."""

import pytest
from nbformat.v4 import new_code_cell

from bayesbook.publish.execution import run
from tests.support.sample import FIGURE, write_notebook


def hidden(code):
    return new_code_cell(code, metadata={"tags": ["remove-cell"]})


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    cells = (
        new_code_cell("heads = 9", metadata=FIGURE),
        "Toss it. Heads are rare, at 0.15. So be it.\n\nThere are three. Heads are odd.",
        hidden("assert heads < 5, 'are rare'\nassert heads % 2, 'are odd'\nassert heads == 3"),
        hidden("for n in (1, 2):\n    assert [][n], 'are three'\nassert not heads, 'A rising'"),
        new_code_cell("print(heads)\nassert heads == 3, 'shown'"),
        new_code_cell("print('too late')"),
    )
    return run(write_notebook(tmp_path_factory.mktemp("claims") / "a.ipynb", *cells))


def test_all_are_reported_at_once(result):
    assert result.problems[:-1] == [
        "a.ipynb, cell 3: this claim no longer holds: heads < 5\n"
        "    Rewrite cell 2: Heads are rare, at 0.15.",
        "a.ipynb, cell 3: this claim no longer holds: heads == 3",
        "a.ipynb, cell 4: this claim no longer holds (IndexError): [][n]\n"
        "    Rewrite cell 2: There are three.",
        "a.ipynb, cell 4: this claim no longer holds: not heads\n"
        "    Rewrite cell 1: A rising line.",
    ]


def test_an_assertion_in_a_visible_cell_stops_the_run_as_it_would_for_a_reader(result):
    assert "AssertionError: shown" in result.problems[-1]
    assert result.notebook.cells[-1].outputs == []


def test_the_hidden_cells_are_left_as_they_were_written(result):
    cell = result.notebook.cells[2]
    assert cell.source.startswith("assert heads < 5, 'are rare'\n") and cell.outputs == []
