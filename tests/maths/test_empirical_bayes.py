"""Fitting priors: the optimum is global, and a boundary is named."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, sparse, stats
from scipy.special import digamma, expit, polygamma

from lib.empirical_bayes import fit_beta, fit_dirichlet
from lib.empirical_bayes._objective import digamma_differences
from tests.maths import exact


def best_on_a_grid(k, n):
    """The highest beta-binomial log likelihood that a brute-force search finds."""
    mean = expit(np.linspace(-7, 7, 141))[:, None, None]
    strength = np.geomspace(1e-3, 1e6, 100)[:, None]
    return stats.betabinom.logpmf(k, n, mean * strength, (1 - mean) * strength).sum(axis=-1).max()


def table(seed, rows=60, categories=5, length=40, strength=6):
    rng = np.random.default_rng(seed)
    theta = rng.dirichlet(strength * rng.dirichlet([3] * categories), rows)
    return rng.multinomial(rng.integers(1, length, rows), theta)


def assert_stationary(fit, counts, tolerance=1e-6):
    alpha, n = fit.prior.alpha, counts.sum(axis=1)
    gain = (digamma(alpha + counts) - digamma(alpha)).sum(axis=0)
    assert_allclose(gain, (digamma(alpha.sum() + n) - digamma(alpha.sum())).sum(), rtol=tolerance)


@pytest.mark.parametrize("seed", range(25))
def test_no_point_of_a_grid_beats_the_fit(seed):
    rng = np.random.default_rng(seed)
    n = np.ceil(10 ** rng.uniform(0.1, 3.5, rng.integers(2, 8))).astype(int)
    k = rng.binomial(n, np.where(n > 30, rng.beta(300, 300, len(n)), rng.beta(0.3, 0.3, len(n))))
    fit = fit_beta(k, n)
    assert fit.log_likelihood >= best_on_a_grid(k, n) - 1e-7
    if not fit.at_boundary:
        truth = stats.betabinom.logpmf(k, n, fit.prior.a, fit.prior.b).sum()
        assert fit.log_likelihood == pytest.approx(truth)


@pytest.mark.parametrize(("pure_groups", "finite"), [(1, False), (6, True)])
def test_the_higher_of_two_peaks_wins(pure_groups, finite):
    # The large groups agree closely, which makes one peak. The small ones pull towards another.
    k = np.array([500, 500, 500] + [0, 5] * pure_groups)
    n = np.array([1000] * 3 + [5, 5] * pure_groups)
    fit = fit_beta(k, n)
    assert (fit.concentration < 10) == finite
    assert fit.log_likelihood >= best_on_a_grid(k, n) - 1e-7


@pytest.mark.parametrize("length", [10, 1000, 10**6, 10**12])
@pytest.mark.parametrize("rows", [30, 3000])
def test_the_gradient_vanishes_and_the_likelihood_is_exact(length, rows):
    counts = table(length, rows=rows, categories=3, length=length)
    fit = fit_dirichlet(counts)
    assert_stationary(fit, counts)
    if rows < 100:
        truth = sum(exact.log_pmf(fit.prior.alpha, row) for row in counts)
        assert exact.error(fit.log_likelihood, truth) < 1e-10


def test_a_far_peak_on_a_flat_ridge_is_found():
    # With two trials a group and mean 1/2, P(one success) = s / (2 (s + 1)) gives s exactly.
    for s in (10, 1000, 20_000):
        fit = fit_beta([0, 1, 2], 2, weights=[s + 2, 2 * s, s + 2])
        assert fit.concentration == pytest.approx(s, rel=1e-5)
    assert fit_beta([0, 1, 2], 2, weights=[1, 2, 1]).concentration == np.inf


def test_the_fit_agrees_with_a_general_optimiser():
    counts = table(1)

    def loss(log_alpha):
        return -stats.dirichlet_multinomial.logpmf(counts, np.exp(log_alpha), counts.sum(1)).sum()

    found, fit = optimize.minimize(loss, np.zeros(5)), fit_dirichlet(counts)
    assert_allclose(fit.prior.alpha, np.exp(found.x), rtol=1e-4)
    assert fit.log_likelihood == pytest.approx(-found.fun)
    assert_allclose(fit.shrunk(counts), fit.prior.update(counts).mean())


@pytest.mark.parametrize("scale", [1, 0.37, 1e6])
def test_layout_order_weights_and_empty_parts_do_not_matter(scale):
    counts, rng = table(2, length=200) * scale, np.random.default_rng(0)
    repeats = rng.integers(0, 4, len(counts))
    plain = fit_dirichlet(rng.permutation(np.repeat(counts, repeats, axis=0)))
    assert_stationary(plain, np.repeat(counts, repeats, axis=0))
    padded = np.pad(counts[:, ::-1], [(0, 2), (0, 1)])
    for layout in (np.asarray, sparse.csr_matrix, sparse.coo_array):
        fit = fit_dirichlet(layout(padded), weights=[*repeats, 1, 1])
        assert_allclose(fit.mean, [*plain.mean[::-1], 0], rtol=1e-6)
        assert fit.concentration == pytest.approx(plain.concentration, rel=1e-6)
        assert fit.log_likelihood == pytest.approx(plain.log_likelihood, rel=1e-9)
    with pytest.raises(ValueError, match="category 5 never occurs"):
        _ = fit.prior


def test_thousands_of_categories():
    counts = table(3, rows=150, categories=3000, length=400, strength=200)
    counts = counts[:, counts.any(axis=0)]
    assert_stationary(fit_dirichlet(sparse.csr_array(counts)), counts)


def test_unmixed_groups_give_concentration_zero():
    fit = fit_beta([0, 7, 0, 1], [3, 7, 20, 1])
    assert (fit.concentration, fit.mean, fit.at_boundary) == (0, 0.5, True)
    assert fit.log_likelihood == pytest.approx(4 * np.log(0.5))
    assert fit.shrunk([0, 7, 0], [3, 7, 0]).tolist() == [0, 1, 0.5]
    with pytest.raises(ValueError, match="no proper prior"):
        _ = fit.prior


@pytest.mark.parametrize(("successes", "mean"), [([0, 0], 0), ([4, 9], 1)])
def test_one_outcome_throughout_gives_a_point_prior(successes, mean):
    fit = fit_beta(successes, [4, 9])
    assert (fit.mean, fit.concentration, fit.log_likelihood) == (mean, np.inf, 0)
    assert fit.shrunk(2, 4) == mean


def test_digamma_differences_equal_the_plain_form():
    a, v = 10 ** np.random.default_rng(0).uniform(-2, 3, (2, 200))
    first, second = digamma_differences(a, v)
    assert_allclose(first, digamma(a + v) - digamma(a), rtol=1e-8)
    assert_allclose(second, polygamma(1, a) - polygamma(1, a + v), rtol=1e-4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_beta([3, 11], 10), r"successes\[1\] is 11"),
        (lambda: fit_beta([0.3, 0.4], 10), "whole number"),
        (lambda: fit_beta([], []), "nothing to fit"),
        (lambda: fit_beta([[1], [2]], [5, 6]), "flat lists"),
        (lambda: fit_beta([1, 2], 5, weights=[1]), "each of the 2 groups"),
        (lambda: fit_dirichlet([1, 2, 3]), "a row for each group"),
        (lambda: fit_dirichlet(sparse.csr_array([[1, -2]])), "not negative"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("length", [40, 10**6])
def test_a_weighted_table_fits_like_its_repeated_rows(form, length):
    counts = table(3, rows=300, length=length)
    repeats = np.random.default_rng(3).integers(1, 4, len(counts))
    fit, rows = fit_dirichlet(form(counts), repeats), counts.repeat(repeats, axis=0)
    assert_stationary(fit, rows)
    truth = stats.dirichlet_multinomial.logpmf(rows, fit.prior.alpha, rows.sum(axis=1)).sum()
    assert fit.log_likelihood == pytest.approx(truth, rel=1e-9)


def test_the_callers_counts_are_left_alone():
    counts = sparse.csr_array(table(4, length=10**5).astype(float))
    counts.data[0], weights = 0, np.ones(60)
    before = counts.data.copy()
    fit_dirichlet(counts, weights)
    assert np.array_equal(counts.data, before)
    assert (weights == 1).all()


def test_the_likelihood_keeps_its_digits_when_counts_and_concentration_are_both_huge():
    counts = table(5, rows=20, categories=2, length=10**11, strength=10**9)
    fit = fit_dirichlet(counts)
    truth = sum(exact.log_pmf(fit.prior.alpha, row) for row in counts)
    assert exact.error(fit.log_likelihood, truth) < 1e-10


def test_weights_count_towards_the_common_rate():
    fit = fit_beta([4, 6], 10, weights=[3, 1])
    assert (fit.concentration, fit.mean) == (np.inf, pytest.approx(18 / 40))


@pytest.mark.parametrize("form", [list, np.float32, sparse.csr_array])
@pytest.mark.parametrize(
    "rows",
    [
        [[0.9, 0.05, 0.05], [0.05, 0.9, 0.05], [0.05, 0.05, 0.9]],
        [[0.34, 0.34, 0.33], [0.1, 0.2, 0.69], [1, 0, 0], [0, 0, 0]],  # rounded, pure and empty
    ],
)
def test_proportions_are_not_read_as_counts(rows, form):
    with pytest.raises(ValueError, match="look like proportions"):
        fit_dirichlet(form(rows))
