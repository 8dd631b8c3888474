"""Coins and dice whose chances are known: point hypotheses, such as a fair die."""

from copy import copy

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlog1py, xlogy

from lib import checks
from lib._arrays import Array, Numbers, float_if_scalar
from lib._labels import axes_of
from lib._numerics import special
from lib._parametric import Parametric, Seed, Size
from lib.evidence.multinomial import Binomial, Multinomial

IMPOSSIBLE = "these counts have probability zero under {}, so there is no posterior"


class KnownCoin(Parametric):
    r"""The belief that the chance of heads is exactly :math:`\theta`, which no data can shift.

    .. math:: p(\mathcal{D}) = \theta^{N_1} (1 - \theta)^{N_0}

    Examples
    --------
    >>> round(KnownCoin(0.5).log_evidence(heads=1, tails=1), 4)
    -1.3863
    >>> round(KnownCoin(0.5).predictive(10).pmf(3) * 128, 4)
    15.0
    """

    __slots__ = _parameters = ("theta",)
    theta: Numbers

    def __init__(self, theta: ArrayLike = 0.5) -> None:
        chance = checks.probability("theta", theta)
        self._set("theta", chance, np.shape(chance))
        self._labelled(axes_of(theta))

    def update(self, heads: ArrayLike = 0, tails: ArrayLike = 0) -> "KnownCoin":
        """Return the same belief, unless it rules the data out.

        >>> KnownCoin(0.25).update(heads=9)
        KnownCoin(theta=0.25)
        """
        if np.any(self.log_evidence(heads, tails) == -np.inf):
            raise ValueError(IMPOSSIBLE.format(self))
        labels = self._labels_after(heads, tails)
        return self if labels is self._labels else copy(self)._labelled(labels)

    def predictive(self, n: ArrayLike = 1) -> Binomial:
        """Return the binomial distribution of heads in ``n`` tosses.

        >>> KnownCoin(0.25).predictive(4)
        Binomial(n=4, theta=0.25)
        """
        return self._predicted(Binomial, n)

    def log_evidence(self, heads: ArrayLike = 0, tails: ArrayLike = 0) -> Numbers:
        r"""Return :math:`N_1 \log\theta + N_0 \log(1 - \theta)`, for one particular sequence.

        >>> round(KnownCoin(0.25).log_evidence(heads=1), 4)
        -1.3863
        """
        n1, n0 = self._tosses(heads, tails)
        log_p = xlogy(n1, self.theta) + xlog1py(n0, -self.theta)  # eq-bernoulli-likelihood
        return float_if_scalar(log_p)

    def mean(self) -> Numbers:
        r"""Return :math:`\theta`.

        >>> KnownCoin(0.25).mean()
        0.25
        """
        return self.theta

    def var(self) -> Numbers:
        """Return zero.

        >>> KnownCoin(0.25).var()
        0.0
        """
        return 0 * self.theta

    def cdf(self, theta: ArrayLike) -> Numbers:
        """Return the mass at or below ``theta``: a step from 0 to 1.

        >>> KnownCoin(0.25).cdf([0.2, 0.3])
        array([0., 1.])
        """
        return 1.0 * (self._points("theta", theta) >= self.theta)

    def sf(self, theta: ArrayLike) -> Numbers:
        """Return the mass above ``theta``.

        >>> KnownCoin(0.25).sf(0.2)
        1.0
        """
        return 1 - self.cdf(theta)

    def rvs(self, size: Size = None, rng: Seed = None) -> Numbers:
        r"""Return :math:`\theta`, as many times as asked.

        >>> KnownCoin(0.25).rvs(2)
        array([0.25, 0.25])
        """
        return float_if_scalar(self.theta + np.zeros(self._draw_shape(size)))

    def _log_count_evidence(self, heads: ArrayLike = 0, tails: ArrayLike = 0) -> Numbers:
        counts = special.pair(*self._tosses(heads, tails))
        return special.log_multinomial_pmf(special.pair(self.theta, 1 - self.theta), counts)


class KnownDie(Parametric):
    r"""The belief that the categories have exactly the chances :math:`\theta_k`, which sum to 1.

    .. math:: p(\mathcal{D}) = \prod_k \theta_k^{N_k}

    Examples
    --------
    >>> round(KnownDie([1 / 6] * 6).log_evidence([1, 0, 0, 0, 0, 1]), 4)
    -3.5835
    """

    __slots__ = _parameters = ("theta",)
    _category_axes = 1
    theta: Array

    def __init__(self, theta: ArrayLike) -> None:
        chances = checks.sums_to_one("theta", theta)
        self._set("theta", chances, chances.shape)
        self._labelled(axes_of(theta))

    def update(self, counts: ArrayLike) -> "KnownDie":
        """Return the same belief, unless it rules the data out.

        >>> KnownDie([0.25, 0.75]).update([9, 0])
        KnownDie(theta=[0.25, 0.75])
        """
        if np.any(self.log_evidence(counts) == -np.inf):
            raise ValueError(IMPOSSIBLE.format(self))
        labels = self._labels_after(counts)
        return self if labels is self._labels else copy(self)._labelled(labels)

    def predictive(self, n: ArrayLike = 1) -> Multinomial:
        """Return the multinomial distribution of the counts in ``n`` rolls.

        >>> KnownDie([0.25, 0.75]).predictive(4)
        Multinomial(n=4, theta=[0.25, 0.75])
        """
        return self._predicted(Multinomial, n)

    def log_evidence(self, counts: ArrayLike) -> Numbers:
        r"""Return :math:`\sum_k N_k \log\theta_k`, for one particular sequence.

        >>> round(KnownDie([0.25, 0.75]).log_evidence([1, 0]), 4)
        -1.3863
        """
        log_p = xlogy(self._rolls(counts), self.theta).sum(axis=-1)  # eq-categorical-likelihood
        return float_if_scalar(log_p)

    def mean(self) -> Numbers:
        r"""Return :math:`\theta`.

        >>> KnownDie([0.25, 0.75]).mean()
        array([0.25, 0.75])
        """
        return self.theta

    def var(self) -> Numbers:
        """Return zero for each category.

        >>> KnownDie([0.25, 0.75]).var()
        array([0., 0.])
        """
        return 0 * self.theta

    def rvs(self, size: Size = None, rng: Seed = None) -> Numbers:
        r"""Return :math:`\theta`, as many times as asked.

        >>> KnownDie([0.25, 0.75]).rvs()
        array([0.25, 0.75])
        """
        return self.theta + np.zeros((*self._draw_shape(size), 1))

    def _log_count_evidence(self, counts: ArrayLike) -> Numbers:
        return special.log_multinomial_pmf(self.theta, self._rolls(counts))
