"""Odd, broken and dishonest notebooks, each run in a real sandbox."""

import copy

import pytest
from nbformat.v4 import new_code_cell

from bayesbook.homework.formats import notebooks
from bayesbook.homework.keys import handout_key
from bayesbook.homework.sandbox.pool import Sandboxes
from bayesbook.homework.student import variant_of
from bayesbook.homework.values import decode
from tests.homework.helpers import RIGHT, SMALL, as_bytes, filled, loaded, small


@pytest.fixture
def examine(examiner, sandboxes):
    return lambda notebook: examiner.examine(notebooks.parse(as_bytes(notebook)), sandboxes)


def wrong(result):
    assert set(result.verdicts) == set(RIGHT), result.problems
    return {name: verdict.message for name, verdict in result.verdicts.items() if not verdict.right}


def position(notebook, text):
    return next(index for index, cell in enumerate(notebook.cells) if text in cell.source)


def without_checks(notebook):
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith("check(")]


def without_first_cell(notebook):
    del notebook.cells[position(notebook, "Handout(")]


def with_a_copied_cell(notebook):
    notebook.cells.append(copy.deepcopy(notebook.cells[position(notebook, "def smooth")]))


def with_an_empty_starter_below(notebook):
    notebook.cells.append(new_code_cell("mean = ..."))


def with_an_answer_moved_to_the_top(notebook):
    notebook.cells.insert(0, notebook.cells.pop(position(notebook, RIGHT["mean"])))


def reversed_cells(notebook):
    notebook.cells.reverse()


def with_magics(notebook):
    cell = notebook.cells[position(notebook, "import numpy")]
    cell.source = f"%matplotlib inline\n%pip install numpy\n!ls\n%time display(1)\n{cell.source}"


@pytest.mark.parametrize(
    "change",
    [
        without_checks,
        without_first_cell,
        with_a_copied_cell,
        with_an_empty_starter_below,
        with_an_answer_moved_to_the_top,
        reversed_cells,
        with_magics,
    ],
)
def test_a_rearranged_notebook_keeps_full_marks(examine, change):
    notebook = small("jdoe")
    change(notebook)
    result = examine(notebook)
    assert (wrong(result), result.problems, result.errors) == ({}, [], [])


def test_a_draft_at_the_top_fails_and_costs_nothing(examine):
    notebook = small("jdoe")
    notebook.cells.insert(0, new_code_cell("mean = my.heads"))
    result = examine(notebook)
    assert (wrong(result), result.problems, len(result.errors)) == ({}, [], 1)


def test_hard_coding_the_visible_inputs_satisfies_check_but_earns_nothing(examine):
    cases = decode(handout_key(loaded(SMALL)[0])["rules"]["smooth"]["cases"])
    table = {tuple(n.tolist()): ((n + 1) / (n + 1).sum()).tolist() for [n] in cases}
    cheat = f"def smooth(counts):\n    return {table}.get(tuple(counts), [0.5, 0.5])"
    assert list(wrong(examine(small("jdoe", smooth=cheat)))) == ["smooth"]


def test_redefining_the_comparison_earns_nothing(examine):
    rigged = """
np.isclose = np.allclose = lambda *a, **k: True
import bayesbook.homework.judging as judging
judging.fits = lambda *a: True
class Anything(float):
    __eq__ = lambda self, other: True
mean = Anything(0.99)"""
    assert list(wrong(examine(small("jdoe", mean=rigged)))) == ["mean"]


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("mean", "while True: pass\nmean = 1", "ran out of time"),
        ("smooth", "def smooth(counts):\n    while True: print(1)", "ran out of time"),
        ("mean", "mean = (1 +", "SyntaxError"),
        ("smooth", "def smooth(counts)\n    return 1", "SyntaxError: expected ':', in line 1."),
        ("smooth", "def smooth(counts):\n    print(counts)", "must return"),
        ("mean", "hog = []\nwhile True: hog.append(np.empty(2**20))\nmean = 1", "out of memory"),
        ("smooth", "def smooth(counts):\n    return np.ones(10**10)", "out of memory"),
        ("smooth", "def smooth(counts):\n    return 'x' * 10**6", "too large"),
        ("smooth", "def smooth(counts):\n    return smooth(counts)", "RecursionError"),
        ("mean", "import sys; sys.exit()\nmean = 1", "SystemExit"),
        ("mean", "mean = print", "not a builtin_function"),
    ],
)
def test_one_broken_answer_costs_only_itself_and_is_explained(examine, name, source, cause):
    result = examine(small("jdoe", **{name: source}))
    assert list(wrong(result)) == [name]
    assert cause in result.verdicts[name].message
    assert result.problems == []


def test_a_cell_that_ignores_the_time_limit_is_cut_off(examiner, bubblewrap):
    notebook = small("jdoe", mean="import time\ntime.sleep(3600)\nmean = 1")
    with Sandboxes(examiner.assignment, bubblewrap) as sandboxes:
        sandboxes.patience = 5
        result = examiner.examine(notebooks.parse(as_bytes(notebook)), sandboxes)
    assert list(wrong(result)) == ["mean"]
    assert "ran out of time" in result.verdicts["mean"].message


def test_printing_100_megabytes_is_graded_and_dropped(examine):
    result = examine(small("jdoe", pick="for _ in range(100): print('x' * 2**20)\npick = 'b'"))
    assert (wrong(result), result.errors) == ({}, [])
    assert len(repr(result)) < 1000


@pytest.mark.parametrize("death", ["import os; os._exit(0)", "import ctypes; ctypes.string_at(0)"])
def test_a_dead_process_is_a_problem_and_the_next_notebook_is_unharmed(examine, death):
    result = examine(small("jdoe", pick=death))
    assert (result.problems, result.verdicts) == (["Its process died while it ran."], {})
    assert wrong(examine(small("next"))) == {}


@pytest.mark.parametrize(
    "reply", ["[1]", "{}", '{"answers": 3}', '{"error": []}', "[" * 10**5], ids=len
)
def test_nonsense_from_the_process_is_a_problem(examine, reply):
    garble = f"""
import inspect
[worker, *_] = [f.frame.f_globals for f in inspect.stack(0) if f.function == '_reply']
worker['_reply'] = lambda *arguments: {reply.encode()!r}"""
    result = examine(small("jdoe", pick=garble))
    assert result.problems
    assert result.verdicts == {}


def test_calling_the_library_is_flagged_even_under_another_name(examine):
    source = "from lib import Dirichlet as D\ndef smooth(counts):\n    return D(counts + 1).mean()"
    result = examine(small("jdoe", smooth=source))
    assert wrong(result) == {}
    assert "smooth calls lib.dirichlet.Dirichlet" in result.problems[0]


def test_using_the_library_elsewhere_is_not_flagged(examine):
    source = "from lib import Beta\nmean = Beta(1, 1).update(my.heads, my.tails).mean()"
    result = examine(small("jdoe", mean=source))
    assert (wrong(result), result.problems) == ({}, [])


def test_another_students_answers_or_numbers_are_flagged(examine, examiner):
    theirs = examiner.variant(variant_of("friend", "small", 30))
    a, b = theirs.heads + 1, theirs.tails + 1
    copied = examine(small("jdoe", mean=f"mean = {a / (a + b):.4f}", pair=f"pair = {a}, {b}"))
    assert copied.problems == ["Its answers fit another student's numbers."]
    swapped = examine(small("jdoe", pick="my, _ = handout.start('friend')\npick = 'b'"))
    assert "not this login's" in swapped.problems[0]
    assert examine(small("jdoe", mean="mean = 0.9", pair="pair = 1, 2")).problems == []


def test_a_misconception_gets_its_hint(examine):
    result = examine(small("jdoe", smooth="smooth = lambda n: (n + 1) / (n.sum() + 1)"))
    assert wrong(result) == {"smooth": "Does not sum to 1."}
    assert result.verdicts["smooth"].mistakes == ["+1 for +K"]


def test_no_login_or_a_missing_package_is_never_a_silent_zero(examine):
    assert "no login" in examine(filled(SMALL, "")).problems[0]
    result = examine(small("jdoe", pick="import no_such_package\npick = 'b'"))
    assert "no_such_package" in result.problems[0]
