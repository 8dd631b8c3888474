"""Large arrays must give what the same points give a few at a time."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import beta

from lib import Beta, BetaBinomial, Dirichlet, DirichletMultinomial
from lib.empirical_bayes import fit_beta
from lib.evidence import Binomial, KnownCoin, KnownDie, Mixture, Multinomial, log_bayes_factor

MANY = 16_000


def assert_same_in_pieces(method, points):
    pieces = [method(piece) for piece in np.array_split(points, points.size // 900 + 1)]
    assert_allclose(method(points), np.concatenate(pieces), rtol=1e-10, atol=1e-10)


@pytest.mark.parametrize("odd_one", [0, 45, -1, 2.5, np.inf, 1e18])
@pytest.mark.parametrize("shape", [(4000,), (2000, 2)])
def test_numbers_of_heads(odd_one, shape):
    k = np.random.default_rng(0).integers(41, size=shape).astype(float)
    k[7] = odd_one
    coin = Binomial(40, 0.3)
    methods = [BetaBinomial(40, 2, 1e9).logpmf, coin.logpmf, coin.cdf, coin.sf]
    if len(shape) == 2:
        methods += [BetaBinomial([40, 30], 2, [1, 5]).logpmf, Binomial(40, [0.1, 1]).cdf]
    for method in methods:
        assert_same_in_pieces(method, k)


@pytest.mark.parametrize("n", [40, [40, 30], 10**6])
@pytest.mark.parametrize("odd_one", [0, 45, -1, 2**63 - 1])
def test_integer_counts_give_what_floats_do_and_are_left_as_they_were(n, odd_one):
    k = np.random.default_rng(3).integers(41, size=(MANY, 2))
    k[7] = odd_one
    floats, coin = k.astype(float), Binomial(n, 0.3 if n != 10**6 else 2e-5)
    for method in (BetaBinomial(n, 2, 5).pmf, coin.pmf, coin.cdf, coin.sf):
        assert_allclose(method(k), method(floats), rtol=1e-14)
    assert_same_in_pieces(coin.pmf, k)
    assert (k == floats).all()


def test_a_negative_count_among_many_is_named():
    heads = np.ones(2 * MANY, dtype=np.int64)
    heads[20_000] = -3
    with pytest.raises(ValueError, match=r"heads\[20000\] is -3"):
        Beta(1, 1).update(heads)


def test_a_posterior_keeps_no_hold_on_the_counts():
    heads = np.ones(2 * MANY, dtype=np.int64)
    posterior = Beta(1, 1).update(heads)
    heads[:] = 5
    assert (posterior.a == 2).all() and not posterior.a.flags.writeable


@pytest.mark.parametrize("shape", [(40_000,), (200, 100), (1, 20_000), (2, 17_000)])
def test_many_mixtures_agree_with_the_formula(shape):
    heads, tails = np.random.default_rng(4).integers(30, size=(2, *shape))
    coins = [KnownCoin(0.5), Beta(2, 5), KnownCoin(1)]
    evidence = 0.5 ** (heads + tails), beta(2 + heads, 5 + tails) / beta(2, 5)
    share = 3 * evidence[1] / (evidence[0] + 3 * evidence[1])
    expected = (1 - share) / 2 + share * (2 + heads) / (7 + heads + tails)
    assert_allclose(Mixture(coins, [0.25, 0.75, 0]).update(heads, tails).mean(), expected)
    factor = log_bayes_factor(*coins[:2], heads, tails)
    assert_allclose(np.exp(factor), evidence[0] / evidence[1])
    dice = Mixture([KnownDie([0.5, 0.5]), Dirichlet([2, 5])], [0.25, 0.75])
    assert_allclose(dice.update(np.stack([heads, tails], axis=-1)).mean()[..., 0], expected)


@pytest.mark.parametrize("strength", [1e-3, 5, 1e9])
@pytest.mark.parametrize(("categories", "n"), [(2, 30), (5, 30), (5, 10**7), (20, 2000)])
def test_dice(strength, categories, n):
    rng = np.random.default_rng(1)
    alpha = strength * rng.uniform(1, 2, categories)
    theta = rng.dirichlet(np.ones(categories), 20_000 // categories)
    theta[-1] = np.eye(categories)[0]
    counts = rng.multinomial(n, theta)
    assert_same_in_pieces(Dirichlet(alpha).logpdf, theta)
    assert_same_in_pieces(Dirichlet(alpha).log_evidence, counts)
    assert_same_in_pieces(Dirichlet(alpha).log_evidence, counts * 0.37)
    assert_same_in_pieces(DirichletMultinomial(n, alpha).logpmf, counts)
    assert_same_in_pieces(Multinomial(n, theta[0]).logpmf, np.asfortranarray(counts))


def test_parameters_and_points_broadcast_across_blocks():
    a, x = np.geomspace(0.1, 1e6, 150), np.linspace(0, 1, 120)
    plain = np.array([Beta(each, 3).logpdf(x) for each in a])
    assert plain.size > MANY
    assert_allclose(Beta(a[:, None], 3).logpdf(x), plain, rtol=1e-10, atol=1e-10)
    assert_allclose(Beta(a, 3).logpdf(x[:, None]), plain.T, rtol=1e-10, atol=1e-10)


def test_many_coins():
    rng = np.random.default_rng(2)
    heads, q = rng.integers(50, size=2 * MANY + 5), rng.random(MANY + 5)
    assert_same_in_pieces(lambda k: Beta(2, 3).log_evidence(k, 50 - k), heads)
    assert_same_in_pieces(Beta(1000, 5000).ppf, q)
    assert_same_in_pieces(Beta(0.5, 3).logpdf, 1.2 * q - 0.1)


@pytest.mark.parametrize("seed", range(20))
def test_a_fit_never_loses_to_the_infinite_end(seed):
    # Small groups that disagree make a peak. Large ones that agree make a rise beyond its valley.
    rng = np.random.default_rng(seed)
    n = np.repeat([6, 10 ** rng.integers(2, 7)], rng.integers(2, 30, 2))
    k = rng.binomial(n, np.where(n == 6, rng.beta(0.3, 0.3, len(n)), 0.5))
    assert fit_beta(k, n).log_likelihood >= Binomial(n, k.sum() / n.sum()).logpmf(k).sum() - 1e-7
