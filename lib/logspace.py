r"""Turning log scores into probabilities without underflow.

Bayes' rule ends by dividing each score :math:`e^{s_k}` by the sum of them all. The scores
themselves are often too small for a float, so every function here first subtracts the
largest: what all the alternatives share cancels.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import Array

__all__ = ["log_normalise", "log_sum_exp", "normalise"]

UNEXPLAINED = "The data have probability zero under every alternative, so there is no posterior."


def log_sum_exp(log_scores: ArrayLike, axis: int = -1) -> Array:
    r"""Return :math:`\log \sum_k e^{s_k} = m + \log \sum_k e^{s_k - m}`, with :math:`m = \max s_k`.

    The answer is ``-inf`` where every score is ``-inf``.

    Examples
    --------
    >>> round(float(log_sum_exp([-1000, -1000])), 4)
    -999.3069
    """
    scores = np.asarray(log_scores, dtype=float)
    peak = scores.max(axis=axis, keepdims=True, initial=-np.inf)
    peak[~np.isfinite(peak)] = 0
    with np.errstate(divide="ignore"):
        return np.log(np.exp(scores - peak).sum(axis=axis)) + peak.squeeze(axis)  # eq-log-sum-exp


def normalise(log_scores: ArrayLike, axis: int = -1, *, unexplained: str = UNEXPLAINED) -> Array:
    r"""Return the probabilities :math:`p_k = e^{s_k} / \sum_l e^{s_l}`.

    Raises ``ValueError``, with the message ``unexplained``, if every score is ``-inf``.

    Examples
    --------
    >>> normalise([-1000, -1000 + np.log(3), -np.inf]).round(2).tolist()
    [0.25, 0.75, 0.0]
    """
    scores = _below_peak(log_scores, axis, unexplained)
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=axis, keepdims=True)  # eq-bayes-rule, eq-bayes-proportional
    return scores


def log_normalise(
    log_scores: ArrayLike, axis: int = -1, *, unexplained: str = UNEXPLAINED
) -> Array:
    r"""Return the log probabilities :math:`\log p_k = s_k - \log \sum_l e^{s_l}`.

    Raises ``ValueError``, with the message ``unexplained``, if every score is ``-inf``.

    Examples
    --------
    >>> log_normalise([-1000, -3000]).tolist()
    [0.0, -2000.0]
    """
    shifted = _below_peak(log_scores, axis, unexplained)
    shifted -= np.log(np.exp(shifted).sum(axis=axis, keepdims=True))  # eq-log-bayes
    return shifted


def sum_of_logs(formula: Callable[..., Array], *logs: Array) -> Array:
    """Return ``formula(*logs)``, a sum of counts times log probabilities, with 0 log 0 = 0."""
    if all(x.min() > -np.inf for x in logs):
        return formula(*logs)
    result = formula(*(np.where(np.isinf(x), 0, x) for x in logs))
    # With ones for the logs of zero, the same sum counts the impossible things that happened.
    result[formula(*(np.isinf(x) * 1.0 for x in logs)) > 0] = -np.inf
    return result


def _below_peak(log_scores: ArrayLike, axis: int, unexplained: str) -> Array:
    """Return a new array of the scores less their largest, which must be finite."""
    scores = np.asarray(log_scores, dtype=float)
    peak = scores.max(axis=axis, keepdims=True)
    if not np.isfinite(peak).all():
        if not (peak < np.inf).all():
            raise ValueError("Log scores must not be NaN or +inf.")
        raise ValueError(unexplained)
    return scores - peak
