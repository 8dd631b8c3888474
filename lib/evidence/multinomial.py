"""The binomial and multinomial distributions: counts from a coin or die of known chances."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlog1py, xlogy

from lib import checks
from lib._arrays import Array, Integers, Numbers, float_if_scalar
from lib._counts import FaceCounts, HeadCount
from lib._labels import same_labels
from lib._numerics import special
from lib._numerics.beta_tails import tail
from lib._parametric import Seed, Size


class Binomial(HeadCount):
    r"""The number of heads in :math:`n` tosses of a known coin: the plug-in prediction.

    .. math:: p(k) = \binom{n}{k} \theta^k (1 - \theta)^{n - k}

    Examples
    --------
    >>> Binomial(2, 0.5).pmf([0, 1, 2]).round(4)
    array([0.25, 0.5 , 0.25])
    """

    __slots__ = _parameters = ("n", "theta")
    theta: Numbers

    def __init__(self, n: ArrayLike, theta: ArrayLike) -> None:
        labels = same_labels(n=n, theta=theta)
        n, theta = checks.trials("n", n), checks.probability("theta", theta)
        self._set_together(n=n, theta=theta)._labelled(labels)

    def mean(self) -> Numbers:
        r"""Return :math:`n\theta`.

        >>> Binomial(4, 0.5).mean()
        2.0
        """
        return self.n * self.theta

    def var(self) -> Numbers:
        r"""Return :math:`n\theta(1 - \theta)`.

        >>> Binomial(4, 0.5).var()
        1.0
        """
        return self.mean() * (1 - self.theta)

    def _log_pmf(self, heads: Array, tails: Array) -> Array:
        theta, counts = self.theta, special.pair(heads, tails)
        if special.is_few(self.n):
            # eq-binomial: xlogy(n, θ) is n log θ, and xlog1py(n, -θ) is n log(1 - θ)
            return special.log_coefficient(counts) + xlogy(heads, theta) + xlog1py(tails, -theta)
        return special.log_multinomial_pmf(special.pair(theta, 1 - theta), counts)

    def cdf(self, k: ArrayLike) -> Numbers:
        r"""Return the chance of at most ``k`` heads, :math:`1 - I_\theta(k + 1, n - k)`.

        >>> round(Binomial(4, 0.5).cdf(1), 4)
        0.3125
        """
        return self._tail(self._points("k", k), at_most=True)

    def sf(self, k: ArrayLike) -> Numbers:
        r"""Return the chance of more than ``k`` heads, :math:`I_\theta(k + 1, n - k)`.

        >>> round(Binomial(4, 0.5).sf(1), 4)
        0.6875
        """
        return self._tail(self._points("k", k), at_most=False)

    def rvs(self, size: Size = None, rng: Seed = None) -> Integers:
        """Draw numbers of heads. ``rng`` is a seed or a NumPy ``Generator``.

        >>> Binomial(4, 0.5).rvs(3, rng=0).shape
        (3,)
        """
        shape = self._draw_shape(size) or None
        return np.random.default_rng(rng).binomial(self.n, self.theta, shape)

    def _tail(self, k: Numbers, at_most: bool) -> Numbers:
        heads = np.clip(np.floor(k), 0, self.n)
        # The incomplete beta function is slow, so one coin works out each different count once.
        heads, which = (heads, ...) if self.shape else np.unique(heads, return_inverse=True)
        inside = tail(heads + 1, np.maximum(self.n - heads, 1), self.theta, upper=at_most)
        inside = np.asarray(inside)[which]
        return float_if_scalar(np.where(k < 0, not at_most, np.where(k >= self.n, at_most, inside)))


class Multinomial(FaceCounts):
    r"""The count of each face in :math:`n` rolls of a known die.

    .. math:: p(N_1, \ldots, N_K) = \frac{n!}{\prod_k N_k!} \prod_k \theta_k^{N_k}

    Examples
    --------
    >>> round(Multinomial(2, [0.5, 0.25, 0.25]).pmf([1, 1, 0]), 4)
    0.25
    """

    __slots__ = _parameters = ("n", "theta")
    theta: Array

    def __init__(self, n: ArrayLike, theta: ArrayLike) -> None:
        self._set_parameters(n, theta, lambda given: checks.sums_to_one("theta", given))

    def mean(self) -> Array:
        r"""Return :math:`n\theta_k` for each category.

        >>> Multinomial(4, [0.25, 0.75]).mean()
        array([1., 3.])
        """
        return np.expand_dims(self.n, -1) * self.theta

    def var(self) -> Array:
        r"""Return :math:`n\theta_k(1 - \theta_k)` for each category.

        >>> Multinomial(4, [0.25, 0.75]).var()
        array([0.75, 0.75])
        """
        return self.mean() * special.sum_of_others(self.theta)

    def rvs(self, size: Size = None, rng: Seed = None) -> Integers:
        """Draw counts. ``rng`` is a seed or a NumPy ``Generator``.

        >>> Multinomial(4, [0.25, 0.75]).rvs(3, rng=0).shape
        (3, 2)
        """
        return np.random.default_rng(rng).multinomial(self.n, self.theta, self._draw_shape(size))

    def _log_pmf(self, counts: Array) -> Array:
        if special.is_few(counts.sum(axis=-1)):
            # eq-multinomial: xlogy(n, θ) is n log θ
            return special.log_coefficient(counts) + xlogy(counts, self.theta).sum(axis=-1)
        return special.log_multinomial_pmf(self.theta, counts)
