"""Labelled data are matched by name or refused, and never paired by position."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pandas import Series
from pytest import approx
from scipy import sparse
from sklearn.base import clone

from lib import Beta, BetaBinomial, Dirichlet, DirichletMultinomial
from lib.decisions import prob_greater, simulate_bandit
from lib.empirical_bayes import fit_dirichlet
from lib.evidence import Binomial, KnownCoin, KnownDie, Mixture, Multinomial, log_bayes_factor
from lib.naive_bayes import BernoulliNB, CategoricalNB, MultinomialNB

XY, YX = Series({"x": 1, "y": 9}), Series({"y": 4, "x": 2})
DIE = Dirichlet(Series({"a": 1, "b": 9, "c": 2}))
WORDS = pd.DataFrame({"u": [2, 0, 1, 0], "v": [0, 3, 1, 1]}, index=list("pqrs"))


def test_value_counts_are_matched_by_name_and_an_absent_category_counts_zero():
    counts = Series(list("ccca")).value_counts()
    assert DIE.update(counts).alpha.tolist() == [2, 9, 5]
    assert DIE.log_evidence(counts) == approx(np.log(2 * 3 * 4 * 1 / (12 * 13 * 14 * 15)))
    assert DIE.predictive(4).pmf(counts) == approx(4 * 24 / (12 * 13 * 14 * 15))
    assert DIE.update([1, 0, 0]).update(counts).alpha.tolist() == [3, 9, 5]


@pytest.mark.parametrize(
    ("known", "given"),
    [([False, True], [1, 0]), ([0, 1], [True, False]), ([1.0, np.nan], [np.nan, 1.0])],
)
def test_equal_labels_match_whatever_their_type(known, given):
    assert Dirichlet(Series([1, 2], known)).update(Series([5, 0], given)).alpha.tolist() == [1, 7]


def test_the_first_labelled_counts_name_the_categories():
    prior = Dirichlet([1, 1])
    die = prior.update(Series(list("bba")).value_counts()).update(Series({"a": 5}))
    assert dict(zip(die.labels, die.alpha, strict=True)) == {"a": 7, "b": 3}
    assert prior.labels is None


def test_an_uneven_prior_without_labels_refuses_counts_in_order_of_frequency():
    counts = Series(list("bba")).value_counts()
    for belief in (Dirichlet([1, 9]), KnownDie([0.1, 0.9]), Beta([1, 9], 1)):
        with pytest.raises(ValueError, match="order of frequency"):
            belief.update(counts)
    assert Dirichlet([1, 9]).update(counts.sort_index()).alpha.tolist() == [2, 11]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: DIE.update(Series({"a": 1, "z": 1})), "unknown label 'z'"),
        (lambda: DIE.update(Series([1, 1, 1], list("aab"))), "occurs twice"),
        (lambda: DIE.pdf(Series({"a": 0.5, "b": 0.5})), "lacks the label 'c'"),
        (lambda: Beta(XY, 1).update(Series({"z": 1})), "unknown label 'z'"),
    ],
)
def test_labels_that_cannot_be_matched_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: Beta.from_mean_std(XY / 10, YX / 100),
        lambda: Beta.from_mean_interval(XY / 20, YX / 1000, 0.9),
        lambda: BetaBinomial(XY, YX, 1),
        lambda: Binomial(XY, YX / 10),
        lambda: DirichletMultinomial(XY, pd.DataFrame({"a": YX, "b": YX})),
        lambda: Multinomial(XY, pd.DataFrame({"a": YX / 10, "b": 1 - YX / 10})),
        lambda: Beta(pd.DataFrame([XY]), pd.DataFrame([YX])),
        lambda: Mixture(Series({"x": Beta(1, 9), "y": Beta(9, 1)}), YX / 6),
        lambda: Mixture([Dirichlet(XY), Dirichlet(YX)]),
        lambda: prob_greater(Beta(XY, 1), Beta(YX, 1)),
        lambda: log_bayes_factor(Dirichlet(XY), Dirichlet(YX), [1, 0]),
        lambda: simulate_bandit(XY / 10, 1, prior=Beta(YX, 1)),
    ],
)
def test_parameters_whose_labels_disagree_are_refused(call):
    with pytest.raises(ValueError, match="differently"):
        call()


@pytest.mark.parametrize(
    "answer",
    [
        lambda data: Beta(XY, 1).update(heads=data, tails=XY).a,
        lambda data: Beta(1, 1).update(XY).log_evidence(tails=data),
        lambda data: Beta.from_mean_std(XY / 10, 0.01).cdf(data / 20),
        lambda data: Beta(XY, 1).ppf(data / 10),
        lambda data: Beta(XY, 1).predictive(data).mean(),
        lambda data: Beta(XY, 1).predictive(5).pmf(data),
        lambda data: Beta(Series({"w": 3, "x": 1, "y": 9}), 1)[1:].update(data).a,
        lambda data: KnownCoin(XY / 10).log_evidence(data),
        lambda data: KnownDie([0.1, 0.9]).update(XY).predictive(6).pmf(data),
        lambda data: Dirichlet(XY).pdf(data / 6),
        lambda data: Dirichlet(pd.DataFrame([XY, XY]))[0].update(data).alpha,
        lambda data: Dirichlet(pd.DataFrame({"a": XY, "b": 1})).predictive(data).mean(),
        lambda data: Dirichlet(pd.DataFrame({"a": XY, "b": 1})).marginal(0).update(data).a,
        lambda data: pickle.loads(pickle.dumps(Dirichlet(XY))).update(data).alpha,
        lambda data: Mixture([KnownDie([0.1, 0.9]), Dirichlet(XY)]).update(data).mean(),
        lambda data: Mixture([KnownCoin(), Beta(1, 1)]).update(XY).update(data).weights,
        lambda data: Mixture([KnownCoin(), Beta(XY, 1)]).predictive(5).pmf(data),
        lambda data: log_bayes_factor(Dirichlet(XY), KnownDie([0.1, 0.9]), data),
        lambda data: log_bayes_factor(Beta(XY, 1), KnownCoin(), heads=data),
    ],
)
def test_the_order_of_labelled_data_makes_no_difference(answer):
    assert answer(YX) == approx(answer(np.array([2, 4])))


def test_beliefs_about_different_things_are_not_equal():
    assert Dirichlet(XY) != Dirichlet(Series({"y": 1, "x": 9}))
    assert Dirichlet(XY) == Dirichlet([1, 9])


def test_a_fit_remembers_its_columns():
    fit = fit_dirichlet(pd.DataFrame({"a": [9, 1, 8, 5], "b": [1, 4, 0, 5]}))
    for counts in (pd.DataFrame({"b": [0], "a": [10]}), Series({"a": 10})):
        assert fit.shrunk(counts).ravel() == approx(fit.shrunk([10, 0]))
        assert fit.prior.update(counts).mean().ravel() == approx(fit.shrunk([10, 0]))


@pytest.mark.parametrize(
    ("Model", "prior"), [(BernoulliNB, lambda a: Beta(a, 1)), (MultinomialNB, Dirichlet)]
)
def test_a_labelled_prior_is_matched_to_the_columns(Model, prior):
    named = clone(Model(alpha=prior(Series({"v": 9, "u": 1})))).fit(WORDS, list("abab"))
    listed = Model(alpha=prior([1, 9])).fit(WORDS, list("abab"))
    assert named.feature_log_prob_ == approx(listed.feature_log_prob_)
    assert named.posterior(label="a").labels.tolist() == ["u", "v"]


def test_a_classifier_s_posteriors_know_their_levels_and_classes():
    model = CategoricalNB(class_alpha=1).fit([["sun"], ["sun"], ["rain"]], list("aab"))
    assert model.posterior(0, "a").update(Series({"sun": 4})).alpha.tolist() == [1, 7]
    assert model.class_posterior().update(Series({"b": 4})).alpha.tolist() == [3, 6]


def test_rows_are_paired_by_position_as_in_scikit_learn():
    y = Series(list("abab"), index=WORDS.index)[::-1]
    assert MultinomialNB().fit(WORDS, y).feature_count_.tolist() == [[0, 4], [3, 1]]


def test_repeated_sparse_entries_do_not_overflow():
    X = sparse.coo_array((np.uint8([128, 128, 1]), ([0, 0, 1], [0, 0, 1])))
    assert MultinomialNB().fit(X, [0, 1]).feature_count_[0, 0] == 256
    assert BernoulliNB().fit(X, [0, 1]).feature_count_[0, 0] == 1
    assert Dirichlet([1, 1]).update(X).alpha.tolist() == [[257, 1], [1, 2]]
    assert X.data.tolist() == [128, 128, 1]


def test_a_belief_takes_sparse_counts_up_to_a_limit():
    assert Dirichlet([1, 1]).update(sparse.csr_array([[1, 2]])).alpha.tolist() == [[2, 3]]
    with pytest.raises(ValueError, match="fewer rows"):
        Dirichlet([1, 1]).update(sparse.coo_array((10**9, 2)))


def test_huge_integer_labels_stay_apart():
    model = MultinomialNB().fit(WORDS, [2**63 + 1, 2**63, 2**63 + 1, -1])
    assert model.classes_.tolist() == [-1, 2**63, 2**63 + 1]


def test_times_can_name_classes():
    old, new = pd.Timestamp("2020"), pd.Timestamp("2021")
    y = np.array([old, new, old, new], dtype="datetime64[ns]")
    model = MultinomialNB(class_prior={new: 0.9, old: 0.1}).fit(WORDS, y)
    assert model.class_prior_ == approx([0.1, 0.9])
    assert model.posterior(label=new).alpha.tolist() == [1, 5]
    first, second = (MultinomialNB().fit(WORDS[i : i + 1], y[i : i + 1]) for i in (0, 1))
    assert list(first.merge(second).classes_) == [old, new]


def test_a_quantile_of_very_many_tosses_keeps_eleven_digits():
    assert BetaBinomial(10**15, 1, 1).ppf(0.5) == approx(5e14, rel=2e-11)


def test_proportions_in_order_of_frequency_are_refused_like_counts():
    with pytest.raises(ValueError, match="order of frequency"):
        Dirichlet([1, 9]).update(Series(list("bba")).value_counts(normalize=True))


@pytest.mark.parametrize(
    "index",
    [
        np.s_[0, :],
        np.s_[:, 1],
        np.s_[:, ::-1],
        np.s_[..., [2, 0, 1]],
        np.s_[::-1, ...],
        np.s_[1, [True, False, True]],
        np.s_[[1, 0], 2],
        np.s_[None],
        np.s_[None, 1, ..., ::-1],
    ],
)
def test_labels_follow_their_entries_through_any_index(index):
    a = pd.DataFrame([[1, 2, 3], [10, 20, 30]], ["p", "q"], ["x", "y", "z"])
    for belief in (Beta(a, 1), Mixture([Beta(a, 1)])):
        picked = belief[index]
        tails = Series(range(len(picked.labels)), picked.labels)
        expected = a.to_numpy()[index] / (a.to_numpy()[index] + 1 + tails.to_numpy())
        assert picked.update(tails=tails[::-1]).mean() == approx(expected)
    names = a.columns if set(picked.labels) <= set(a.columns) else a.index.to_numpy()[:, None]
    assert (np.broadcast_to(names, a.shape)[index] == picked.labels.to_numpy()).all()


def test_indices_that_pair_rows_with_columns_leave_no_labels():
    assert Beta(pd.DataFrame([XY, XY]), 1)[[0, 1], [1, 0]].labels is None


def test_a_list_of_series_is_a_table_with_named_columns():
    model = MultinomialNB().fit(pd.DataFrame({"x": [5, 0], "y": [0, 5]}), ["X", "Y"])
    assert model.predict([YX]).tolist() == ["Y"]
    assert Dirichlet(XY).update([YX, YX]).alpha.tolist() == [[3, 13], [3, 13]]
    for call in (model.predict, Dirichlet(XY).update, Dirichlet([1, 1]).update, fit_dirichlet):
        with pytest.raises(ValueError, match="labelled differently"):
            call([XY, YX])
