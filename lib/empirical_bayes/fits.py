"""Fitting a beta or a Dirichlet to many groups, and what a fit can say."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib import checks
from lib._arrays import Array, Numbers, float_if_scalar
from lib._labels import Axes, agreed, aligned, axes_of, same_labels
from lib._numerics import special
from lib._parametric import as_text
from lib.beta import Beta
from lib.dirichlet import Dirichlet
from lib.empirical_bayes._search import Prior, best_prior

__all__ = ["BetaFit", "DirichletFit", "fit_beta", "fit_dirichlet"]


@dataclass(frozen=True, eq=False, repr=False)
class _Fit:
    _means: Array  # every category's mean, since 1 - mean would round a small one away
    concentration: float
    log_likelihood: float
    _categories: Axes = ()

    @property
    def mean(self) -> Numbers:
        r"""The prior mean, :math:`m_k = \alpha_k / \alpha_0`."""
        return self._means.copy()

    @property
    def at_boundary(self) -> bool:
        """Whether the concentration is zero or infinite, so that no proper prior is best."""
        return self.concentration in (0, math.inf)

    def __repr__(self) -> str:
        names = ("mean", "concentration", "log_likelihood")
        shown = ", ".join(f"{name}={as_text(getattr(self, name), digits=6)}" for name in names)
        return f"{type(self).__name__}({shown})"

    def _pseudo_counts(self) -> Array:
        if self.at_boundary:
            reason = "one rate explains all groups" if self.concentration else "no group is mixed"
            raise ValueError(
                f"the best concentration is {self.concentration:g} ({reason}), so there is no "
                "proper prior: use .mean or .shrunk()"
            )
        return self.concentration * self._means

    def _shrink(self, counts: Numbers, n: Numbers) -> Numbers:
        if self.concentration == math.inf:
            return self.mean + np.zeros_like(counts * n)
        # With no trials the estimate is the prior mean, even at concentration zero.
        alpha_0 = np.where(n == 0, 1.0, self.concentration)
        # eq-partial-pooling, eq-coin-compromise, eq-dirichlet-compromise
        weight = alpha_0 / (alpha_0 + n)  # λ
        return weight * self.mean + counts / (alpha_0 + n)  # the last term is (1 - λ) counts / n


class BetaFit(_Fit):
    r"""What :func:`fit_beta` found.

    Attributes
    ----------
    concentration : float
        :math:`\alpha_0 = a + b`, which is 0 or ``inf`` at a boundary.
    log_likelihood : float
        The log probability of all the groups' counts, binomial coefficients included.

    Examples
    --------
    >>> fit_beta([4, 5, 5, 6, 5, 5], 10)
    BetaFit(mean=0.5, concentration=inf, log_likelihood=-8.7769)
    """

    @property
    def mean(self) -> float:
        """The prior mean, :math:`m = a / (a + b)`."""
        return float(self._means[0])

    @property
    def prior(self) -> Beta:
        r"""The prior :math:`\mathrm{Beta}(\alpha_0 m, \alpha_0 (1 - m))`. A boundary has none.

        >>> round(fit_beta([1, 9, 5], 10).prior.mean(), 4)
        0.5
        """
        return Beta(*self._pseudo_counts())

    def shrunk(self, successes: ArrayLike, trials: ArrayLike) -> Numbers:
        r"""Return each group's posterior mean, :math:`(\alpha_0 m + N_1) / (\alpha_0 + N)`.

        At a boundary it is the limit: the common mean, or the group's own proportion.

        >>> fit_beta([4, 5, 5, 6, 5, 5], 10).shrunk([4, 6], 10)
        array([0.5, 0.5])
        """
        return float_if_scalar(self._shrink(*_groups(successes, trials)))


class DirichletFit(_Fit):
    r"""What :func:`fit_dirichlet` found.

    Attributes
    ----------
    concentration : float
        :math:`\alpha_0 = \sum_k \alpha_k`, which is 0 or ``inf`` at a boundary.
    log_likelihood : float
        The log probability of all the rows, multinomial coefficients included.

    Examples
    --------
    >>> fit_dirichlet([[3, 0, 0], [0, 4, 0]])
    DirichletFit(mean=[0.5, 0.5, 0], concentration=0, log_likelihood=-1.38629)
    """

    @property
    def prior(self) -> Dirichlet:
        r"""The prior :math:`\mathrm{Dir}(\alpha_0 m)`. A boundary or an empty category has none.

        >>> fit_dirichlet([[8, 1, 1], [1, 8, 1], [1, 1, 8]]).prior.mean().round(3)
        array([0.333, 0.333, 0.333])
        """
        alpha = self._pseudo_counts()
        if not alpha.all():
            raise ValueError(
                f"category {np.argmin(alpha)} never occurs, so its best pseudo-count is 0 and "
                "there is no proper prior: drop that column, or use .mean or .shrunk()"
            )
        return Dirichlet(alpha)._labelled(self._categories)

    def shrunk(self, counts: Any) -> Numbers:
        r"""Return each row's posterior mean, :math:`(\alpha_0 m_k + N_k) / (\alpha_0 + N)`.

        At a boundary it is the limit: the common mean, or the row's own proportions. If the fitted
        table named its columns, labelled counts are matched to them, and keep that table's order.

        >>> fit_dirichlet([[2, 2], [2, 2]]).shrunk([4, 0])
        array([0.5, 0.5])
        """
        x = checks.non_negative("counts", aligned("counts", counts, self._categories, counts=True))
        x = checks.per_category("counts", x, self._means)
        return self._shrink(x, x.sum(axis=-1, keepdims=True))


def fit_beta(successes: ArrayLike, trials: ArrayLike, weights: ArrayLike | None = None) -> BetaFit:
    r"""Find the beta prior that makes many groups' successes most probable.

    .. math:: \max_{a, b} \sum_i w_i \log \binom{n_i}{k_i} \frac{B(a + k_i, b + n_i - k_i)}{B(a, b)}

    The maximum is the global one. With one trial a group the concentration is not identifiable,
    and this raises ``ValueError``. If no trial succeeds, or all do, the prior is a point at 0 or
    1, reported as infinite concentration.

    Parameters
    ----------
    successes, trials : array_like
        Whole numbers, one for each group. ``trials`` may be one number for all.
    weights : array_like, optional
        How many times each group occurs, as in a table of frequencies.

    Examples
    --------
    >>> fit = fit_beta([1, 9, 5, 2, 8], 10)
    >>> round(fit.mean, 3), round(fit.concentration, 2), round(fit.shrunk(9, 10), 3)
    (0.5, 2.55, 0.819)
    """
    table = special.pair(*_groups(successes, trials))
    table[..., 1] -= table[..., 0]  # from trials to failures
    same_labels(successes=successes, trials=trials, weights=weights)
    if table.ndim > 2:
        raise ValueError(
            f"successes and trials must be flat lists, one entry a group, but have shapes "
            f"{np.shape(successes)} and {np.shape(trials)}"
        )
    return BetaFit(*_fit(np.atleast_2d(table), weights))


def fit_dirichlet(counts: Any, weights: ArrayLike | None = None) -> DirichletFit:
    r"""Find the Dirichlet prior that makes many rows of counts most probable.

    .. math::

        \max_\alpha \sum_i w_i \log \frac{N_i!}{\prod_k N_{ik}!}
        \frac{B(\alpha + N_{i1}, \ldots)}{B(\alpha)}

    The maximum is the global one. A category that never occurs gets mean 0. With one observation
    a row the concentration is not identifiable, and this raises ``ValueError``. So do rows of
    proportions, which do not say how many observations they came from. If only one category
    occurs the prior is a point, reported as infinite concentration.

    Parameters
    ----------
    counts : array_like or sparse matrix
        A row for each group and a column for each category. Counts may be fractional, as
        weighted ones are. Percentages would be read as 100 observations a row.
    weights : array_like, optional
        How many times each row occurs.

    Examples
    --------
    >>> fit = fit_dirichlet([[8, 1, 1], [1, 8, 1], [1, 1, 8]])
    >>> fit.shrunk([8, 1, 1]).round(2)
    array([0.7 , 0.15, 0.15])
    """
    from scipy import sparse  # slow to import, and fit_beta never needs it

    if sparse.issparse(counts):
        cells = sparse.coo_array(counts)
        values = checks.non_negative("the stored counts", cells.data, copy=False)
        table = sparse.coo_array((values, cells.coords), shape=cells.shape).tocsr()
        table.eliminate_zeros()
    else:
        table = np.asarray(checks.non_negative("counts", counts, copy=False))
    if table.ndim != 2:
        raise ValueError(
            "counts must have a row for each group and a column for each category, "
            f"but it has shape {table.shape}"
        )
    if isinstance(table, np.ndarray) and np.count_nonzero(table) < table.size / 2:
        table = sparse.csr_array(table)  # a table of words is mostly zeros, which add nothing
    agreed(counts=axes_of(counts)[:1], weights=axes_of(weights))
    return DirichletFit(*_fit(table, weights), axes_of(counts)[1:])


def is_identifiable(totals: Array) -> bool:
    """Say whether any group has about two observations or more. Rounded proportions have one."""
    return bool(totals.max(initial=0) >= 1.5)


def _fit(table: Any, weights: ArrayLike | None) -> Prior:
    """Fit the rows that have weight, on the categories that occur in them."""
    w = np.ones(table.shape[0])
    if weights is not None:
        w = np.asarray(checks.non_negative("weights", weights))
        if w.shape != table.shape[:1]:
            raise ValueError(
                f"weights must have one entry for each of the {table.shape[0]} groups, "
                f"but it has shape {w.shape}"
            )
        table, w = table[w > 0], w[w > 0]
    occurs = table.sum(axis=0) > 0
    if not occurs.any():
        raise ValueError("there is nothing to fit: no group has any trials")
    if not is_identifiable(table.sum(axis=1)):
        if ((table > 0) != (table == 1)).sum():
            raise ValueError(
                "no row of counts adds up to two observations, so these look like proportions, and "
                "the concentration is not identifiable from them. Pass the counts that they came "
                "from: 9 of 10 and 900 of 1,000 are different evidence"
            )
        raise ValueError(
            "the concentration is not identifiable when every group has one trial: all priors "
            "with the same mean fit equally well. At least one group needs two trials"
        )
    best = best_prior(table[:, occurs], w)
    mean = np.zeros(len(occurs))
    mean[occurs] = best.mean
    return best._replace(mean=mean)


def _groups(successes: ArrayLike, trials: ArrayLike) -> tuple[Numbers, Numbers]:
    k = checks.whole("successes", successes, copy=False)
    n = checks.whole("trials", trials, copy=False)
    same_labels(successes=successes, trials=trials)
    checks.same_shape(successes=k, trials=n)
    checks.require("successes", k, k <= n, "at most the number of trials")
    return k, n
