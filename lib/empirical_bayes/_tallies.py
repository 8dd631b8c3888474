r"""Tables of counts, reduced to what fitting a Dirichlet to their rows needs.

The log likelihood of the rows is a sum of :math:`\log\Gamma(\alpha_k + v) - \log\Gamma(\alpha_k)`
over the counts :math:`v` in each column, less the same for the row totals with :math:`\alpha_0`.
So the totals are kept as one more column, and a tally gives each column's sum its derivatives.
"""

import math

import numpy as np

from lib._numerics import special
from lib._numerics.arrays import Numbers
from lib.empirical_bayes._columns import LONG_ROW, Columns
from lib.empirical_bayes._condensing import condense


def tally_of(columns: Columns, known_whole: bool) -> "Tally":
    """Return the form in which the likelihood is quickest to evaluate."""
    affordable = 2000 + 8 * min(
        columns.table.size + len(columns.totals), 200 * len(columns.largest)
    )
    small = columns.largest.sum() <= affordable and columns.largest[-1] <= LONG_ROW
    if small and (known_whole or all((x == np.floor(x)).all() for _, x, _ in columns.blocks())):
        return Histograms(columns)
    return Digammas(columns)


class Histograms:
    """Small whole counts, for which a column's sum is that of T[j] log(alpha + j) over j.

    T[j] is the number of rows whose count exceeds j, so the cost does not depend on the rows.
    """

    smallest = 1.0

    def __init__(self, columns: Columns) -> None:
        self.lengths = columns.largest.astype(np.intp) + 1
        ends = self.lengths.cumsum()
        self.starts, self.size = ends - self.lengths, int(ends[-1])
        histograms = np.zeros(self.size + 1)
        for column, counts, weights in columns.blocks():
            cell = counts.astype(np.intp, order="C")
            cell += self.starts[column]
            each = weights if type(weights) is float else np.resize(weights, cell.size)
            np.add.at(histograms, cell.ravel(), each)
        exactly = histograms[1:]  # so that entry j counts the rows with exactly j + 1
        exactly[ends - 1] = 0
        onwards = exactly[::-1].cumsum()[::-1]
        self.above = np.maximum(onwards - onwards[ends - 1].repeat(self.lengths), exactly)
        self.j = np.arange(float(self.size)) - self.starts.repeat(self.lengths)
        self.present = self.above[self.starts]

    def derivatives(self, alpha: Numbers) -> tuple[Numbers, Numbers]:
        """Return each column's first derivative, and minus its second."""
        shifted = alpha.repeat(self.lengths, axis=-1)
        shifted += self.j
        terms = self.above / shifted
        first = np.add.reduceat(terms, self.starts, axis=-1)
        terms /= shifted
        return first, np.add.reduceat(terms, self.starts, axis=-1)

    def log_likelihood(self, mean: Numbers, concentration: float) -> float:
        """Return the log probability of all the rows. The concentration may be infinite."""
        share = np.append(mean, 1.0).repeat(self.lengths)
        terms = self.above * np.log((share + self.j / concentration) / (1 + self.j))
        return float(terms[: self.starts[-1]].sum() - terms[self.starts[-1] :].sum())


class Digammas:
    """Large or fractional counts, for which the derivatives are differences of digammas."""

    def __init__(self, columns: Columns) -> None:
        self.columns, self.smallest = columns, math.inf
        parts = []
        for block in columns.blocks():
            seen = block[1] > 0
            column, values, weights = (np.broadcast_to(x, seen.shape)[seen] for x in block)
            self.smallest = min(self.smallest, values.min(initial=math.inf))
            parts.append(condense(column, values, weights))
        column, values, weights = condense(*map(np.concatenate, zip(*parts, strict=True)))
        order, column = np.argsort(column, kind="stable"), column.astype(np.intp)
        self.values, self.weights, self.lengths = values[order], weights[order], np.bincount(column)
        self.starts, self.size = self.lengths.cumsum() - self.lengths, len(column)
        self.present = np.add.reduceat(self.weights, self.starts)

    def derivatives(self, alpha: Numbers) -> tuple[Numbers, Numbers]:
        """Return each column's first derivative, and minus its second."""
        first, second = _digamma_differences(alpha.repeat(self.lengths, axis=-1), self.values)
        return (
            np.add.reduceat(first * self.weights, self.starts, axis=-1),
            np.add.reduceat(second * self.weights, self.starts, axis=-1),
        )

    def log_likelihood(self, mean: Numbers, concentration: float) -> float:
        """Return the log probability of all the rows. The concentration may be infinite."""
        if not special.is_few(concentration):  # the columns' sums would be huge, and cancel
            return self.columns.log_likelihood(mean, concentration)
        alpha = concentration * np.append(mean, 1.0).repeat(self.lengths)
        terms = self.weights * special.log_multisets(alpha, self.values)
        return float(terms[: self.starts[-1]].sum() - terms[self.starts[-1] :].sum())


Tally = Histograms | Digammas


def _digamma_differences(a: Numbers, v: Numbers) -> tuple[Numbers, Numbers]:
    """Return ψ(a + v) - ψ(a) and ψ'(a) - ψ'(a + v), with no cancellation when a dwarfs v.

    Steps of ψ(x + 1) = ψ(x) + 1/x lead up to 6, from where the asymptotic series for ψ holds.
    """
    first, second, end = np.zeros_like(a), np.zeros_like(a), a + v
    steps = max(0, math.ceil(6 - a.min()))
    for j in range(steps):
        p, q = 1 / (a + j), 1 / (end + j)
        gap = v * p * q
        first += gap
        second += gap * (p + q)

    def series(s: Numbers) -> Numbers:
        return s * (1 / 24 - s * (7 / 960 - s * (31 / 8064 - s * (127 / 30720))))

    p, q = 1 / (a + (steps - 0.5)), 1 / (end + (steps - 0.5))
    first = first + np.log1p(v * p) + (series(q * q) - series(p * p))
    return first, second + v * p * q * (1 - (p * p + p * q + q * q) / 12)
