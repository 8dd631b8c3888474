r"""Turning log scores into probabilities without underflow.

Bayes' rule ends by dividing each score :math:`e^{s_k}` by the sum of them all. The scores
themselves are often too small for a float, so every function here first subtracts the
largest: what all the alternatives share cancels.
"""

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
        # eq-log-sum-exp, eq-evidence-sum: the peak is z_max
        return peak.squeeze(axis) + np.log(np.exp(scores - peak).sum(axis=axis))


def normalise(log_scores: ArrayLike, axis: int = -1, *, unexplained: str = UNEXPLAINED) -> Array:
    r"""Return the probabilities :math:`p_k = e^{s_k} / \sum_l e^{s_l}`.

    Raises ``ValueError``, with the message ``unexplained``, if every score is ``-inf``.

    Examples
    --------
    >>> normalise([-1000, -1000 + np.log(3), -np.inf]).round(2).tolist()
    [0.25, 0.75, 0.0]
    """
    scores = _below_peak(log_scores, axis, unexplained)
    joint = np.exp(scores, out=scores)  # prior times likelihood, up to a constant
    # eq-bayes-rule, eq-bayes-proportional, eq-softmax-next-token
    joint /= joint.sum(axis=axis, keepdims=True)
    return joint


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


def _below_peak(log_scores: ArrayLike, axis: int, unexplained: str) -> Array:
    """Return a new array of the scores minus their largest, which must be finite."""
    scores = np.asarray(log_scores, dtype=float)
    peak = scores.max(axis=axis, keepdims=True)
    if not np.isfinite(peak).all():
        if not (peak < np.inf).all():
            raise ValueError("Log scores must not be NaN or +inf.")
        raise ValueError(unexplained)
    return scores - peak
