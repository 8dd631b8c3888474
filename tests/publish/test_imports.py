"""Imports run one way, bayesbook -> explorers and figures -> maths, and stay light."""

import ast
import subprocess
import sys

import pytest

from tests.support.sample import ROOT

PICTURES = ("matplotlib", "altair", "ipywidgets", "anywidget", "vl_convert")
PUBLISHING = ("bayesbook", "sphinx", "docutils", "jupyter_book", "myst_nb", "playwright")


def among(modules, packages):
    prefixes = tuple(f"{package}." for package in packages)
    return sorted(module for module in modules if f"{module}.".startswith(prefixes))


def imported_by(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else ()
            for alias in node.names:
                yield ".".join(filter(None, [*start, node.module, alias.name]))


def loaded_by(statement):
    program = f"{statement}; import sys; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()


def test_imports_run_one_way():
    wrong_way = {}
    for path in (ROOT / "lib").rglob("*.py"):
        forbidden = PUBLISHING
        if path.relative_to(ROOT).parts[1] not in ("figures", "explorers"):
            forbidden += (*PICTURES, "lib.figures", "lib.explorers")
        if found := among(imported_by(path), forbidden):
            wrong_way[path.name] = found
    assert wrong_way == {}
    assert among(imported_by(ROOT / "lib/figures/style.py"), PICTURES)


def test_only_the_site_imports_the_site_and_homework_imports_no_publishing():
    for path in (ROOT / "bayesbook").rglob("*.py"):
        folders = path.relative_to(ROOT).parts[1:3]
        if folders[0] == "homework":
            assert among(imported_by(path), ["bayesbook.publish"]) == [], path
        elif folders != ("publish", "site"):
            assert among(imported_by(path), ["bayesbook.publish.site"]) == [], path


@pytest.mark.parametrize(
    ("statement", "unwanted"),
    [
        ("import lib", (*PICTURES, *PUBLISHING, "pandas", "sklearn", "scipy.stats", "IPython")),
        ("from bayesbook import cli; cli.make_parser()", ("numpy", "nbformat", "sphinx", "yaml")),
        ("import bayesbook.publish.lab, bayesbook.publish.refresh", PUBLISHING[1:]),
        ("import lib.figures.dirichlet", ("altair",)),
    ],
)
def test_an_import_loads_only_what_it_needs(statement, unwanted):
    assert among(loaded_by(statement), unwanted) == []


def test_the_tools_import_nothing_private_from_lib():
    for path in (ROOT / "bayesbook").rglob("*.py"):
        assert [name for name in among(imported_by(path), ["lib"]) if "._" in name] == [], path


def test_the_explorers_display_does_not_import_the_class_that_imports_it():
    for path in (ROOT / "lib/explorers/_display").glob("*.py"):
        assert among(imported_by(path), ["lib.explorers.explorer"]) == [], path
