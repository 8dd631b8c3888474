"""Tables that pass the limit of a block or of a number type give the answers of small ones."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from lib.naive_bayes import BernoulliNB, CategoricalNB, MultinomialNB


def test_a_large_csc_table_with_a_few_weights():
    X, y = np.random.default_rng(0).integers(1, 4, size=(600, 500)), np.arange(600) % 3
    weights = np.append(np.ones(599), 5)
    model = MultinomialNB().fit(sparse.csc_array(X), y, weights)
    assert_allclose(model.feature_count_, (np.eye(3)[y].T * weights) @ X)


def test_one_document_whose_words_are_out_of_order():
    model = MultinomialNB().fit([[5, 1, 0], [0, 1, 5]], [0, 1])
    document = sparse.csr_array(([3.0, 1.0], [2, 0], [0, 2]), (1, 3))
    assert_allclose(model.predict_proba(document), [[1 / 37, 36 / 37]])


@pytest.mark.parametrize("rows", [[0, 0, 1], [1, 0, 0]])
@pytest.mark.parametrize(("part", "whole"), [(np.uint8(200), 400), (True, 1)])
def test_coo_entries_listed_twice_in_either_order(rows, part, whole):
    X = sparse.coo_array((np.full(3, part), (rows, [0, 0, 0])))
    assert MultinomialNB().fit(X, [0, 1]).feature_count_.tolist() == [[whole], [part]]


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_an_infinite_count_is_refused_in_any_precision(dtype):
    with pytest.raises(ValueError, match="column 1 holds inf"):
        MultinomialNB().fit(np.array([[1, np.inf], [1, 0]], dtype), [0, 1])


def test_negative_levels_in_a_narrow_type():
    model = CategoricalNB().fit(np.int8([[-100], [0], [1]]), [0, 1, 1])
    assert model.categories_[0].tolist() == [-100, 0, 1]


def test_levels_with_the_same_bytes_stay_apart():
    one = np.float64([[1]])
    merged = CategoricalNB().fit(one, [0]).merge(CategoricalNB().fit(one.view(np.int64), [0]))
    assert merged.n_categories_.tolist() == [2]


@pytest.mark.parametrize("levels", [254, 255, 256, 2**15])
def test_every_one_of_many_levels_has_its_own_parameters(levels):
    X, y = pd.DataFrame({"code": np.arange(levels).astype(str)}), np.arange(levels) % 2
    counts = np.eye(2)[y] + 1
    joint = counts / counts.sum(axis=0) * np.bincount(y) / levels
    assert_allclose(CategoricalNB().fit(X, y).predict_joint_log_proba(X), np.log(joint))


def test_many_rows_of_few_levels_after_rows_of_more():
    X, y = np.random.default_rng(0).integers(5, size=(4000, 7)), np.arange(4000) % 3
    model = CategoricalNB().fit(X, y)
    model.predict(X)
    assert_allclose(model.predict_proba(X % 2), CategoricalNB().fit(X, y).predict_proba(X % 2))


@pytest.mark.parametrize("Model", [BernoulliNB, MultinomialNB])
def test_leaving_out_weighted_rows_of_the_last_block(Model):
    X, y = np.random.default_rng(0).poisson(0.1, (200, 1000)), np.arange(200) % 2
    weights = np.repeat([1, 2], 100)
    refitted = Model().fit(X[:-1], y[:-1], weights[:-1]).predict_log_proba(X[-1:])
    assert_allclose(np.log(Model().leave_one_out(X, y, weights)[-1:]), refitted, atol=1e-9)


def test_a_sweep_over_merged_words_still_checks_the_settings():
    X, y = sparse.csr_array(np.eye(4)), [0, 0, 1, 1]
    with pytest.raises(ValueError, match="predictive must be one of"):
        MultinomialNB(predictive="Exact").sweep(X, y, range(1, 9), cv=2)


@pytest.mark.parametrize("turn", [2**18 - 1, 2**18, 2**18 + 1])
def test_coo_entries_that_go_back_to_an_earlier_row_only_once(turn):
    rows = np.repeat([1, 0], [turn, 50])
    X = sparse.coo_array((np.ones(len(rows)), (rows, rows)))
    assert MultinomialNB().fit(X, [0, 1]).feature_count_.tolist() == [[50, 0], [0, turn]]
