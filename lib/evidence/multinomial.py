"""The binomial and multinomial distributions: counts from a coin or die of known chances."""

import numpy as np
from numpy.typing import ArrayLike

from lib import checks
from lib._counts import FaceCounts, HeadCount, on_support
from lib._labels import same_labels
from lib._numerics import special
from lib._numerics.arrays import Numbers, plain
from lib._numerics.beta_tails import tail
from lib._numerics.bulk import entries_in_blocks, tabulated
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
    n: Numbers
    theta: Numbers

    def __init__(self, n: ArrayLike, theta: ArrayLike) -> None:
        labels = same_labels(n=n, theta=theta)
        n, theta = checks.trials("n", n), checks.probability("theta", theta)
        self._fix_together(n=n, theta=theta)._labelled(labels)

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

    def logpmf(self, k: ArrayLike) -> Numbers:
        r"""Return :math:`\log p(k)`, which is ``-inf`` unless ``k`` is one of 0, 1, ..., n.

        >>> round(Binomial(4, 0.5).logpmf(1), 4)
        -1.3863
        """
        return plain(_log_pmf(self.n, self.theta, self._points("k", k, looked_up=True)))

    def cdf(self, k: ArrayLike) -> Numbers:
        r"""Return the chance of at most ``k`` heads, :math:`1 - I_\theta(k + 1, n - k)`.

        >>> round(Binomial(4, 0.5).cdf(1), 4)
        0.3125
        """
        return plain(_tail(self.n, self.theta, True, self._points("k", k, looked_up=True)))

    def sf(self, k: ArrayLike) -> Numbers:
        r"""Return the chance of more than ``k`` heads, :math:`I_\theta(k + 1, n - k)`.

        >>> round(Binomial(4, 0.5).sf(1), 4)
        0.6875
        """
        return plain(_tail(self.n, self.theta, False, self._points("k", k, looked_up=True)))

    def rvs(self, size: Size = None, rng: Seed = None) -> Numbers:
        """Draw numbers of heads. ``rng`` is a seed or a NumPy ``Generator``.

        >>> Binomial(4, 0.5).rvs(3, rng=0).shape
        (3,)
        """
        shape = self._draw_shape(size) or None
        return np.random.default_rng(rng).binomial(self.n, self.theta, shape)


@tabulated
@entries_in_blocks
def _log_pmf(n: Numbers, theta: Numbers, k: Numbers) -> Numbers:
    chances = special.pair(theta, 1 - theta)
    return on_support(lambda counts: special.log_multinomial_pmf(chances, counts), n, k)


@tabulated
@entries_in_blocks
def _tail(n: Numbers, theta: Numbers, at_most: bool, k: Numbers) -> Numbers:
    heads = np.clip(np.floor(k), 0, n)
    inside = tail(heads + 1, np.maximum(n - heads, 1), theta, upper=at_most)
    return np.where(k < 0, not at_most, np.where(k >= n, at_most, inside))


class Multinomial(FaceCounts):
    r"""The count of each face in :math:`n` rolls of a known die.

    .. math:: p(N_1, \ldots, N_K) = \frac{n!}{\prod_k N_k!} \prod_k \theta_k^{N_k}

    Examples
    --------
    >>> round(Multinomial(2, [0.5, 0.25, 0.25]).pmf([1, 1, 0]), 4)
    0.25
    """

    __slots__ = _parameters = ("n", "theta")
    n: Numbers
    theta: Numbers

    def __init__(self, n: ArrayLike, theta: ArrayLike) -> None:
        self._hold(n, theta, lambda given: checks.sums_to_one("theta", given))

    def mean(self) -> Numbers:
        r"""Return :math:`n\theta_k` for each category.

        >>> Multinomial(4, [0.25, 0.75]).mean()
        array([1., 3.])
        """
        return np.expand_dims(self.n, -1) * self.theta

    def var(self) -> Numbers:
        r"""Return :math:`n\theta_k(1 - \theta_k)` for each category.

        >>> Multinomial(4, [0.25, 0.75]).var()
        array([0.75, 0.75])
        """
        return self.mean() * special.others(self.theta)

    def rvs(self, size: Size = None, rng: Seed = None) -> Numbers:
        """Draw counts. ``rng`` is a seed or a NumPy ``Generator``.

        >>> Multinomial(4, [0.25, 0.75]).rvs(3, rng=0).shape
        (3, 2)
        """
        return np.random.default_rng(rng).multinomial(self.n, self.theta, self._draw_shape(size))

    def _log_pmf(self, counts: Numbers) -> Numbers:
        return special.log_multinomial_pmf(self.theta, counts)
