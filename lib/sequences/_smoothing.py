"""The predictive formula of the n-gram models, and the search for its concentrations.

A level is one length of context. Each holds a pair of arrays: the counts N(u, k) of some tokens
after their contexts, and the counts N(u) of those contexts. Levels run from short to long.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lib._numerics.bulk import row_slices

Level: TypeAlias = tuple[Any, Any]

# With at most 12 levels, concentrations in this range cannot make a probability underflow.
WEAKEST, STRONGEST = 1e-12, 1e15


def predictions(levels: Sequence[Level], concentrations: Any, size: int) -> list[Any]:
    """The uniform probability, then each level's prediction, which is the next's prior mean."""
    means = [1 / size]
    for (count, total), concentration in zip(levels, concentrations, strict=True):
        means.append((count + concentration * means[-1]) / (total + concentration))
    return means


def _blocks(levels: Sequence[Level]) -> Iterator[list[Level]]:
    """A few thousand tokens at a time, whose arithmetic stays in the processor's cache."""
    for part in row_slices(levels[0][0].shape):
        yield [(count[part], total[part]) for count, total in levels]


def log_chances(levels: Sequence[Level], concentrations: Any, size: int) -> NDArray:
    """The log of the top level's prediction, for each token."""
    blocks = _blocks(levels)
    return np.concatenate([np.log(predictions(each, concentrations, size)[-1]) for each in blocks])


def loss_and_slopes(
    log_concentrations: NDArray, levels: Sequence[Level], size: int
) -> tuple[float, NDArray]:
    """Minus the mean log prediction, and its derivative by each log concentration."""
    concentrations = np.exp(log_concentrations)
    loss, slopes, tokens = 0.0, np.zeros(len(levels)), len(levels[0][0])
    for block in _blocks(levels):
        means = predictions(block, concentrations, size)
        loss -= np.log(means[-1]).sum()
        # The chain rule, from the longest context down: a level depends on the one below it
        # through the weight of its prior.
        sensitivity = -1 / means[-1]
        for i in reversed(range(len(levels))):
            sensitivity *= concentrations[i] / (block[i][1] + concentrations[i])
            slopes[i] += np.sum(sensitivity * (means[i] - means[i + 1]))
    return loss / tokens, slopes / tokens


def best_concentrations(levels: Sequence[Level], size: int) -> tuple[float, ...]:
    """The concentrations that give the counted tokens the greatest probability."""
    from scipy.optimize import minimize  # slow to import, and only tuning needs it

    # The loss is flat far from its minimum, so a coarse search chooses where to start.
    starts = [np.full(len(levels), np.log(10.0**power)) for power in range(-1, 6)]
    start = max(starts, key=lambda x: log_chances(levels, np.exp(x), size).sum())
    result = minimize(
        loss_and_slopes,
        start,
        args=(levels, size),
        jac=True,
        method="L-BFGS-B",
        bounds=[np.log([WEAKEST, STRONGEST])] * len(levels),
        options={"ftol": 1e-14, "gtol": 1e-9},
    )
    # Later digits depend on the machine, and would change the text that a seeded model draws.
    return tuple(float(f"{value:.4g}") for value in np.exp(result.x).clip(WEAKEST, STRONGEST))
