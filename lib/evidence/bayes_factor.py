"""The Bayes factor: the ratio of two models' evidence."""

from typing import Any

import numpy as np

from lib._arrays import Numbers, float_if_scalar
from lib._labels import agreed, counts_aligned


def log_bayes_factor(model: Any, rival: Any, *data: Any, **named: Any) -> Numbers:
    r"""Return how strongly the data favour ``model`` over ``rival``, in natural logarithms.

    .. math:: \log p(\mathcal{D} \mid \mathcal{M}_1) - \log p(\mathcal{D} \mid \mathcal{M}_0)

    Data that neither model can explain raise ``ValueError``.

    Parameters
    ----------
    model, rival : belief
        Two beliefs that have not seen the data: anything with a ``log_evidence`` method.
    *data, **named
        What that method takes, such as ``heads`` and ``tails``, or ``counts``.

    Examples
    --------
    >>> from lib import Beta, Dirichlet
    >>> from lib.evidence import KnownCoin, KnownDie
    >>> round(log_bayes_factor(Beta(1, 1), KnownCoin(0.5), heads=3, tails=0), 4)  # log 2
    0.6931
    >>> round(log_bayes_factor(Dirichlet([1] * 6), KnownDie([1 / 6] * 6), [2, 0, 0, 0, 0, 0]), 4)
    0.539
    """
    for name, belief in (("model", model), ("rival", rival)):
        if not hasattr(belief, "log_evidence"):
            raise TypeError(
                f"{name} must be a belief, such as Beta(1, 1), KnownCoin(0.5) or "
                f"KnownDie([1/6] * 6), but it is {belief!r:.60}"
            )
    labels = agreed(model=getattr(model, "_labels", ()), rival=getattr(rival, "_labels", ()))
    data, named = counts_aligned(data, named, labels)
    # The evidence of a long sequence is a huge number whose last digits are lost. That of its
    # counts is not, and differs only by a coefficient that the two models share.
    if hasattr(model, "_log_count_evidence") and hasattr(rival, "_log_count_evidence"):
        first = model._log_count_evidence(*data, **named)
        second = rival._log_count_evidence(*data, **named)
    else:
        first, second = model.log_evidence(*data, **named), rival.log_evidence(*data, **named)
    if np.any((first == -np.inf) & (second == -np.inf)):
        raise ValueError("the data have probability zero under both models")
    return float_if_scalar(first - second)  # eq-bayes-factor: log p(D | M_1) - log p(D | M_0)
