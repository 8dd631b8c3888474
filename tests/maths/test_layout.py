"""The maths stays easy to follow: no import circles, short paths, and private parts kept in."""

import ast
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from lib import naive_bayes
from tests.support.sample import ROOT


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in (ROOT / "lib").rglob("*.py")}


def imported_by(path):
    """The modules of lib that a file names, inside functions too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
            for alias in node.names:
                yield name if (name := f"{node.module}.{alias.name}") in MODULES else node.module


def test_the_maths_has_no_import_circle():
    graph = {name: set(imported_by(path)) for name, path in MODULES.items()}
    maths = {name: needs for name, needs in graph.items() if "explorers" not in name}
    order = list(TopologicalSorter(maths).static_order())
    assert order.index("lib.beta") < order.index("lib.dirichlet")


@pytest.mark.parametrize("folder", ["bayesbook", "assignments", "benchmarks", "scripts"])
def test_nothing_outside_imports_a_private_module_of_the_maths(folder):
    names = {name for path in (ROOT / folder).rglob("*.py") for name in imported_by(path)}
    assert [name for name in names if "._" in name and "explorers" not in name] == []


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame, sparse.csr_array])
@pytest.mark.parametrize("name", ["BernoulliNB", "CategoricalNB", "GaussianNB", "MultinomialNB"])
def test_a_fit_and_prediction_pass_through_at_most_six_files(name, form):
    X, model, files = form(np.eye(4)), getattr(naive_bayes, name)(), set()
    before = sys.getprofile()
    sys.setprofile(lambda frame, *_: files.add(Path(frame.f_code.co_filename)))
    try:
        model.fit(X, list("aabb"), [1, 2, 1, 2]).predict_proba(X)
    finally:
        sys.setprofile(before)
    assert 3 <= len(files & set(MODULES.values())) <= 6
