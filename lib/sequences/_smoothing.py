"""The predictive formula of the n-gram models, and the search for its concentrations.

A level is one length of context. Each holds a pair of arrays: the counts N(u, k) of some tokens
after their contexts, and the counts N(u) of those contexts. Levels run from short to long.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Level: TypeAlias = tuple[Any, Any]

# With at most 12 levels, concentrations in this range cannot make a probability underflow.
WEAKEST, STRONGEST = 1e-12, 1e15


def predictions(levels: Sequence[Level], concentrations: Any, size: int) -> list[Any]:
    """The uniform probability, then each level's prediction, which is the next's prior mean."""
    means = [1 / size]
    for (count, total), concentration in zip(levels, concentrations, strict=True):
        # eq-ngram-predictive, eq-back-off
        means.append((count + concentration * means[-1]) / (total + concentration))
    return means


def loss_and_gradient(
    log_concentrations: NDArray, levels: Sequence[Level], size: int
) -> tuple[float, NDArray]:
    """Minus the mean log prediction, and its derivative by each log concentration."""
    concentrations = np.exp(log_concentrations)
    means, gradient = predictions(levels, concentrations, size), np.zeros(len(levels))
    # The chain rule, from the longest context down: a level depends on the one below it
    # through the weight of its prior.
    sensitivity = -1 / means[-1]
    for i in reversed(range(len(levels))):
        sensitivity *= concentrations[i] / (levels[i][1] + concentrations[i])
        gradient[i] = np.mean(sensitivity * (means[i] - means[i + 1]))
    return -np.log(means[-1]).mean(), gradient


def best_concentrations(levels: Sequence[Level], size: int) -> tuple[float, ...]:
    """The concentrations that give the counted tokens the greatest probability."""
    from scipy.optimize import minimize  # slow to import, and only tuning needs it

    # The loss is flat far from its minimum, so a coarse search chooses where to start.
    starts = [np.full(len(levels), np.log(10.0**power)) for power in range(-1, 6)]
    start = min(starts, key=lambda x: loss_and_gradient(x, levels, size)[0])
    result = minimize(
        loss_and_gradient,
        start,
        args=(levels, size),
        jac=True,
        method="L-BFGS-B",
        bounds=[np.log([WEAKEST, STRONGEST])] * len(levels),
        options={"ftol": 1e-14, "gtol": 1e-9},
    )
    # Later digits depend on the machine, and would change the text that a seeded model draws.
    return tuple(float(f"{value:.4g}") for value in np.exp(result.x).clip(WEAKEST, STRONGEST))
