"""The real book under a sub-path, and a small book that has the runtime in it."""

import os

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect, sync_playwright

from tests.browser import driving, runtime
from tests.support.browsing import served
from tests.support.sample import run, write_book, write_notebook

EXERCISE = """\
## Exercises

:::{{exercise}} Number {0}
:label: ex-{0}
Work it out.
:::

:::{{solution-start}} ex-{0}
:class: dropdown
:::
"""
END = ":::{solution-end}\n:::"
FIGURE = {"mystnb": {"figure": {"caption": "A line."}, "image": {"alt": "A rising line."}}}
CHAPTER = [
    "# The start\n\n(sec-first)=\n## First steps\n\nOn to [the coins](02-coins.ipynb).",
    new_code_cell(
        "import numpy as np\nfrom lib import Beta\n\nrng = np.random.default_rng(1)",
        metadata={"tags": ["hide-input"]},
    ),
    new_code_cell("heads = 3"),
    new_code_cell("tails = 17\nprint('</script>', tails)", metadata={"tags": ["remove-input"]}),
    new_code_cell("print(Beta(1, 1).update(heads=heads, tails=tails))"),
    new_code_cell("print('draw', rng.integers(1000))"),
    new_code_cell("heads = 'reused'\nprint(heads, rng.integers(1000))"),
    new_code_cell(
        "import matplotlib.pyplot as plt\n\nplt.plot([0, 1])\nplt.show()", metadata=FIGURE
    ),
    EXERCISE.format("one"),
    new_code_cell("answer = 42\nprint('the answer is', answer)"),
    END,
    EXERCISE.format("two").removeprefix("## Exercises"),
    new_code_cell("print('the second answer')"),
    END,
]


@pytest.fixture(scope="session")
def pyodide():
    try:
        return runtime.fetch()
    except OSError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))


@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=driving.PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=driving.NO_NETWORK)


@pytest.fixture(scope="session")
def book(site):
    """The address of the built book, whose settings take Pyodide from its CDN."""
    with served(site.parent) as server:
        yield f"{server}/{site.name}"


@pytest.fixture(scope="session")
def small_site(pyodide, tmp_path_factory):
    small = write_book(tmp_path_factory.mktemp("small"), run_in_browser=True)
    write_notebook(small.chapters / "01-start.ipynb", *CHAPTER)
    built = run(small.source, "bayesbook", "build", "--pyodide", pyodide)
    assert built.returncode == 0, built.stderr
    return small.html


@pytest.fixture(scope="session")
def small_book(small_site):
    with served(small_site.parent) as server:
        yield f"{server}/{small_site.name}"


@pytest.fixture
def context(browser):
    """A visitor who cannot reach the CDN, unless a test sets `context.cdn`."""
    with driving.visitor(browser) as context:
        yield context
