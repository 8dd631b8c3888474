"""The tails of a beta distribution and their inverses: SciPy's, corrected where they go wrong.

SciPy's incomplete beta function loses its digits for huge equal shapes. Its inverse can be many
standard deviations out for large ones, as for Beta(1000, 1e9).
"""

from collections.abc import Callable

import numpy as np
from scipy.special import betainc, betaincc, betainccinv, betaincinv, ndtr

from lib._arrays import Array, Mask, Numbers
from lib._numerics import special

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
    trusted = is_trusted(a, b, mass) & (x == x)
    if trusted.all():
        return x
    # Check SciPy's other answers, and find the wrong ones again by bisection.
    (a, b, mass), x, wrong = np.broadcast_arrays(a, b, mass), np.array(x), np.array(~trusted)
    wrong[wrong] = ~_is_quantile(a[wrong], b[wrong], mass[wrong], x[wrong], upper)
    a, b, mass, sign = a[wrong], b[wrong], mass[wrong], -1 if upper else 1
    x[wrong] = least_float(lambda t: sign * (tail(a, b, t, upper) - mass) >= 0, np.ones_like(a))
    return x


def is_trusted(a: Numbers, b: Numbers, mass: Numbers) -> bool | Mask:
    """Say where SciPy's inverse needs no check. A test searches this region for errors.

    Its errors in the mass pass 1e-9 from a + b of about 100,000, but sooner in the far tails, and
    for a shape below 1 or of exactly 1,000.
    """
    usual_shapes = (a >= 1) & (b >= 1) & (a != 1000) & (b != 1000)
    return (a + b <= 4096) | (usual_shapes & (a + b <= 50_000) & (mass >= 1e-12))


def least_float(is_enough: Callable[[Array], bool | Mask], highest: Array) -> Array:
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


def _is_quantile(a: Array, b: Array, mass: Array, x: Array, upper: bool) -> Mask:
    """Say whether the tail at x has the right mass, or passes it within rounding of x."""
    right = np.abs(tail(a, b, x, upper) - mass) <= 1e-9 * mass * (1 - mass)
    if not right.all():
        a, b, mass, x = a[~right], b[~right], mass[~right], x[~right]
        before, after = np.clip([x - 1e-15 * x, x + 1e-15 * x + 1e-300], 0, 1)
        errors = tail(a, b, before, upper) - mass, tail(a, b, after, upper) - mass
        right[~right] = np.sign(errors[0]) * np.sign(errors[1]) <= 0
    return right


def _saddle_point_tail(a: Numbers, b: Numbers, x: Numbers, upper: bool) -> Numbers:
    """Return the normal tail at the signed root of the deviance, plus a term for the skew."""
    sign = -1 if upper else 1
    sigma = np.sqrt(a / (a + b) * b)
    residual = b * x - a * (1 - x)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        log_p = np.log(special.pair(x, 1 - x))
        deviances = special.deviance(special.pair(a, b), log_p, special.pair(-residual, residual))
        z = np.sign(residual) * np.sqrt(2 * special.total(deviances))
        skew = np.where(abs(z) < 1e-3, (b - a) / (a + b) / (3 * sigma), 1 / z - sigma / residual)
        return np.clip(ndtr(sign * z) + sign * skew * np.exp(-z * z / 2) / np.sqrt(2 * np.pi), 0, 1)
