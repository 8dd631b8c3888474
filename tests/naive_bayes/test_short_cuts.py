"""The quick ways to score many rows give the plain sums."""

import pickle
from math import fsum, log

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import gammaln, xlogy

from lib.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB, PolyaNB


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame, sparse.csr_array])
@pytest.mark.parametrize(("columns", "levels"), [(2, 2), (5, 2), (7, 5), (30, 5), (9, 12)])
def test_numbered_levels_give_the_sum_over_columns(columns, levels, form):
    rng = np.random.default_rng(columns)
    X, y = rng.integers(levels, size=(4000, columns)).astype(float), rng.integers(3, size=4000)
    X[X[:, 0] == 0, 0] = 1  # so that 0 is no level of this column
    X[rng.random(X.shape) < 0.1] = np.nan
    model = CategoricalNB().fit(X, y)
    plain = np.tile(model.class_log_prior_, (len(X), 1))
    for x, known, log_theta in zip(X.T, model.categories_, model.feature_log_prob_, strict=True):
        plain += (x[:, None] == known) @ log_theta.T
    assert_allclose(model.predict_joint_log_proba(form(X)), plain, rtol=1e-12)

    X[np.isnan(X[:, 0]) & (np.arange(len(X)) > 3000), 0] = 0
    with pytest.raises(ValueError, match="level 0.0 of column 0 was not seen"):
        model.predict(form(X))
    model.set_params(handle_unknown="ignore")
    assert_allclose(model.predict_joint_log_proba(form(X)), plain, rtol=1e-12)


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.uint8])
@pytest.mark.parametrize("classes", range(1, 7))
def test_sparse_products_for_any_number_of_classes(classes, dtype):
    X, y = np.random.default_rng(0).poisson(0.3, (12, 17_000)), np.arange(12) % classes
    words = sparse.csr_array(X.astype(dtype))
    model = MultinomialNB().fit(words, y)
    counts = np.eye(classes)[y].T @ X + 1
    plain = X @ np.log(counts / counts.sum(axis=1, keepdims=True)).T + model.class_log_prior_
    assert_allclose(model.predict_joint_log_proba(words), plain, rtol=1e-12)
    for one in (words[[1]], words[[1]].tocsc()):
        assert_allclose(model.predict_joint_log_proba(one), plain[[1]], rtol=1e-12)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_reuses_of_a_word_add_up_to_log_gammas(form):
    X = np.random.default_rng(0).choice([0, 1, 2, 3, 16, 17, 400, 0.5, 2.5], (30, 8))
    model = MultinomialNB(predictive="exact", alpha=0.1).fit(X[:2], [0, 1])
    alpha, x = X[:2] + 0.1, X[:, None]
    plain = (gammaln(alpha + x) - gammaln(alpha)).sum(axis=-1) + np.log(0.5)
    plain -= gammaln((alpha + x).sum(axis=-1)) - gammaln(alpha.sum(axis=-1))
    assert_allclose(model.predict_joint_log_proba(form(X)), plain, rtol=1e-10)


def in_parts(X):
    """Return a CSR matrix that stores each entry as two, out of order."""
    cells = sparse.coo_array(X[:, ::-1])
    data = np.column_stack([cells.data // 2, cells.data - cells.data // 2]).ravel()
    ends = 2 * cells.tocsr().indptr
    return sparse.csr_array((data, (X.shape[1] - 1 - cells.col).repeat(2), ends), X.shape)


LAYOUTS = {
    "CSR": sparse.csr_matrix,
    "CSC": sparse.csc_array,
    "CSC matrix": sparse.csc_matrix,
    "COO by rows": sparse.coo_matrix,
    "COO by columns": lambda X: sparse.csc_array(X).tocoo(),
    "CSR in parts": in_parts,
    "CSC in parts": lambda X: in_parts(X).tocsc(),
    "COO in parts": lambda X: in_parts(X).tocoo(),
}
EXACT = MultinomialNB(predictive="exact")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "model", [BernoulliNB(binarize=1), MultinomialNB(), EXACT, PolyaNB(), GaussianNB()], ids=str
)
def test_every_sparse_layout_gives_the_dense_answers(model, layout):
    rng = np.random.default_rng(0)
    X, y, weights = rng.poisson(rng.gamma(0.4, 3, (40, 7))), np.arange(40) % 3, rng.random(40)
    X[[0, 20, -1]] = 0
    table = LAYOUTS[layout](X)
    before = table.data.copy()
    expected = model.fit(X, y, weights).predict_joint_log_proba(X)
    assert_allclose(model.fit(table, y, weights).predict_joint_log_proba(table), expected, 1e-9)
    if hasattr(model, "sweep"):
        for cv in (None, 2):
            assert_allclose(*(model.sweep(x, y, range(1, 9), cv=cv).log_loss for x in (table, X)))
    assert_array_equal(table.data, before)


@pytest.mark.parametrize("layout", [sparse.csr_array, sparse.csc_array, sparse.coo_array])
def test_entries_stored_in_parts_are_added_without_overflow(layout):
    parts = sparse.csr_array((np.uint8([200, 200, 1, 1]), [0, 0, 1, 0], [0, 2, 3, 4]), (3, 2))
    X, y = layout(parts), [0, 1, 1]
    assert CategoricalNB().fit(X, y).categories_[0].tolist() == [0, 1, 400]
    assert GaussianNB().fit(X, y).theta_[0, 0] == 400
    assert MixedNB().fit(X, y).models_["gaussian"].theta_[0, 0] == 400
    model = MultinomialNB().fit(X, y)
    row = layout(sparse.csr_array((parts.data[:2], [0, 0], [0, 2]), (1, 2)))
    assert_allclose(model.explain(row), model.explain([400, 0]))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_refusal_names_the_column_in_every_layout(layout):
    with pytest.raises(ValueError, match="column 2 holds -4"):
        MultinomialNB().fit(LAYOUTS[layout](np.array([[0, 1, -4], [3, 0, 0]])), [0, 1])


@pytest.mark.parametrize("model", [BernoulliNB(), MultinomialNB(), EXACT], ids=str)
def test_a_sparse_table_of_several_blocks_gives_the_dense_answers(model):
    X, y = np.random.default_rng(0).integers(4, size=(900, 800)), np.arange(900) % 3
    X[-1] = 0
    table = sparse.csr_array(X)
    assert table.nnz > 2**19
    assert_allclose(model.fit(table, y).predict_proba(table), model.fit(X, y).predict_proba(X))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("settings", "least"),
    [({}, 0), ({"force_alpha": False}, 0), ({"estimate": "map", "class_alpha": 2}, 1)],
)
@pytest.mark.parametrize("Model", [BernoulliNB, MultinomialNB])
def test_a_sweep_over_merged_words_equals_refitting(Model, settings, least):
    rng = np.random.default_rng(1)
    X, y, weights = rng.poisson(0.8, (90, 30)), np.arange(90) % 3, rng.choice([0, 1, 3], 90)
    X[y == 0, :2], X[y == 1, 2:4] = 0, 1  # impossible, and certain, without smoothing
    halves = np.arange(90).reshape(2, -1)
    folds, alphas = [halves, halves[::-1]], least + np.linspace(0, 9, 28) ** 2
    swept = Model(**settings).sweep(sparse.csr_array(X), y, alphas, cv=folds, sample_weight=weights)
    for alpha in alphas[[0, 1, 24, 25, 27]]:
        log_p = np.empty((90, 3))
        for train, test in folds:
            model = Model(alpha=alpha, **settings).fit(X[train], y[train], weights[train])
            log_p[test] = model.predict_log_proba(X[test])
        scores = np.array([log_p.argmax(axis=1) == y, -log_p[np.arange(90), y]])[:, weights > 0]
        assert_allclose(swept.loc[alpha], np.average(scores, 1, weights[weights > 0]), 1e-12)


def test_a_sparse_sweep_integrates_out_gaps_and_passes_over_an_empty_fold():
    X, y = np.random.default_rng(0).integers(2, size=(40, 5)).astype(float), np.arange(40) % 2
    X[0, 1], rows = np.nan, np.arange(40)
    folds = [(rows[:20], rows[20:]), (rows[20:], rows[:20])]
    swept = BernoulliNB().sweep(sparse.csr_array(X), y, range(1, 9), cv=[*folds, (rows, rows[:0])])
    assert_allclose(swept.log_loss, BernoulliNB().sweep(X, y, range(1, 9), cv=folds).log_loss)


@pytest.mark.parametrize("alpha", [1e-12, 0.5, 3000, 1e15])
@pytest.mark.parametrize("most", [1, 4, 3000])
def test_evidence_by_groups_of_words_is_that_of_one_word_after_another(alpha, most):
    counts = np.append(np.random.default_rng(0).integers(3, size=200), [0, most])
    numerators = [log(alpha + i) for count in counts for i in range(count)]
    denominators = [-log(len(counts) * alpha + i) for i in range(counts.sum())]
    model = MultinomialNB(alpha=alpha).fit([counts, 0 * counts], ["full", "empty"])
    assert_allclose(model.log_evidence(), fsum(numerators + denominators), rtol=1e-12)


@pytest.mark.parametrize("classes", [1, 3, 256, 257])
def test_the_best_class_is_the_first_of_the_highest(classes):
    model = BernoulliNB().fit(np.c_[np.arange(classes) >= classes // 2], range(classes))
    assert model.predict([[0], [1]]).tolist() == [0, classes // 2]


@pytest.mark.parametrize("Model", [BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB])
def test_predicting_leaves_a_model_as_it_was(Model):
    X, y = np.random.default_rng(0).integers(3, size=(60, 4)), np.arange(60) % 2
    model = Model().partial_fit(X[:30], y[:30], classes=[0, 1])
    saved, first = pickle.dumps(model), model.predict_proba(X)
    assert pickle.dumps(model) == saved
    assert_array_equal(pickle.loads(saved).predict_proba(X), first)
    model.partial_fit(X[30:], y[30:])
    assert_allclose(model.predict_proba(X), Model().fit(X, y).predict_proba(X))


@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, sparse.csr_array])
@pytest.mark.parametrize("classes", [2, 3, 6])
def test_fractional_counts_rule_out_only_the_classes_that_lack_a_word(classes, form):
    X, query = np.split(np.random.default_rng(0).random((classes + 50, 30)), [classes])
    X[0, 1:] = 0
    model = MultinomialNB(alpha=0).fit(X, range(classes))
    plain = xlogy(query[:, None], X / X.sum(axis=1, keepdims=True)).sum(axis=-1) - log(classes)
    assert_allclose(model.predict_joint_log_proba(form(query)), plain)


def test_stored_zeros_are_no_words_even_without_smoothing():
    X, y = np.array([[2, 1, 0], [1, 1, 0], [0, 1, 2], [0, 1, 1]]), [0, 0, 1, 1]
    table, model = sparse.csr_array(X + 1), MultinomialNB(alpha=0)
    table.data -= 1
    assert_allclose(model.leave_one_out(table, y), np.eye(2)[y])
    halves = np.tile([[0, 1, 2, 0, 1, 2]], (4, 1)).ravel(), np.arange(0, 25, 6)
    cancelling = sparse.csr_array((np.hstack([X + 1, -np.ones((4, 3))]).ravel(), *halves))
    for form in (table, cancelling):
        assert_allclose(*(model.sweep(x, y, range(8), cv=2) for x in (form, X)), atol=1e-12)


def test_sparse_booleans_are_numbered_levels():
    X = pd.DataFrame([[True], [False]], dtype=pd.SparseDtype(bool))
    assert CategoricalNB(min_categories=3).fit(X, [0, 1]).n_categories_.tolist() == [3]
