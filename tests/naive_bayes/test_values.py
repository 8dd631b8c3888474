"""Each formula against a second route: exact fractions, SciPy's densities or quadrature."""

import math
import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import integrate, optimize, sparse, stats
from sklearn.base import clone
from sklearn.metrics import mutual_info_score

from lib import Beta, Dirichlet
from lib.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB, PolyaNB
from tests.naive_bayes.helpers import EVERY, examples


def urn(alpha, counts):
    """Return the exact probability of drawing these counts, in one order, from a Pólya urn."""
    alpha, p = [Fraction(a) for a in alpha], Fraction(1)
    for k, count in enumerate(counts):
        for _ in range(count):
            p *= alpha[k] / sum(alpha)
            alpha[k] += 1
    return p


@pytest.mark.parametrize(
    ("estimate", "theta", "pi"),
    [("mle", 2 / 3, 3 / 4), ("map", 4 / 7, 4 / 6), ("mean", 5 / 9, 5 / 8)],
)
@pytest.mark.parametrize("Model", [BernoulliNB, CategoricalNB, MultinomialNB, MixedNB])
def test_the_three_estimates(Model, estimate, theta, pi):
    X = np.array([[True], [True], [False], [False]])
    X = np.c_[X, ~X] if Model is MultinomialNB else X
    model = Model(alpha=3, class_alpha=2, estimate=estimate).fit(X, list("aaab"))
    assert np.exp(model.predict_joint_log_proba(X[:1])[0, 0]) == approx(pi * theta)


def test_posteriors():
    X, y = pd.DataFrame({"u": [1, 1, 0, 0], "v": [2, 0, 1, 0]}), list("aaab")
    coins = BernoulliNB(alpha=Beta(2, 5), class_alpha={"b": 2, "a": 1}).fit(X, y)
    assert coins.posterior("u", "a") == Beta(4, 6)
    assert coins.posterior().mean() == approx(np.exp(coins.feature_log_prob_))
    assert coins.class_posterior() == Dirichlet([4, 3])
    assert CategoricalNB().fit(X, y).posterior("v") == Dirichlet([[2, 2, 2], [2, 1, 1]])
    words = MultinomialNB(alpha=Dirichlet([1, 2])).fit(X, y)
    assert words.posterior(label="a") == Dirichlet([3, 5])
    assert words.posterior("v", "a") == Beta(5, 3)
    mixed = MixedNB(kinds={"u": "bernoulli"}).fit(X, y)
    assert mixed.posterior("u", "b") == Beta(1, 2)
    for call in (lambda: mixed.posterior("v"), mixed.log_evidence):
        with pytest.raises(ValueError, match="'v' is Gaussian"):
            call()
    with pytest.raises(ValueError, match="class_alpha"):
        words.log_evidence(include_labels=True)
    with pytest.raises(ValueError, match="alpha must be positive"):
        words.with_alpha(0).log_evidence()


def test_evidence_against_exact_fractions():
    X, y = [[2, 0], [1, 1], [0, 0], [0, 3]], list("aaab")
    flat = [1, 1]
    for model, expected in [
        (MultinomialNB(), urn(flat, [3, 1]) * urn(flat, [0, 3])),
        (BernoulliNB(), urn(flat, [2, 1]) ** 2 / 4),
        (CategoricalNB(), urn([1] * 3, [1, 1, 1]) * urn([1] * 3, [2, 1, 0]) / 9),
    ]:
        model.set_params(class_alpha=1).fit(X, y)
        assert model.log_evidence() == approx(math.log(expected))
        assert model.log_evidence(True) == approx(math.log(expected * urn(flat, [3, 1])))


@pytest.mark.parametrize("alpha", [1e-10, 0.5, 3000, 1e15])
def test_the_exact_predictive_is_an_urn(alpha):
    X, query = np.array([[5, 0, 2], [1, 7, 0]]), [4, 1, 6]
    model = MultinomialNB(alpha=alpha, predictive="exact").fit(X, ["a", "b"])
    expected = [math.log(urn((row + alpha).tolist(), query) / 2) for row in X]
    assert model.predict_joint_log_proba([query])[0] == approx(expected, rel=1e-10)


def test_polya_finds_each_class_its_best_urn():
    rng = np.random.default_rng(0)
    X = rng.multinomial(12, np.r_[rng.dirichlet([1, 2, 0.5], 60), rng.dirichlet([3, 1, 4], 60)])
    y = np.repeat([0, 1], 60)
    model = PolyaNB(alpha=1e-9).fit(sparse.csr_array(X), y)
    for c in (0, 1):

        def loss(log_alpha, rows=X[y == c]):
            return -stats.dirichlet_multinomial.logpmf(rows, np.exp(log_alpha), 12).sum()

        best = np.exp(optimize.minimize(loss, np.zeros(3)).x)
        assert model.concentration_[c] == approx(best.sum(), rel=1e-4)
        score = model.predict_joint_log_proba([[5, 0, 2]])[0, c]
        assert score == approx(math.log(urn(best, [5, 0, 2]) / 2), rel=1e-4)


@pytest.mark.parametrize(
    "rows",
    [
        [[2, 2, 0]] * 3,
        [[0.9, 0.1, 0], [0.1, 0.9, 0], [0, 0, 1]],
        [[1, 0, 0], [0, 1, 0], [0, 0, 0]],
        [[0] * 3] * 3,
    ],
)
def test_polya_without_bursts_is_multinomial(rows):
    X, y, query = [*rows, [1, 3, 2]], list("aaab"), [[3, 1, 2]]
    polya, plain = PolyaNB(alpha=0.5).fit(X, y), MultinomialNB(alpha=0.5).fit(X, y)
    assert polya.predict_proba(query) == approx(plain.predict_proba(query))
    assert not hasattr(polya, "partial_fit") and not hasattr(polya, "merge")


def test_polya_never_rules_a_document_out():
    model = PolyaNB().fit([[3, 0, 0], [0, 4, 0], [0, 0, 2], [0, 3, 0]], list("aabb"))
    assert np.isfinite(model.predict_log_proba([[1, 1, 1]])).all()


@pytest.mark.parametrize("apart", [1, 30, 1e7])
def test_gaussian_scores_are_sums_of_normal_densities(apart):
    rng = np.random.default_rng(0)
    y = np.arange(60) % 3
    X = rng.normal(1e6 + y[:, None] * [1, apart, 0], [1, 1, 0.1])
    X[rng.random(X.shape) < 0.2] = np.nan
    groups = [X[y == c] for c in range(3)]
    terms = [stats.norm.logpdf(X, np.nanmean(g, axis=0), np.nanstd(g, axis=0)) for g in groups]
    expected = np.nansum(terms, axis=2).T - np.log(3)
    assert GaussianNB().fit(X, y).predict_joint_log_proba(X) == approx(expected, rel=1e-6)


def test_the_variance_floor():
    model = GaussianNB().fit([[1, 0], [1, 10], [0, 0], [4, 30]], list("aabb"))
    assert model.var_ == approx(np.array([[0.02, 25], [4, 225]]))


def test_a_data_frame_as_it_comes():
    X = pd.DataFrame(
        {
            "text": ["x", None, "y", "y", "x", "y"],
            "category": pd.Categorical([3, 1, None, 1, 3, 3]),
            "flag": pd.array([True, False, None, True, True, False], dtype="boolean"),
            "loose flag": [True, None, False, True, False, False],
            "whole": pd.array([1, 4, 2, None, 8, 5], dtype="Int64"),
            "real": [0.5, np.nan, 1.5, 2.5, 4.0, 3.0],
        }
    )
    y = list("aaabbb")
    model = MixedNB().fit(X, y)
    kinds = ["categorical"] * 2 + ["bernoulli"] * 2 + ["gaussian"] * 2
    assert list(model.kinds_.values()) == kinds
    parts = {CategoricalNB: X.iloc[:, :2], BernoulliNB: X.iloc[:, 2:4], GaussianNB: X.iloc[:, 4:]}
    scores = sum(Part().fit(x, y).predict_joint_log_proba(x) for Part, x in parts.items())
    assert model.predict_joint_log_proba(X) == approx(scores + 2 * np.log(2))
    drawn, labels = model.sample(50, rng=0)
    assert MixedNB(kinds={"category": "categorical"}).fit(drawn, labels).kinds_ == model.kinds_
    with pytest.raises(TypeError, match="'when'"):
        model.fit(X.assign(when=pd.date_range("2020", periods=6)), y)
    with pytest.raises(TypeError, match="'real'"):
        model.predict(X.assign(real="tall"))


@pytest.mark.parametrize("Model", [BernoulliNB, CategoricalNB, MultinomialNB])
def test_mutual_information_of_counts(Model):
    X, y, _ = examples(MultinomialNB(), 0)
    if Model is MultinomialNB:  # documents of one word
        X = pd.get_dummies(X["u"], dtype=int)
    expected = [mutual_info_score(x > 0 if Model is BernoulliNB else x, y) for _, x in X.items()]
    model = Model(estimate="mle").fit(X, y)
    assert model.mutual_information().to_numpy() == approx(expected)
    assert model.mutual_information(base=2)[X.columns[1]] == approx(expected[1] / np.log(2))


def test_mutual_information_of_a_measurement():
    model = GaussianNB().fit([[-1, 5], [1, 5], [-3, 5], [9, 5], [3, 5]], list("aabbb"))

    def density(x):
        return 0.4 * stats.norm.pdf(x) + 0.6 * stats.norm.pdf(x, 3, 24**0.5)

    entropy = integrate.quad(lambda x: -density(x) * np.log(density(x)), -60, 60, points=[0])[0]
    within = 0.4 * stats.norm.entropy() + 0.6 * stats.norm.entropy(scale=24**0.5)
    assert model.mutual_information().tolist() == approx([entropy - within, 0], abs=1e-7)


@pytest.mark.parametrize("model", EVERY, ids=lambda model: type(model).__name__)
def test_a_model_fitted_to_its_own_draws_is_the_same_model(model):
    X, y, weights = examples(model, 0)
    fitted = clone(model).fit(X, y, weights)
    length = 6 if fitted._counts_words() else None
    drawn = fitted.sample(20_000, length=length, rng=0)
    assert clone(model).fit(*drawn).predict_proba(X) == approx(fitted.predict_proba(X), abs=0.06)
    one, other = (fitted.sample(3, label="b", length=length, rng=1) for _ in range(2))
    assert one[0].equals(other[0]) and one[1].tolist() == ["b"] * 3


@pytest.mark.parametrize("Model", [BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB, PolyaNB])
def test_sparse_stays_sparse(Model):
    X, y = sparse.eye_array(3000, format="csr") * 2, np.arange(3000) % 2
    tracemalloc.start()
    Model().fit(X, y).predict_proba(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3000 * 3000  # a byte a cell


def test_kinds_in_plain_lists():
    model = MixedNB().fit([[True, 1.5], [False, 2]], ["a", "b"])
    assert model.kinds_ == {0: "bernoulli", 1: "gaussian"}


def test_a_column_that_starts_empty_is_not_silently_misread():
    model = MixedNB().fit([[None, 1.0], [None, 2.0]], ["a", "b"])
    with pytest.raises(ValueError, match="Column 0 was empty"):
        model.partial_fit([[3.5, 1.0]], ["a"])


def test_levels_that_are_not_numbered():
    X = pd.DataFrame({"band": pd.interval_range(0, 2)})
    assert CategoricalNB().fit(X, ["a", "b"]).predict(X).tolist() == ["a", "b"]
    with pytest.raises(ValueError, match="min_categories.*'band'"):
        CategoricalNB(min_categories=3).fit(X, ["a", "b"])


@pytest.mark.parametrize(
    "model", [BernoulliNB(alpha=Beta(2, 5)), MultinomialNB(alpha=Dirichlet([1, 2]))], ids=str
)
def test_models_with_beliefs_as_priors_merge(model):
    one, other = (clone(model).fit([[1, 0], [0, 1]], ["a", "b"]) for _ in range(2))
    assert one.merge(other).feature_count_.tolist() == [[2, 0], [0, 2]]
    with pytest.raises(ValueError, match="alpha differs"):
        one.merge(other.with_alpha([1, 3]))
