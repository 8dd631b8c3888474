"""Log probabilities, tails and quantiles against mpmath, out to the stated extremes."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import betainc, betaincc

from lib import Beta, BetaBinomial, Dirichlet, DirichletMultinomial
from lib._numerics import special
from lib._numerics.beta_tails import is_trusted, quantile
from lib.evidence import Binomial, KnownCoin, log_bayes_factor
from tests.maths import exact
from tests.maths.exact import error, extreme_shapes, mp


@pytest.mark.parametrize("categories", [2, 3, 7])
def test_log_probabilities_of_counts(categories):
    rng = np.random.default_rng(categories)
    for case in range(300):
        alpha, n = extreme_shapes(rng, categories), int(10 ** rng.uniform(0, 12))
        # Likely counts are the hard case: huge terms cancel to a small answer.
        counts = rng.multinomial(n, rng.dirichlet(alpha if case % 3 else [0.3] * categories))
        pmf, evidence = exact.log_pmf(alpha, counts), exact.log_evidence(alpha, counts)
        assert error(DirichletMultinomial(n, alpha).logpmf(counts), pmf) < 1e-10
        assert error(Dirichlet(alpha).log_evidence(counts), evidence) < 1e-10
        if categories == 2:
            assert error(BetaBinomial(n, *alpha).logpmf(counts[0]), pmf) < 1e-10
            assert error(Beta(*alpha).log_evidence(*counts), evidence) < 1e-10


@pytest.mark.parametrize("categories", [2, 5])
def test_many_counts_under_a_modest_prior(categories):
    rng = np.random.default_rng(categories)
    for _ in range(150):
        alpha = np.maximum(rng.dirichlet([0.3] * categories) * rng.uniform(1, 600), 1e-10)
        n = int(10 ** rng.uniform(2, 12))
        counts = rng.multinomial(n, rng.dirichlet(alpha))
        found = DirichletMultinomial(n, alpha).logpmf(counts)
        assert error(found, exact.log_pmf(alpha, counts)) < 2e-11


def test_log_rising():
    rng = np.random.default_rng(0)
    for _ in range(300):
        a, n = 10 ** rng.uniform(-10, 15), np.floor(10 ** rng.uniform(-1, 12))
        truth = mp.loggamma(mp.mpf(a) + n) - mp.loggamma(a)
        assert error(special.log_rising(a, n), truth) < 1e-10


@pytest.mark.parametrize(("largest", "tolerance"), [(9, 1e-10), (15, 1e-6)])
def test_log_densities(largest, tolerance):
    rng = np.random.default_rng(largest)
    for case in range(300):
        alpha = extreme_shapes(rng, 3, largest)
        x = np.clip(rng.beta(*alpha[:2]) if case % 3 else rng.random(), 1e-300, 1 - 1e-16)
        truth = exact.log_density(alpha[:2], [mp.mpf(x), 1 - mp.mpf(x)])
        assert error(Beta(*alpha[:2]).logpdf(x), truth) < tolerance
        theta = np.maximum(rng.dirichlet(alpha), 1e-300)
        on_simplex = [t / sum(exact.exact(theta)) for t in exact.exact(theta)]
        truth = exact.log_density(alpha, on_simplex)
        assert error(Dirichlet(alpha).logpdf(theta), truth) < tolerance


def test_the_saddle_point_form_equals_the_plain_one(monkeypatch):
    rng = np.random.default_rng(1)
    alpha, counts = 10 ** rng.uniform(-3, 2, (200, 4)), rng.integers(0, 40, (200, 4)) * 1.0
    counts[:5], theta = 0, rng.dirichlet([1] * 4, 200)
    theta[:3], alpha[:3, 0] = [0, 0.5, 0.25, 0.25], [0.5, 1, 2]

    def answers():
        scores = [special.log_pmf(alpha, counts), special.log_evidence(alpha, counts)]
        scores.append(special.log_multinomial_pmf(theta[-1], counts))
        return [*scores, special.log_density(alpha, theta), special.log_rising(alpha, counts)[:, 0]]

    plain = answers()
    monkeypatch.setattr(special, "PLAIN_LIMIT", 0)
    np.testing.assert_allclose(answers(), plain, rtol=1e-11, atol=1e-11)


def test_binomial_probabilities_and_bayes_factors_at_huge_counts():
    rng = np.random.default_rng(2)
    for _ in range(100):
        n, theta = int(10 ** rng.uniform(0, 12)), rng.choice([rng.random(), 1e-9, 1 - 1e-9])
        k = int(rng.binomial(n, theta))
        known = k * mp.log(theta) + (n - k) * mp.log1p(-theta)
        assert (
            error(Binomial(n, theta).logpmf(k), known + exact.log_coefficient([k, n - k])) < 1e-10
        )
        factor = log_bayes_factor(Beta(2, 3), KnownCoin(theta), k, n - k)
        assert error(factor, exact.log_evidence([2, 3], [k, n - k]) - known) < 1e-9


@pytest.mark.parametrize(("most", "tolerance"), [(6, 1e-9), (12, 1e-7)])
def test_beta_binomial_tails_keep_their_relative_accuracy(most, tolerance):
    rng = np.random.default_rng(most)
    for _ in range(150):
        a, b = extreme_shapes(rng, 2)
        n = int(10 ** rng.uniform(0, most))
        k = int(rng.integers(min(n, 60)))
        term, below = mp.exp(exact.log_pmf([a, b], [0, n])), 0
        for j in range(k + 1):
            below += term
            term *= (n - j) * (mp.mpf(a) + j) / ((j + 1) * (mp.mpf(b) + (n - j - 1)))
        close = {"rel": tolerance, "abs": 1e-280}
        assert BetaBinomial(n, a, b).cdf(k) == pytest.approx(float(below), **close)
        assert BetaBinomial(n, b, a).sf(n - k - 1) == pytest.approx(float(below), **close)
        if 1 - below > 1e-30:
            assert BetaBinomial(n, a, b).sf(k) == pytest.approx(float(1 - below), **close)


def test_beta_binomial_tails_in_the_middle_of_a_trillion_trials():
    n, k = 10**12, 3 * 10**11
    assert BetaBinomial(n, 1, 1).cdf(k) == pytest.approx((k + 1) / (n + 1), rel=1e-9)
    assert BetaBinomial(n, 1e12, 1e12).cdf(n // 2 - 1) == pytest.approx(
        (1 - float(mp.exp(exact.log_pmf([1e12, 1e12], [n // 2, n // 2])))) / 2, rel=1e-9
    )


@pytest.mark.parametrize(("a", "b"), [(2e8, 2e8), (2e8, 7e11), (1e14, 1e14), (9e14, 3e9)])
def test_beta_tails_for_huge_shapes(a, b):
    belief = Beta(a, b)
    scale = -exact.log_beta(exact.exact([a, b]))

    def density(t):
        return mp.exp((a - 1) * mp.log(t) + (b - 1) * mp.log1p(-t) + scale)

    for z in (-20, -1, 1e-4, 0.01):
        x = belief.mean() + z * belief.std()
        cuts = [mp.mpf(x) - belief.std() * s for s in (12, 6, 3, 1, 0.3, 0)]
        ratio = mp.quad(lambda t, x=x: density(t) / density(mp.mpf(x)), cuts, maxdegree=3)
        truth = float(ratio * density(mp.mpf(x)))
        assert belief.cdf(x) == pytest.approx(truth, rel=1e-9 if a < 1e9 else 1e-6, abs=0)
        assert belief.sf(x) == pytest.approx(1 - truth, rel=1e-6)


def test_quantiles_invert_the_tails():
    rng = np.random.default_rng(3)
    a, b = np.transpose([extreme_shapes(rng, 2) for _ in range(300)])
    a[:30], b[:30] = 1000, np.round(10 ** rng.uniform(3, 14, 30))
    belief, q = Beta(a, b), rng.choice([1e-12, 0.025, 0.5, 0.9], 300)
    x = belief.ppf(q)
    assert np.all(belief.cdf(x * (1 - 1e-12) - 1e-300) <= q * (1 + 1e-8))
    assert np.all(belief.cdf(x * (1 + 1e-12) + 1e-300) >= q * (1 - 1e-8))


def test_a_rare_rate_has_the_interval_of_its_gamma_limit():
    limit = np.array(stats.gamma(1000).interval(0.95)) / 1e10
    np.testing.assert_allclose(Beta(1000, 1e10).interval(0.95), limit, rtol=1e-6)


@pytest.mark.parametrize("digits", [1, 2, 4, 15])  # round shapes meet SciPy's own thresholds
def test_quantiles_that_go_unchecked_have_the_right_mass(digits):
    rng = np.random.default_rng(digits)
    drawn = 10 ** np.where(rng.random((2, 40_000)) < 0.3, rng.uniform(0, 3, (2, 40_000)), 3)
    drawn[drawn == 1000] = rng.uniform(900, 50_000, np.count_nonzero(drawn == 1000))
    a, b = np.vectorize(lambda shape: float(f"{shape:.{digits}g}"))(drawn)
    mass = np.minimum(10 ** rng.uniform(-12, 3, len(a)), rng.uniform(0, 0.999, len(a)))
    unchecked = is_trusted(a, b, mass) & (a + b > 4096)
    assert unchecked.sum() > 10_000
    a, b, mass = a[unchecked], b[unchecked], mass[unchecked]
    for upper, tail in ((False, betainc), (True, betaincc)):
        x = quantile(a, b, mass, upper)
        rounding = abs(tail(a, b, x * (1 - 1e-15)) - tail(a, b, x))
        assert (abs(tail(a, b, x) - mass) <= 1e-9 * mass + rounding).all()
