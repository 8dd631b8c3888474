import pickle

import numpy as np
import pytest

from lib.number_game import NumberGame

SETS = {"small": [1, 2], "big": [3, 4]}


@pytest.mark.parametrize(
    "examples", [16, np.uint8(16), [16.0], (16,), {16}, range(16, 17), np.array([16]), iter([16])]
)
def test_examples_in_any_container(examples):
    assert NumberGame.classic().update(examples).top() == NumberGame.classic().update([16]).top()


@pytest.mark.parametrize(
    "examples", [[0], [101], [-3], [2.5], [np.nan], [np.inf], [[2, 4]], range(1, 10**15)]
)
def test_numbers_outside_the_game_are_refused(examples):
    for method in (NumberGame.classic().update, NumberGame.classic().log_evidence):
        with pytest.raises(ValueError, match="examples"):
            method(examples)


@pytest.mark.parametrize("examples", ["16", ["16"], None, [True], np.ones(3, bool), {16: 2}])
def test_things_that_are_not_numbers_are_refused(examples):
    with pytest.raises(TypeError, match="examples"):
        NumberGame.classic().update(examples)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: NumberGame({}), "empty"),
        (lambda: NumberGame({"none": []}), "'none' is empty"),
        (lambda: NumberGame([[1, 2]]), "map names"),
        (lambda: NumberGame(SETS, limit=3), "'big'.*from 1 to 3"),
        (lambda: NumberGame(SETS, [3, 1]), "map each name"),
        (lambda: NumberGame(SETS, {"small": 1}), "lacks the hypothesis 'big'"),
        (lambda: NumberGame(SETS, {"small": 1, "bog": 1}), "'bog'"),
        (lambda: NumberGame(SETS, {"small": 0, "big": 0}), "above zero"),
        (lambda: NumberGame(SETS, sampling="medium"), "sampling"),
        (lambda: NumberGame({str(i): [1] for i in range(501)}, limit=100_000), "50,000,000"),
        (lambda: NumberGame.mixture(100_001), "at most 100,000"),
        (lambda: NumberGame.mixture(0), "limit"),
        (lambda: NumberGame.mixture(rule_weight=50), "rule_weight"),
        (lambda: NumberGame.mixture(10_000).version_space(), "1,000,000"),
        (lambda: NumberGame.mixture(10_000).top(10**9), "1,000,000"),
        (lambda: NumberGame.mixture().members("90 to 101"), "no hypothesis"),
        (lambda: NumberGame.classic().members("1 to 5"), "no hypothesis"),
        (lambda: NumberGame.classic().members("square"), "did you mean 'squares'"),
        (lambda: NumberGame.classic().top(-1), "k must"),
    ],
)
def test_bad_arguments_are_named(build, message):
    with pytest.raises((ValueError, TypeError), match=message):
        build()


def test_tables_behave_like_dictionaries():
    prior = NumberGame(SETS, {"small": 3, "big": 1}).prior
    assert dict(prior) == pytest.approx({"small": 0.75, "big": 0.25})
    assert "huge" not in prior and prior.get("huge") is None
    assert repr(prior) == "{'small': 0.75, 'big': 0.25}"
    assert repr(NumberGame.mixture().prior).endswith("5,034 more}")


def test_a_game_never_changes():
    sets = {"small": [1, 2, 2], "any": [1, 2, 3, 4]}
    game = NumberGame(sets, limit=4)
    game.update([3])
    game.predictive()[:] = 0
    sets["small"].append(3)
    with pytest.raises(AttributeError):
        game.limit = 9
    assert pickle.loads(pickle.dumps(game)).predictive().tolist() == [1, 1, 0.5, 0.5]
    assert game.update([1]).likelihood["small"] == 0.5


def test_the_notebook_table_keeps_names_as_text():
    html = NumberGame({"<b>x</b>": [1], "other": [2]}).update([1])._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt;" in html and "1 of 2 hypotheses" in html
