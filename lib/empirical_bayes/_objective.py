"""The log evidence of all the groups, which empirical Bayes maximises, and its derivatives."""

import math
from typing import Any

import numpy as np
from scipy.special import gammaln

from lib._arrays import Array, Indices, Numbers, row_blocks
from lib._numerics import special
from lib._numerics.special import log_beta, log_coefficient

LONG_ROW = 1e5  # beyond this total, a row's log-gammas cancel too much to be added one by one


def log_evidence(counts: Any, weights: Array, mean: Array, concentration: float) -> float:
    """Return log p(D | α) for α = concentration * mean. ``counts`` has a row for each group."""
    if not isinstance(counts, np.ndarray):
        return _sparse_log_evidence(counts, weights, mean, concentration)
    alpha = concentration * mean
    if concentration == math.inf:  # every group rolls the same die
        by_group = special.log_multinomial_pmf(mean, counts)
    elif special.is_moderate_die(alpha, counts):
        # eq-groups-evidence, eq-groups-dirichlet-evidence: for a coin, α = (a, b)
        by_group = log_coefficient(counts) + log_beta(alpha + counts) - log_beta(alpha)
    else:  # the same, in a form that keeps its digits
        by_group = special.log_pmf(alpha, counts)
    return float(weights @ by_group)  # the product over the groups, in logs


def _sparse_log_evidence(counts: Any, weights: Array, mean: Array, concentration: float) -> float:
    """The same for a CSR matrix, over its stored counts alone, since a zero adds nothing."""

    def terms(m: Numbers, count: Array) -> Array:
        if concentration == math.inf:
            return count * np.log(m) - gammaln(count + 1)
        return special.log_multisets(concentration * m, count)

    totals, cells = counts.sum(axis=1), counts.tocoo()
    short = np.where(totals <= LONG_ROW, weights, 0)
    result = short[cells.row] @ terms(mean[cells.col], cells.data) - short @ terms(1.0, totals)
    long = np.flatnonzero(totals > LONG_ROW)
    for some in row_blocks((len(long), len(mean))):
        result += log_evidence(
            counts[long[some]].toarray(), weights[long[some]], mean, concentration
        )
    return float(result)


class Histograms:
    """How often each count occurs in each column, with the groups' totals as a last column.

    The log evidence is the sum of log Γ(α_k + N_gk) - log Γ(α_k) over every count, less that of
    log Γ(α_0 + N_g) - log Γ(α_0) over the totals. So groups with equal counts share their terms.
    """

    def __init__(self, counts: Any, weights: Array) -> None:
        row, column = counts.nonzero()
        values = counts[row, column] if isinstance(counts, np.ndarray) else counts.data
        totals = counts.sum(axis=1)
        groups = np.flatnonzero(totals)
        column = np.append(column, np.full(len(groups), counts.shape[1])).astype(np.int64)
        distinct, rank = np.unique(np.append(values, totals[groups]), return_inverse=True)
        keys, which = np.unique(column * len(distinct) + rank, return_inverse=True)

        self.column: Indices = (keys // len(distinct)).astype(np.intp)
        self.count: Array = distinct[keys % len(distinct)]
        self.weight = np.bincount(which, weights[np.append(row, groups)])
        self.starts = np.flatnonzero(np.diff(self.column, prepend=-1))
        self.largest = np.maximum.reduceat(self.count, self.starts)
        self.nonzero = np.add.reduceat(self.weight, self.starts)  # the groups with a count here

    def derivatives(self, alpha: Array) -> tuple[Array, Array]:
        """Return the first derivative of each column's sum, and minus the second."""
        at = np.append(alpha, alpha.sum())[self.column]
        first, second = digamma_differences(at, self.count)
        return (
            np.add.reduceat(first * self.weight, self.starts),
            np.add.reduceat(second * self.weight, self.starts),
        )


def digamma_differences(a: Array, v: Array) -> tuple[Array, Array]:
    """Return ψ(a + v) - ψ(a) and ψ'(a) - ψ'(a + v), with no cancellation when a dwarfs v.

    Steps of ψ(x + 1) = ψ(x) + 1/x lead up to 6, from where the asymptotic series for ψ holds.
    """
    first, second, end = np.zeros_like(a), np.zeros_like(a), a + v
    steps = max(0, math.ceil(6 - a.min()))
    for j in range(steps):
        p, q = 1 / (a + j), 1 / (end + j)
        difference = v * p * q
        first += difference
        second += difference * (p + q)

    def series(s: Array) -> Array:
        return s * (1 / 24 - s * (7 / 960 - s * (31 / 8064 - s * (127 / 30720))))

    p, q = 1 / (a + (steps - 0.5)), 1 / (end + (steps - 0.5))
    first = first + np.log1p(v * p) + (series(q * q) - series(p * p))
    return first, second + v * p * q * (1 - (p * p + p * q + q * q) / 12)
