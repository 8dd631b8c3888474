"""The first-order Markov chain."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.sequences._smoothing import predictions
from lib.sequences.ngram import NGram

MAX_STATES_IN_MATRIX = 5000


class MarkovChain(NGram):
    r"""A Markov chain with a Dirichlet for each row: an :class:`NGram` with ``n=2``.

    The first state of a sequence has a Dirichlet of its own, which ``predictive()`` averages.

    Examples
    --------
    >>> MarkovChain(["dry", "wet"]).update(["dry", "dry", "wet"]).predictive().round(2).tolist()
    [0.67, 0.33]
    """

    def __init__(
        self,
        states: Iterable[Hashable],
        concentration: ArrayLike | None = None,
        *,
        backoff: bool = False,
    ) -> None:
        super().__init__(states, 2, concentration, backoff=backoff)

    def transition_matrix(self) -> NDArray[np.float64]:
        r"""Return the matrix whose row :math:`u` is :math:`p(k \mid u, \mathcal{D})`.

        A chain that reaches ``END`` stays there. The limit is 5,000 states.

        >>> MarkovChain(["a", "b"]).update(list("aaab")).transition_matrix().tolist()
        [[0.6, 0.4], [0.5, 0.5]]
        """
        states = self.vocabulary
        if len(states) > MAX_STATES_IN_MATRIX:
            raise ValueError(
                f"{len(states):,} states are too many for a matrix (the limit is "
                f"{MAX_STATES_IN_MATRIX:,}): ask predictive([state]) for one row at a time"
            )
        # The key of the step from u to k is u * base + k, so the first keys make up the matrix.
        counts = self._tallies[-1][0].count_range(0, self._size * self._base)
        counts = counts.reshape(self._size, self._base)[:, :-1]
        levels = [*self._levels_after([])[:-1], (counts, counts.sum(axis=1, keepdims=True))]
        matrix = predictions(levels, self._concentrations, self._size)[-1]
        if (end := self._codebook.end) is not None:
            matrix[end] = np.arange(self._size) == end
        return matrix
