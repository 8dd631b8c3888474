"""What a built chapter's run becomes in the notebook that a reader downloads."""

import pytest
from nbformat.v4 import new_code_cell, new_output

from bayesbook.publish.plain.solutions import SolutionCode


def showing(data):
    return new_code_cell("show()", outputs=[new_output("display_data", data)])


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ({"image/png": "AA\nBB"}, 'src="data:image/png;base64,AABB"'),
        (
            {"text/html": "<style></style><table>\n  <tr></tr></table>"},
            "\n<table><tr></tr></table>",
        ),
    ],
)
def test_a_folded_solution_keeps_its_pictures_and_tables(data, text):
    fold = "<summary>Solution to Exercise 1.1</summary>"
    assert text in SolutionCode().add(showing({**data, "text/plain": "<object>"}), fold)
