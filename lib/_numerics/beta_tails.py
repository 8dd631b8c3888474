"""The tails of a beta distribution and their inverses: SciPy's, mended where they go wrong.

SciPy's incomplete beta function loses its digits for huge equal shapes. Its inverse can be many
standard deviations out for large ones, as for Beta(1000, 1e9).
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import betainc, betaincc, betainccinv, betaincinv, ndtr

from lib._numerics import special
from lib._numerics.arrays import Numbers
from lib._numerics.bulk import entries_in_blocks

NEARLY_NORMAL = 1e8  # with both shapes above this, the saddle-point formula is good to 1e-10


def tail(a: Numbers, b: Numbers, x: Numbers, upper: bool = False) -> Numbers:
    """Return the mass below x, or above it if ``upper``, for x from 0 to 1."""
    incomplete_beta = betaincc if upper else betainc
    huge = (a > NEARLY_NORMAL) & (b > NEARLY_NORMAL)
    if huge is False or not np.any(huge):
        return incomplete_beta(a, b, x)
    ordinary = incomplete_beta(np.where(huge, 1, a), np.where(huge, 1, b), x)
    return np.where(huge & (x > 0) & (x < 1), _saddle_point_tail(a, b, x, upper), ordinary)


def quantile(a: Numbers, b: Numbers, mass: Numbers, upper: bool = False) -> Numbers:
    """Return the point that has this mass below it, or above it if ``upper``."""
    x = (betainccinv if upper else betaincinv)(a, b, mass)
    single = type(a) is float and type(mass) is float and x == x
    if single and (is_trusted(a, b, mass) or _has_mass(a, b, mass, float(x), upper)):
        return x
    if not single and np.all(is_trusted(a, b, mass)) and not np.isnan(x).any():
        return x
    return entries_in_blocks(partial(_mended, upper=upper))(a, b, mass, np.asarray(x))


def is_trusted(a: Numbers, b: Numbers, mass: Numbers) -> Numbers:
    """Say where SciPy's inverse needs no check. A test searches this region for errors.

    Its errors in the mass pass 1e-9 from a + b of about 100,000, but sooner in the far tails, and
    for a shape below 1 or of exactly 1,000.
    """
    if (small := a + b <= 4096) is True:
        return True
    usual_shapes = (a >= 1) & (b >= 1) & (a != 1000) & (b != 1000)
    return small | (usual_shapes & (a + b <= 50_000) & (mass >= 1e-12))


def _mended(a: Numbers, b: Numbers, mass: Numbers, x: Numbers, upper: bool) -> Numbers:
    """Check SciPy's quantiles, and find the wrong ones again by bisection."""
    a, b, mass = (np.broadcast_to(each, x.shape) for each in (a, b, mass))
    wrong = np.array(~is_trusted(a, b, mass) | np.isnan(x))
    wrong[wrong] = ~_is_quantile(a[wrong], b[wrong], mass[wrong], x[wrong], upper)
    if wrong.any():
        a, b, mass, sign = a[wrong], b[wrong], mass[wrong], -1 if upper else 1
        x[wrong] = least_float(lambda t: sign * (tail(a, b, t, upper) - mass) >= 0, np.ones_like(a))
    return x


def least_float(is_enough: Callable[[Numbers], Numbers], highest: Numbers) -> Numbers:
    """Return the least floats from 0 to ``highest`` at which a rising condition holds.

    Positive floats are ordered like the integers that share their bits, so bisecting those takes
    at most 63 steps, however small the answer is.
    """
    high = np.array(highest, dtype=float).view(np.int64)
    low = np.zeros_like(high)
    while np.any(low < high):
        middle = np.asarray(low + (high - low) // 2)
        enough = is_enough(middle.view(float)) | (middle == high)
        low, high = np.where(enough, low, middle + 1), np.where(enough, middle, high)
    return high.view(float)


def _has_mass(a: Numbers, b: Numbers, mass: Numbers, x: Numbers, upper: bool) -> Numbers:
    return abs(tail(a, b, x, upper) - mass) <= 1e-9 * mass * (1 - mass)


def _is_quantile(a: Numbers, b: Numbers, mass: Numbers, x: Numbers, upper: bool) -> Numbers:
    """Say whether the tail at x has the right mass, or passes it within rounding of x."""
    right = _has_mass(a, b, mass, x, upper)
    if not right.all():
        a, b, mass, x = a[~right], b[~right], mass[~right], x[~right]
        before, after = tail(a, b, np.clip([x - 1e-15 * x, x + 1e-15 * x + 1e-300], 0, 1), upper)
        right[~right] = np.sign(before - mass) * np.sign(after - mass) <= 0
    return right


def _saddle_point_tail(a: Numbers, b: Numbers, x: Numbers, upper: bool) -> Numbers:
    """Return the normal tail at the signed root of the deviance, plus a term for the skew."""
    sign = -1 if upper else 1
    spread = np.sqrt(a / (a + b) * b)
    gap = b * x - a * (1 - x)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        log_shares = np.log(special.pair(x, 1 - x))
        misfit = special.deviance(special.pair(a, b), log_shares, special.pair(-gap, gap))
        z = np.sign(gap) * np.sqrt(2 * special.total(misfit))
        skew = np.where(abs(z) < 1e-3, (b - a) / (a + b) / (3 * spread), 1 / z - spread / gap)
        return np.clip(ndtr(sign * z) + sign * skew * np.exp(-z * z / 2) / np.sqrt(2 * np.pi), 0, 1)
