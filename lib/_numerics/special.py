r"""The beta and Dirichlet formulas, in forms that keep their digits at large arguments.

Each is a difference of log-gammas, which the distributions compute as written while the arguments
are moderate. For large ones the terms cancel: :math:`\log\Gamma(10^{15})` is about
:math:`3 \times 10^{16}`, where neighbouring floats are 4 apart. So we split

.. math:: \log\Gamma(x) = x \log x - x + R(x)

and cancel the large parts on paper. What is left is the small remainders :math:`R` and some
deviances, which all have one sign. The idea is that of C. Loader's binomial probabilities (2000).

Arguments are float64, already checked, with categories on the last axis.
"""

from collections.abc import Callable
from functools import wraps

import numpy as np
from scipy.special import gammaln, xlogy

from lib._arrays import Array, Integers, Numbers, row_blocks
from lib.logspace import normalise

# Up to this argument, differences of log-gammas are good to about 1e-11.
PLAIN_LIMIT = 4096.0


def _in_blocks(formula: Callable[[Array, Array], Array]) -> Callable[[Array, Array], Array]:
    """Work on a block of rows at a time, since these forms make a dozen temporary arrays."""

    @wraps(formula)
    def blockwise(parameters: Array, data: Array) -> Array:
        shape = np.broadcast_shapes(parameters.shape, data.shape)
        if len(shape) == 1 or 0 in shape:
            return formula(parameters, data)
        result, both = np.empty(shape[:-1]), (parameters, data)
        for rows in row_blocks(shape):
            block = (x[rows] if x.ndim == len(shape) and len(x) > 1 else x for x in both)
            result[rows] = formula(*block)
        return result

    return blockwise


def log_rising(a: Numbers, n: Numbers) -> Array:
    r"""Return :math:`\log a(a+1)\cdots(a+n-1) = \log\Gamma(a+n) - \log\Gamma(a)`."""
    end = a + n
    if is_moderate(end):
        return gammaln(end) - gammaln(a)
    return n * np.log(end) + (a * np.log1p(n / a) - n) + _remainder_after(a, n)


def log_multisets(a: Numbers, n: Numbers) -> Array:
    r"""Return :math:`\log\frac{a(a+1)\cdots(a+n-1)}{n!}`, accurately if either is small."""
    end = a + n
    if is_moderate(end):
        return gammaln(end) - gammaln(a) - gammaln(n + 1)
    if is_few(a):  # cancel n! on paper, which leaves about a factors instead of n
        return log_rising(n + 1, a) - np.log(end) - gammaln(a)
    return log_rising(a, n) - gammaln(n + 1)


@_in_blocks
def log_evidence(alpha: Array, counts: Array) -> Array:
    r"""Return :math:`\log B(\alpha + N) - \log B(\alpha)`, for one sequence with these counts."""
    log_p, residual = _log_proportions(alpha + counts), _residual(alpha, counts)
    return total(counts * log_p) + _log_occam_factor(alpha, counts, log_p, residual)


@_in_blocks
def log_pmf(alpha: Array, counts: Array) -> Array:
    r"""Return :math:`\log\frac{N!}{\prod_k N_k!} + \log B(\alpha + N) - \log B(\alpha)`."""
    alpha_0, n = total(alpha), total(counts)
    if is_few(alpha_0) or is_few(n):
        return total(log_multisets(alpha, counts)) - log_multisets(alpha_0, n)
    log_p, residual = _log_proportions(alpha + counts), _residual(alpha, counts)
    multinomial = _log_multinomial(counts, log_p, residual)
    return multinomial + _log_occam_factor(alpha, counts, log_p, residual)


@_in_blocks
def log_multinomial_pmf(theta: Array, counts: Array) -> Array:
    r"""Return :math:`\log\frac{N!}{\prod_k N_k!} + \sum_k N_k \log\theta_k`."""
    with np.errstate(divide="ignore"):
        log_theta = np.log(theta)
    return _log_multinomial(counts, log_theta, counts - total(counts)[..., None] * theta)


@_in_blocks
def log_density(alpha: Array, theta: Array) -> Array:
    r"""Return :math:`\sum_k (\alpha_k - 1)\log\theta_k - \log B(\alpha)`.

    Where one factor of the density is zero and another is infinite, the zero wins.
    """
    alpha_0 = total(alpha)
    on_edge = theta == 0
    log_theta = np.log(theta + on_edge)  # the factors on an edge are put in at the end
    deviances = deviance(alpha, log_theta, alpha - alpha_0[..., None] * theta)
    result = _remainder(alpha_0) - total(_remainder(alpha)) - total(deviances + log_theta)
    if on_edge.any():
        result = np.where((on_edge & (alpha < 1)).any(axis=-1), np.inf, result)
        result = np.where((on_edge & (alpha > 1)).any(axis=-1), -np.inf, result)
    return result


def pair(first: Numbers, second: Numbers) -> Array:
    """Stack two arrays as the categories of a two-category Dirichlet."""
    both = np.empty((2, *np.broadcast(first, second).shape))
    both[0], both[1] = first, second
    # NumPy is several times quicker when each category lies together in memory.
    return both.transpose(*range(1, both.ndim), 0)


def total(x: Array) -> Array:
    """Sum over the categories. Adding two columns is much quicker than a general sum."""
    return x[..., 0] + x[..., 1] if x.shape[-1] == 2 else x.sum(axis=-1)


def sum_of_others(x: Array) -> Array:
    """For each category, sum all the others. Subtracting from the total would lose small ones."""
    if x.shape[-1] == 2:
        return x[..., ::-1]
    everything = x.sum(axis=-1, keepdims=True)
    dominant = x > 0.75 * everything
    return np.where(dominant, (x * ~dominant).sum(axis=-1, keepdims=True), everything - x)


def log_beta(alpha: Array) -> Array:
    """Return the log of the multivariate beta function, for moderate arguments."""
    # eq-multivariate-beta, eq-beta-function: gammaln is log Γ
    return gammaln(alpha).sum(axis=-1) - gammaln(alpha.sum(axis=-1))


def log_coefficient(counts: Array) -> Array:
    """Return log N! / (N_1! ... N_K!), the number of orders of these counts, for moderate N."""
    return gammaln(total(counts) + 1) - total(gammaln(counts + 1))


def dirichlet_draws(alpha: Array, shape: tuple[int, ...], generator: np.random.Generator) -> Array:
    """Draw from Dirichlets: in logs, unless it is one die whose gammas cannot all underflow."""
    if alpha.ndim == 1 and alpha.max() >= 0.5:
        return generator.dirichlet(alpha, shape)
    return normalise(log_gamma_draws(np.broadcast_to(alpha, (*shape, alpha.shape[-1])), generator))


def log_gamma_draws(shape: Array, generator: np.random.Generator) -> Array:
    """Draw the logs of gamma variables, which for tiny shapes would themselves underflow to 0.

    Gamma(a) is distributed as Gamma(a + 1) * Uniform ** (1 / a).
    """
    log_uniform = -generator.standard_exponential(shape.shape)
    return np.log(generator.standard_gamma(shape + 1)) + log_uniform / shape


def is_few(factors: Numbers | Integers) -> bool:
    """Say whether the log of a product of so many factors, however large, can cancel safely."""
    return is_moderate(8.0 * factors)


def is_moderate(x: Numbers) -> bool:
    """Say whether log-gammas of arguments up to x can be subtracted as they are."""
    return bool((x.max(initial=0) if isinstance(x, np.ndarray) else x) <= PLAIN_LIMIT)


def is_moderate_die(alpha: Array, counts: Array) -> bool:
    """Say whether log_beta is accurate for a posterior. Each category adds some rounding."""
    return is_moderate(total(alpha) + total(counts) + alpha.shape[-1])


def _log_proportions(x: Array) -> Array:
    """Return log(x / total), accurate even where one category holds nearly everything."""
    return -np.log1p(sum_of_others(x) / x)


def _residual(alpha: Array, counts: Array) -> Array:
    """Return how far each count lies above what the posterior mean expects of it."""
    alpha_0, n = total(alpha)[..., None], total(counts)[..., None]
    return counts * (alpha_0 / (alpha_0 + n)) - alpha * (n / (alpha_0 + n))


def _log_occam_factor(alpha: Array, counts: Array, log_p: Array, residual: Array) -> Array:
    """Return the log evidence less the log likelihood at the posterior mean."""
    each = _remainder_after(alpha, counts) - deviance(alpha, log_p, -residual)
    return total(each) - _remainder_after(total(alpha), total(counts))


def _log_multinomial(counts: Array, log_p: Array, residual: Array) -> Array:
    each = _factorial_remainder(counts) + deviance(counts, log_p, residual)
    return _factorial_remainder(total(counts)) - total(each)


def _remainder(x: Numbers) -> Array:
    """Return R(x) = log Γ(x) - (x log x - x), by Stirling's series once x is large."""
    x = np.asarray(x)
    inverse = 1 / np.maximum(x, 30.0)
    square = inverse * inverse
    series = inverse * (1 / 12 - square * (1 / 360 - square * (1 / 1260 - square / 1680)))
    result = np.asarray(0.5 * np.log(2 * np.pi * inverse) + series)
    if (is_small := x < 30).any():
        small = x[is_small]
        result[is_small] = gammaln(small) - xlogy(small, small) + small
    return result


def _remainder_after(alpha: Numbers, n: Numbers) -> Array:
    """Return R(alpha + n) - R(alpha)."""
    return _remainder(alpha + n) - _remainder(alpha)


def _factorial_remainder(n: Array) -> Array:
    """Return log n! - (n log n - n), which is 0 at n = 0."""
    nonzero = n + (n == 0)
    return (n > 0) * (_remainder(nonzero) + np.log(nonzero))


def deviance(x: Array, log_p: Array, residual: Array) -> Array:
    """Return x log(x/m) - (x - m), where m is p times x's total and residual is x - m.

    The two terms cancel when x is near m, so there we use their series in (x - m)/(x + m).
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        v = residual / (2 * x - residual)
        square = v * v
        odd_powers = v * square * (1 / 3 + square * (1 / 5 + square * (1 / 7 + square / 9)))
        near, is_near = residual * v + 2 * x * odd_powers, square < 1e-3
        if is_near.all():
            return near
        far = np.where(x > 0, x * (np.log(x / total(x)[..., None]) - log_p), 0) - residual
        return np.where(is_near, near, far)
