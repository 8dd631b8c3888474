"""A folder that is named as Pyodide is checked, and only what the book uses is copied."""

import json

import pytest

from bayesbook.browser import runtime
from tests.support.sample import run, write_book


@pytest.fixture
def folder(pyodide, tmp_path):
    for file in [*runtime.checked_files(pyodide), pyodide / runtime.LOCK]:
        (tmp_path / file.name).symlink_to(file)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (runtime.LOCK, None, "no usable pyodide-lock.json"),
        (runtime.LOCK, "[]", "no usable pyodide-lock.json"),
        (runtime.LOCK, '{"info": {"version": "0.1.0"}}', "holds Pyodide 0.1.0"),
        ("pyodide.asm.wasm", None, "lacks pyodide.asm.wasm"),
        ("pandas-*.whl", None, "lacks pandas"),
        ("pandas-*.whl", "cut short", "does not match its hash"),
    ],
)
def test_a_wrong_folder_is_refused(folder, name, content, message):
    (file := next(folder.glob(name))).unlink()
    if content:
        file.write_text(content)
    with pytest.raises(ValueError, match=message):
        runtime.checked_files(folder)


def test_the_copy_offers_just_what_it_holds(folder):
    (folder / "sympy-1.13.3-py3-none-any.whl").touch()
    runtime.copy(folder, copy := folder / "copy")
    offered = json.loads((copy / runtime.LOCK).read_text())["packages"]
    files = {package["file_name"] for package in offered.values()}
    assert {file.name for file in copy.iterdir()} == {*files, *runtime.CORE, runtime.LOCK}
    assert "scipy" in offered and "sympy" not in offered


def test_the_build_stops_at_a_wrong_folder_with_advice(tmp_path):
    write_book(tmp_path, run_in_browser=True)
    built = run(tmp_path, "bayesbook", "build", "--pyodide", "nowhere")
    assert built.returncode == 1 and runtime.ADVICE in built.stderr
    assert "Traceback" not in built.stderr
