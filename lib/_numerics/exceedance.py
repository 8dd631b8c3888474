r"""The probability that one beta variable exceeds another, for any shapes.

Let :math:`X \sim \mathrm{Beta}(a, b)` and :math:`Y \sim \mathrm{Beta}(c, d)`, and write

.. math:: h = \frac{B(a + c, b + d)}{B(a, b)\,B(c, d)}.

Adding 1 to :math:`b` lowers :math:`P(X > Y)` by exactly :math:`h/b`, and adding 1 to :math:`c`
lowers it by :math:`h/c`. Doing both over and over drives it to zero, so :math:`P(X > Y)` is the
sum of all those steps. They are positive, so even a tiny answer keeps its relative accuracy.
"""

import math

import numpy as np
from scipy.special import betaln

from lib._arrays import Array, Numbers, row_blocks
from lib._numerics import special

MOST_STEPS = 4096
NEGLIGIBLE = 1e-16


def exceeds(a: Numbers, b: Numbers, c: Numbers, d: Numbers) -> Numbers:
    """Return P(X > Y) for X ~ Beta(a, b) and Y ~ Beta(c, d). Shapes broadcast.

    >>> round(exceeds(4.0, 8.0, 1.0, 2.0) * 13, 6)
    7.0
    """
    if isinstance(a, float) and isinstance(b, float) and isinstance(c + d, float):
        return _exceeds_one(a, b, float(c), float(d))
    shapes = np.array(np.broadcast_arrays(a, b, c, d))
    pairs = shapes.reshape(4, -1)
    result = np.empty(pairs.shape[1])
    for some in row_blocks((len(result), _usual_count(pairs.sum(axis=0).max(initial=0)))):
        result[some] = _exceeds_many(pairs[:, some])
    return result.reshape(shapes.shape[1:])


def overlap(a: Numbers, b: Numbers, c: Numbers, d: Numbers) -> Numbers:
    """Return h, which is a beta-binomial probability but for a simple factor."""
    if special.is_moderate(a + b + c + d):
        return np.exp(betaln(a + c, b + d) - betaln(a, b) - betaln(c, d))
    log_pmf = special.log_pmf(special.pair(a, b), special.pair(c, d))
    return np.exp(log_pmf + np.log(c / (c + d) * d))


def _exceeds_one(a: float, b: float, c: float, d: float) -> float:
    # The steps shrink from the start when X has the lower mean, so sum from that side, unless
    # subtracting from 1 would then lose digits.
    if a * d > b * c and (reverse := _sum_of_steps(c, d, a, b)) < 0.99:
        return 1 - reverse
    return min(_sum_of_steps(a, b, c, d), 1.0)


def _exceeds_many(pairs: Array) -> Array:
    """Sum the first steps of all pairs at once, and redo singly those that need more care."""
    a, b, c, d = pairs
    reverse = a * d > b * c
    a, b, c, d = np.where(reverse, (c, d, a, b), pairs)[..., None]
    steps = _first_steps(a, b, c, d, _usual_count(pairs.sum(axis=0).max()))
    sums = steps.sum(axis=-1)
    result = np.where(reverse, 1 - sums, sums)
    for i in np.flatnonzero((steps[:, -1] > NEGLIGIBLE * sums) | (sums >= 0.99)):
        result[i] = _exceeds_one(*pairs[:, i].tolist())
    return result


def _usual_count(size: float) -> int:
    """Return how many steps usually suffice: they die away like a bell of width √size / 2."""
    return min(MOST_STEPS, 48 + int(5 * math.sqrt(size)))


def _sum_of_steps(a: float, b: float, c: float, d: float) -> float:
    for count in (_usual_count(a + b + c + d), MOST_STEPS):
        steps = _first_steps(a, b, c, d, count)
        so_far = float(steps.sum())
        if steps[-1] <= NEGLIGIBLE * so_far:
            return so_far
    return so_far + _later_steps(a, b, c, d)


def _first_steps(a: Numbers, b: Numbers, c: Numbers, d: Numbers, count: int) -> Array:
    """Return the first steps, getting each h from the one before by a ratio."""
    j = np.arange(float(count))
    b_j, c_j = b + j, c + j
    size = (a + d) + b_j + c_j
    after_b = (b_j + d) / size * (a + b_j) / b_j
    after_c = (a + c_j) / (size + 1) * (c_j + d) / c_j
    h = np.empty_like(size)
    h[..., :1] = overlap(a, b, c, d)
    h[..., 1:] = (after_b * after_c)[..., :-1]
    return h.cumprod(axis=-1) * (1 / b_j + after_b / c_j)


def _later_steps(a: float, b: float, c: float, d: float) -> float:
    """Sum the steps from MOST_STEPS on, which change so slowly that the sum is an integral.

    The integral is by Gauss-Legendre on panels of doubling width. The last term is the
    Euler-Maclaurin correction between a midpoint sum and its integral.
    """

    def step(j: Array) -> Array:
        return _first_steps(a, b + j[..., None], c + j[..., None], d, 1)[..., 0]

    nodes, weights = np.polynomial.legendre.leggauss(16)
    doublings = np.arange(math.ceil(math.log2(2 + (a + b + c + d) / MOST_STEPS)) + 2)
    widths = (MOST_STEPS - 0.5) * 2.0 ** doublings[:, None]
    integral = np.sum(step(widths * (nodes + 3) / 2) * weights * widths / 2)
    before, after = step(np.array([MOST_STEPS - 1.0, MOST_STEPS]))
    return float(integral + (after - before) / 24)
