import pytest
from nbformat.v4 import new_code_cell

from bayesbook.publish.execution import run
from bayesbook.publish.notebooks import read_page
from bayesbook.publish.refresh import refresh, refresh_all
from bayesbook.publish.startup import GC_THRESHOLD
from tests.support.sample import write_notebook


def cells():
    return [
        new_code_cell("import ipywidgets\nipywidgets.IntSlider()"),
        new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"),
        new_code_cell("x = 1\nprint('a', flush=True)\nprint('b')"),
        'First {eval}`x`, then {eval}`f"{x / 3:.2f}"`, but not `x`.',
        new_code_cell("x += 1"),
        new_code_cell("x += 1"),
        "Now {eval}`x`.",
    ]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    path = write_notebook(tmp_path_factory.mktemp("refresh") / "a.ipynb", *cells())
    assert refresh(path)
    return path


def test_two_copies_come_out_byte_for_byte_the_same(stored, tmp_path):
    other = write_notebook(tmp_path / "b.ipynb", *cells())
    refresh(other)
    assert other.read_bytes() == stored.read_bytes()
    assert not refresh(other)


def test_ids_are_unique_and_nothing_of_the_run_is_kept(stored):
    assert len({cell.id for cell in read_page(stored).cells}) == 7
    for trace in ("model_id", "iopub", "widget-state", '"version"'):
        assert trace not in stored.read_text()


def test_each_value_is_taken_where_it_stands(stored):
    def values(cell):
        entries = read_page(stored).cells[cell].metadata.user_expressions
        return [(entry["expression"], entry["result"]["data"]["text/plain"]) for entry in entries]

    assert values(3) == [("x", "1"), ('f"{x / 3:.2f}"', "'0.33'")]
    assert values(6) == [("x", "3")]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (new_code_cell("1 / 0"), "ZeroDivisionError"),
        (new_code_cell("import warnings; warnings.warn('careful')"), "stderr.*careful"),
        ("It is {eval}`missing`.", "NameError"),
    ],
)
def test_a_failure_names_the_cell_and_changes_nothing(tmp_path, cell, cause):
    path = write_notebook(tmp_path / "bad.ipynb", "# Title", cell)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=f"(?s)bad.ipynb, cell 2.*{cause}"):
        refresh_all([path])
    assert path.read_bytes() == before


def test_an_edit_made_during_the_run_is_kept(tmp_path):
    edit = new_code_cell("import pathlib; pathlib.Path('a.ipynb').write_text('edited')")
    path = write_notebook(tmp_path / "a.ipynb", edit)
    with pytest.raises(ValueError, match="edited while it ran"):
        refresh(path)
    assert path.read_text() == "edited"


@pytest.mark.parametrize("name", ["a.ipynb", "a.md"])
@pytest.mark.parametrize("text", ["# Words", "[]", "{}"])
def test_what_is_not_a_notebook_is_refused(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match="is not a (Jupyter )?notebook"):
        refresh(tmp_path / name)


def test_a_kernel_is_tuned_and_its_reader_sees_no_trace_of_that(tmp_path):
    cell = new_code_cell("import gc\nprint(gc.get_threshold()[0], 'startup' in dir())")
    path = write_notebook(tmp_path / "a.ipynb", cell)
    assert run(path).checked().cells[0].outputs[0].text == f"{GC_THRESHOLD} False\n"
