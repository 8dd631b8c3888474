"""The search for the Dirichlet that gives the groups the greatest evidence.

Write α = α_0 m. At a fixed concentration α_0 the log evidence is concave in the mean m, so Newton's
method finds the best mean. That leaves one dimension, where there may be several peaks. We scan it,
find each peak with a root finder, and compare the peaks with the two ends.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from lib._arrays import Array
from lib._numerics.beta_solvers import root
from lib.empirical_bayes._objective import Histograms, log_evidence

ROUNDING = 1e-10  # a peak must beat an end by this fraction of the log evidence to be real


class Prior(NamedTuple):
    mean: Array
    concentration: float
    log_likelihood: float


def best_prior(counts: Any, weights: Array) -> Prior:
    """Return the global maximum, whose concentration may be zero or infinite.

    ``counts`` is an array, or a CSR matrix that stores no zero. No column may be all zero, and no
    weight zero.
    """
    pooled = weights @ counts
    pooled /= pooled.sum()
    if len(pooled) == 1:
        return Prior(pooled, math.inf, 0.0)
    histograms, rivals = Histograms(counts, weights), []
    if (counts > 0).sum(axis=1).max() == 1:
        # At concentration zero a group picks one category, by the mean, and never leaves it.
        groups = histograms.nonzero[:-1]
        mean = groups / groups.sum()
        rivals.append(Prior(mean, 0.0, float(groups @ np.log(mean))))
    rivals += [Prior(*at, log_evidence(counts, weights, *at)) for at in _peaks(histograms, pooled)]
    best = Prior(pooled, math.inf, log_evidence(counts, weights, pooled, math.inf))
    for rival in rivals:
        if rival.log_likelihood - best.log_likelihood > ROUNDING * abs(best.log_likelihood):
            best = rival
    return best


def _peaks(histograms: Histograms, pooled: Array) -> Iterator[tuple[Array, float]]:
    """Yield the mean and concentration at which the slope turns downwards, wherever it does."""
    mean, tolerance = pooled, 1e-3 / math.sqrt(1 + histograms.largest[-1])
    known: dict[float, tuple[float, Array]] = {}

    def slope(log_concentration: float) -> float:
        nonlocal mean  # each search starts from the last one's answer
        # Remember each slope, so that one near zero cannot change sign when asked again.
        if log_concentration not in known:
            known[log_concentration] = _profile(histograms, log_concentration, mean, tolerance)
        value, mean = known[log_concentration]
        return value

    for low, high in pairwise(_scan_points(histograms, pooled).tolist()):
        if slope(low) > 0 >= slope(high):
            peak = root(slope, low, high, tolerance=1e-9)
            yield _profile(histograms, peak, mean, tolerance)[1], math.exp(peak)


def _scan_points(histograms: Histograms, pooled: Array) -> Array:
    """Return log concentrations that span every place where a peak can be.

    Below ``low`` the slope is sure to be positive. Above ``high`` every pseudo-count exceeds
    every count, the evidence is nearly a parabola in 1/concentration, and long steps will do.
    """
    cells, groups = histograms.nonzero[:-1].sum(), histograms.nonzero[-1]
    least_rise = max(cells - groups, 1e-12 * groups)
    most_fall = cells / histograms.count.min() + groups * (1 + math.log1p(histograms.largest[-1]))
    low, high = math.log(least_rise / most_fall), math.log((histograms.largest[:-1] / pooled).max())
    steps = np.arange(low, high + 1.5, 1.0)
    return np.concatenate([steps, steps[-1] + np.array([2.0, 6.0, 12.0])])


def _profile(
    histograms: Histograms, log_concentration: float, guess: Array, tolerance: float
) -> tuple[float, Array]:
    """Return the slope of the log evidence in log α_0 at the best mean, and that mean.

    There every category's gradient equals one Lagrange multiplier. The reciprocals of the
    gradients are nearly linear in α, so those are what Newton's method makes equal.
    """
    concentration = math.exp(log_concentration)
    alpha = concentration * guess
    for _ in range(200):
        first, second = histograms.derivatives(alpha)
        gradient, hessian = first[:-1], -second[:-1]  # the Hessian is diagonal
        multiplier = (gradient**2 / hessian).sum() / (gradient / hessian).sum()
        step = -gradient / hessian * (gradient / multiplier - 1) / alpha  # relative to α
        alpha *= np.maximum(1 + step, 0.1)
        alpha *= concentration / alpha.sum()
        # The true multiplier lies among the gradients. If the totals' does not, the slope's sign
        # is already certain, and that is all that the scan needs.
        if abs(step).max() < tolerance or not gradient.min() <= first[-1] <= gradient.max():
            break
    return concentration * (multiplier - first[-1]), alpha / concentration
