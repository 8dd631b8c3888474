"""The questions about a beta distribution that have no closed form and need a root finder."""

import math
from collections.abc import Callable

import numpy as np

from lib._arrays import Numbers
from lib._numerics.beta_tails import quantile, tail


def highest_density(a: float, b: float, mass: float) -> list[tuple[float, float]]:
    """Return the pieces of the shortest region of Beta(a, b) that holds this mass."""
    if mass == 1:
        return [(0.0, 1.0)]
    if a == b == 1:
        raise ValueError(
            "Beta(1, 1) is flat, so its highest-density interval is not unique: use interval()"
        )
    if a <= 1 <= b:  # the density only falls
        return [(0.0, float(quantile(a, b, mass)))]
    if b <= 1 <= a:  # the density only rises
        return [(float(quantile(a, b, mass, upper=True)), 1.0)]
    if a > 1:
        return [_level_cuts(a, b, 1 - mass, least=0, most=1 - mass)]
    # In a U shape, each cut stays on its own side of the lowest point.
    left_side = float(tail(a, b, (1 - a) / (2 - a - b)))
    least, most = max(0, mass - (1 - left_side)), min(mass, left_side)
    low, high = _level_cuts(a, b, mass, least, most)
    return [(0.0, low), (high, 1.0)]


def _level_cuts(
    a: float, b: float, outside: float, least: float, most: float
) -> tuple[float, float]:
    """Find two points of equal density that leave this much mass in the two tails together.

    The left tail's part of it lies between ``least`` and ``most``.
    """

    def cuts(fraction: float) -> list[float]:
        left = least + (most - least) * fraction
        right = max(0.0, outside - left)
        # Each point comes with its own distance from 1, which 1 - theta would round away.
        low = quantile(a, b, left), quantile(b, a, left, upper=True)
        high = quantile(a, b, right, upper=True), quantile(b, a, right)
        return [float(x) for x in (*low, *high)]

    def log_density_ratio(fraction: float) -> float:
        if fraction in (0, 1):
            return np.sign(a - 1) * (2 * fraction - 1)
        low, above_low, high, above_high = (max(x, 1e-300) for x in cuts(fraction))
        width = high - low if high < above_low else above_low - above_high
        by_heads, by_tails = _log_ratio(low, high, -width), _log_ratio(above_low, above_high, width)
        return math.tanh((a - 1) * by_heads + (b - 1) * by_tails)  # bounded, as the logs are not

    low, _, high, _ = cuts(root(log_density_ratio, 0, 1))
    return low, high


def _log_ratio(x: float, y: float, difference: float) -> float:
    """Return log(x / y). Where they are close, their difference keeps the digits."""
    return math.log1p(difference / y) if abs(difference) < y / 2 else math.log(x) - math.log(y)


def concentration_for_interval(mean: float, low: float, high: float, mass: float) -> float:
    """Return the largest a + b at which a beta of this mean has this mass in (low, high)."""
    if not low < mean < high:
        raise ValueError(f"mean must lie between low and high, but got {low:g}, {mean:g}, {high:g}")
    if not 0 < mass < 1:
        raise ValueError(f"mass must be above 0 and below 1, but it is {mass:g}")

    def excess(log_concentration: Numbers) -> Numbers:
        a, b = mean * np.exp(log_concentration), (1 - mean) * np.exp(log_concentration)
        return tail(a, b, high) - tail(a, b, low) - mass

    # The mass need not rise steadily with the concentration, so first bracket the last crossing.
    # Once the interval reaches 20 standard deviations each way, it holds all of the mass.
    enough = 400 * mean * (1 - mean) / min(mean - low, high - mean) ** 2 + 400 / (high - low)
    grid = np.linspace(-30, np.log(enough), 400)
    too_weak = np.flatnonzero(excess(grid[:-1]) < 0)
    if not too_weak.size:
        raise ValueError(
            f"every beta with mean {mean:g} has more than {mass:g} of its mass between {low:g} "
            f"and {high:g}: narrow the interval or raise the mass"
        )
    return float(np.exp(root(excess, grid[too_weak[-1]], grid[too_weak[-1] + 1])))


def root(
    function: Callable[[float], Numbers], low: float, high: float, tolerance: float = 1e-14
) -> float:
    """Return where a function crosses zero between two points at which its signs differ."""
    from scipy.optimize import brentq  # slow to import, and most uses of lib never need it

    return brentq(function, low, high, xtol=tolerance, maxiter=500)
