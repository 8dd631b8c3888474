"""The students' wheel, installed among Colab's versions. That pip can do so means no upgrades."""

import shutil
import subprocess
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell

from bayesbook.publish import wheel
from bayesbook.publish.notebooks import WIDGET_VIEW, read_page
from lib import explorers
from tests.install.conftest import Installation
from tests.support.sample import write_notebook

MOVE_A_SLIDER = """\
from lib.explorers._display.widgets import ExplorerWidget

live = ExplorerWidget(explorers.beta_prior, {"mean": 0.25})
live.inputs["strength"].value = 8
print(ipywidgets.__version__, "Beta(2, 6)" in live.figure.frame["text"])"""


@pytest.fixture(scope="module")
def student(repository, tmp_path_factory):  # `repository` sees that pip can reach its index
    folder = tmp_path_factory.mktemp("student")
    pins = Path(__file__).with_name("colab.txt").read_text()
    yield Installation.create(folder / "env", wheel.write(folder), pins=pins)
    shutil.rmtree(folder)


def test_every_explorer_is_live_without_vl_convert(student, tmp_path):
    assert list(student.packages.glob("vl_convert*")) == []
    shows = [f"explorers.{name}.show()" for name in explorers.names()]
    cells = ["import ipywidgets\nfrom lib import explorers", *shows, MOVE_A_SLIDER]
    write_notebook(tmp_path / "all.ipynb", *map(new_code_cell, cells))
    student.succeed("jupyter", "execute", "--inplace", "all.ipynb", cwd=tmp_path)
    _, *shown, moved = read_page(tmp_path / "all.ipynb").cells
    assert [list(cell.outputs[0].data) for cell in shown] == [[WIDGET_VIEW, "text/plain"]] * len(
        shows
    )
    assert moved.outputs[0].text == "7.7.1 True\n"


def test_its_command_says_where_the_assignments_are(student, tmp_path):
    command = [student.programs / "bayesbook", "homework", "list"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1 and "Doing the homework" in result.stderr
