"""Naive Bayes for features that take one of several levels."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from lib import checks
from lib._arrays import Array, Indices, row_blocks
from lib._labels import shortlist
from lib.dirichlet import Dirichlet
from lib.naive_bayes._merge import Shard
from lib.naive_bayes._validation import (
    Labels,
    Table,
    by_column,
    dense,
    one_each,
    stored_values,
    take_rows,
    without_duplicates,
)
from lib.naive_bayes.base import added_counts, information, log_or_uniform, subtract_counts
from lib.naive_bayes.conjugate import ConjugateNB

Tally: TypeAlias = tuple[NDArray, Array]  # one column's sorted levels, and their (L, K) counts

# The levels of all the columns are numbered in one run, after two numbers that mean no level.
UNKNOWN, MISSING, FIRST_LEVEL = 0, 1, 2


@dataclass(kw_only=True, eq=False, repr=False)
class CategoricalNB(ConjugateNB):
    r"""One die for each feature and class, each with a symmetric Dirichlet prior.

    .. math::

        p(x \mid y = c) = \prod_j \theta_{jc x_j}, \qquad
        \bar\theta_{jck} = \frac{N_{jck} + \alpha}{N_c + K_j \alpha}

    Any value can be a level. The :math:`K_j` levels of a column are those seen in training or
    declared, here or by a pandas ``category`` dtype. A missing value drops out of the product.

    Parameters
    ----------
    alpha : float, or one float for each column
        The pseudo-count of each level.
    categories : dict or list, optional
        All the levels of some columns, by column name, or a list with an entry for each column.
    min_categories : int, or one int for each column, optional
        Declares the levels 0, 1, ..., ``min_categories - 1``, as in scikit-learn.
    handle_unknown : "error" or "ignore"
        Whether to refuse to predict from a level that is not known, or to treat it as missing.
    estimate, fit_prior, class_prior, class_alpha, force_alpha
        See :mod:`lib.naive_bayes`.

    Attributes
    ----------
    categories_ : list of J arrays
        The sorted levels of each column; ``n_categories_`` says how many.
    category_count_ : list of J arrays of shape (L, K_j)
        :math:`N_{jck}`.
    feature_log_prob_ : list of J arrays of shape (L, K_j)
        :math:`\log \theta_{jck}`.

    Examples
    --------
    >>> model = CategoricalNB().fit([["sun"], ["sun"], ["rain"]], ["walk", "walk", "bus"])
    >>> model.predict_proba([["rain"]]).round(3).tolist()
    [[0.571, 0.429]]
    """

    _input_tags = ("sparse", "allow_nan", "categorical", "string")

    alpha: Any = 1.0
    categories: Any = None
    min_categories: Any = None
    handle_unknown: str = "error"
    estimate: str = "mean"
    fit_prior: bool = True
    class_prior: Any = None
    class_alpha: Any = None
    force_alpha: bool = True

    def _count(self, X: Table, labels: Labels) -> None:
        width = _grid_width(X)
        if 0 < width * len(labels.classes) * X.shape[1] <= max(2**22, X.size):
            tallies = _tally_grid(X, labels, width)
        else:
            tallies = [_tally(*column, labels) for column in _factorised(X, self._names)]
        self._declared = self._declared_levels(X, [levels for levels, _ in tallies])
        for j, levels in self._declared.items():
            unseen = _sorted_levels(levels), np.zeros((len(labels.classes), len(set(levels))))
            tallies[j] = _add_tallies([unseen, tallies[j]])
        self.categories_, self.category_count_ = map(list, zip(*tallies, strict=True))
        for j, levels in by_column("categories", self.categories, self._names).items():
            if extra := list(set(self.categories_[j].tolist()) - set(levels)):
                raise ValueError(
                    f"Column {self._names[j]!r} has the level {shortlist(extra)}, which is not "
                    "among its declared categories."
                )

    @np.errstate(divide="ignore", invalid="ignore")
    def _estimate(self) -> None:
        checks.choice("handle_unknown", self.handle_unknown, ("error", "ignore"))
        self.n_categories_ = sizes = np.array([len(levels) for levels in self.categories_])
        self._alpha = np.full(len(sizes), self._read_alpha(self.alpha))
        self._added = np.asarray(added_counts("alpha", self._alpha, self.estimate))

        # All the columns lie side by side, so each one's N_c, K and α are repeated for its levels.
        n_jck = np.hstack(self.category_count_)
        n_c = self._sum_levels(n_jck).repeat(sizes, axis=1)
        K, alpha = sizes.repeat(sizes), self._added.repeat(sizes)
        theta = (n_jck + alpha) / (n_c + K * alpha)  # eq-nb-categorical
        log_theta = log_or_uniform(theta, K)

        # A row for each level, after rows of zeros: an unknown or missing value adds nothing.
        self._log_theta = np.vstack([np.zeros((FIRST_LEVEL, len(n_c))), log_theta.T])
        spans = list(pairwise([0, *sizes.cumsum().tolist()]))
        self.feature_log_prob_ = [log_theta[:, start:end] for start, end in spans]
        self._level_numbers = [
            {level: k for k, level in enumerate(levels.tolist(), FIRST_LEVEL + start)}
            for levels, (start, _) in zip(self.categories_, spans, strict=True)
        ]

    def _log_likelihood(self, X: Table, relative: bool) -> Array:
        """``X`` holds the numbers of the levels, as ``_blocks`` gives them."""
        ones = np.ones(X.size), X.ravel(), np.arange(0, X.size + 1, X.shape[1])
        indicator = sparse.csr_array(ones, (len(X), len(self._log_theta)))  # 1 where x_j = k
        # eq-nb-assumption, eq-categorical: log p(x | y = c) = Σ_j Σ_k I(x_j = k) log θ_jck
        return indicator @ self._log_theta

    def _posterior(self, j: int | None, c: int | slice) -> Dirichlet:
        if j is None:
            raise ValueError("Name the feature: each column has a Dirichlet over its own levels.")
        posterior = self._prior(j).update(self.category_count_[j][c])
        return posterior._labelled((pd.Index(self.categories_[j]),))

    def _log_evidence(self) -> float:
        columns = np.flatnonzero(self.n_categories_).tolist()
        return float(
            np.sum([self._prior(j).log_evidence(self.category_count_[j]) for j in columns])
        )

    @np.errstate(divide="ignore", invalid="ignore")
    def _left_out_log_likelihoods(self, X: Table, labels: Labels) -> Array:
        counts = np.hstack([np.zeros((len(self.classes_), FIRST_LEVEL)), *self.category_count_])
        totals, sizes = self._sum_levels(counts[:, FIRST_LEVEL:]), self.n_categories_
        support = counts.sum(axis=0)
        support[MISSING] = np.inf
        for j, declared in self._declared.items():  # no row can take a declared level away
            support[[self._level_numbers[j][level] for level in declared]] = np.inf
        scores = np.empty((X.shape[0], len(self.classes_)))
        for rows, levels in self._numbered(X):
            c, weight = labels.codes[rows], labels.weights[rows, None]
            alone = support[levels] <= weight * (1 + 1e-13)
            self._refuse_unknown(X, rows, alone, "is unknown once its one row is left out")
            levels = np.where(alone, MISSING, levels)
            count = subtract_counts(counts[c[:, None], levels], weight) + self._added
            total = subtract_counts(totals[c], weight) + sizes * self._added
            own = log_or_uniform(count / total, sizes).sum(axis=1, where=levels != MISSING)
            scores[rows] = self._log_likelihood(levels, relative=False)
            scores[rows][np.arange(len(c)), c] = own
        return scores

    def _merge(self, shards: list[Shard]) -> None:
        def in_order(shard: Shard) -> Iterator[Tally]:
            for j in np.arange(self.n_features_in_)[shard.columns]:
                yield shard.model.categories_[j], shard.by_class(shard.model.category_count_[j])

        tallies = map(_add_tallies, zip(*map(in_order, shards), strict=True))
        self.categories_, self.category_count_ = map(list, zip(*tallies, strict=True))

    def _log_terms(self, x: Table) -> Array:
        _, levels = next(self._blocks(x))
        return self._log_theta[levels[0]].T

    def _mutual_information(self) -> Array:
        theta = np.exp(self._log_theta[FIRST_LEVEL:].T)
        return self._sum_levels(information(self.class_prior_, theta))

    def _draw(self, y: Indices, rng: np.random.Generator, length: int) -> Table:
        columns = {}
        for j, levels in enumerate(self.categories_):
            below = np.exp(self.feature_log_prob_[j]).cumsum(axis=1)[y, :-1]
            drawn = (rng.random((len(y), 1)) >= below).sum(axis=1)
            columns[j] = levels[drawn] if len(levels) else np.full(len(y), np.nan)
        X = pd.DataFrame(columns)
        return X.to_numpy() if self._columns is None else X

    def _prior(self, j: int) -> Dirichlet:
        return Dirichlet(np.full(self.n_categories_[j], checks.positive("alpha", self._alpha[j])))

    def _sum_levels(self, by_level: Array) -> Array:
        """Sum the last axis over the levels of each column, of which there may be none."""
        sizes = self.n_categories_
        sums = np.zeros((*by_level.shape[:-1], len(sizes)))
        sums[..., sizes > 0] = np.add.reduceat(by_level, (sizes.cumsum() - sizes)[sizes > 0], -1)
        return sums

    # The rest turns values of any kind into the numbers of their levels.

    def _convert(self, X: Table) -> Table:
        if isinstance(X, pd.DataFrame):
            dtype, *others = set(X.dtypes.tolist())
            if not others and isinstance(dtype, np.dtype) and dtype.kind in "iuf":
                return X.to_numpy()
        return without_duplicates(X)

    def _blocks(self, X: Table) -> Iterator[tuple[slice, Indices]]:
        for rows, levels in self._numbered(X):
            self._refuse_unknown(X, rows, levels == UNKNOWN, "was not seen in training")
            yield rows, levels

    def _numbered(self, X: Table) -> Iterator[tuple[slice, Indices]]:
        """Yield blocks of rows, with each value replaced by its level's number."""

        def look_up(j: int, values: Iterable[Any]) -> list[int]:
            return [MISSING, *(self._level_numbers[j].get(value, UNKNOWN) for value in values)]

        if width := _grid_width(X):
            grid = np.array([look_up(j, range(width - 1)) for j in range(X.shape[1])])
            for rows in row_blocks(X.shape):
                yield rows, grid.take(_grid_slots(X[rows], width))
            return
        # The blocks are tall, since each column of each one costs a call to pandas.
        for rows in row_blocks(X.shape, fewest=256 if sparse.issparse(X) else 8192):
            columns = enumerate(_factorised(take_rows(X, rows), self._names))
            yield rows, np.transpose([np.take(look_up(j, seen), k + 1) for j, (k, seen) in columns])

    def _refuse_unknown(self, X: Table, rows: slice, unknown: NDArray, fault: str) -> None:
        if self.handle_unknown == "error" and unknown.any():
            i, j = np.argwhere(unknown)[0]
            row = take_rows(X, np.array([rows.start + i]))
            level = (row.iloc[:, j] if isinstance(row, pd.DataFrame) else dense(row)[:, j]).tolist()
            raise ValueError(
                f"The level {level[0]!r} of column {self._names[j]!r} {fault}. Declare it in "
                'categories, or pass handle_unknown="ignore" to treat it as missing.'
            )

    def _declared_levels(self, X: Table, seen: list[NDArray]) -> dict[int, list[Any]]:
        """Return the levels that a dtype or a setting gives to each column, by its position."""
        names, declared = self._names, {}
        for j, dtype in enumerate(X.dtypes if isinstance(X, pd.DataFrame) else []):
            if isinstance(dtype, pd.CategoricalDtype):
                declared[j] = dtype.categories.tolist()
        for j, levels in by_column("categories", self.categories, names).items():
            if isinstance(levels, str | Mapping) or not np.iterable(levels):
                raise TypeError(f"categories needs a list of levels for column {names[j]!r}.")
            declared[j] = pd.Series(list(levels), dtype=object).tolist()
            if any(pd.isna(level) is True for level in declared[j]):
                raise ValueError("categories must not list NaN or None, which mean missing.")
        if self.min_categories is not None:
            least = one_each("min_categories", self.min_categories, names, "column")
            for j, size in enumerate(np.full(len(names), checks.whole("min_categories", least))):
                if not all(isinstance(level, Real | np.bool_) for level in seen[j].tolist()):
                    raise ValueError(
                        f"min_categories is for numbered levels, unlike column {names[j]!r}."
                    )
                declared[j] = [*declared.get(j, []), *range(int(size))]
        return declared


def _factorised(X: Table, names: Sequence[Any]) -> Iterator[tuple[Indices, list[Any]]]:
    """Yield each column as positions (-1 if missing) in a list of its distinct values."""
    if isinstance(X, pd.DataFrame):
        columns: Iterable[Any] = (column for _, column in X.items())
    elif isinstance(X, np.ndarray):
        columns = X.T
    else:
        transposed = X.T.tocsr()
        columns = (x for some in row_blocks(transposed.shape) for x in dense(transposed[some]))
    for name, column in zip(names, columns, strict=True):
        try:
            codes, values = pd.factorize(column, size_hint=64)
        except TypeError as error:
            raise TypeError(f"Column {name!r} holds what cannot be a level: {error}") from None
        yield codes, values.tolist()


def _tally(codes: Indices, values: list[Any], labels: Labels) -> Tally:
    """Count N_jck for one column j. A row of weight zero shows no level."""
    n_classes = len(labels.classes)
    slots = (codes + 1) * n_classes + labels.codes  # the first slots are for missing values
    by_slot = np.bincount(slots, labels.weights, (len(values) + 1) * n_classes)
    counts = by_slot.reshape(-1, n_classes)[1:].T.astype(float)
    seen = counts.any(axis=0)
    return _add_tallies([(np.fromiter(values, object, len(values))[seen], counts[:, seen])])


def _add_tallies(tallies: Sequence[Tally]) -> Tally:
    """Add up the counts of one column, matching the levels by value."""
    levels = _sorted_levels(level for some, _ in tallies for level in some.tolist())
    position = {level: k for k, level in enumerate(levels.tolist())}
    total = np.zeros((len(tallies[0][1]), len(levels)))
    for some, counts in tallies:
        total[:, [position[level] for level in some.tolist()]] += counts
    return levels, total


def _sorted_levels(values: Iterable[Any]) -> NDArray:
    """Return the distinct values in order; kinds that do not compare are ordered by kind."""
    distinct = set(values)
    try:
        levels = sorted(distinct)
    except TypeError:
        levels = sorted(distinct, key=lambda level: (type(level).__name__, repr(level)))
    if {type(level) for level in levels} in ({int}, {float}, {bool}):
        array = np.array(levels)
        if array.tolist() == levels:
            return array
    return np.fromiter(levels, dtype=object, count=len(levels))


# Levels coded 0, 1, 2, ... need no hashing, which makes a large table several times quicker. The
# value itself is a position in a grid, with a row for each column and a first slot for "missing".


def _grid_width(X: Table) -> int:
    """Return the slots that a column needs if all values are small whole numbers, or else 0."""
    if isinstance(X, pd.DataFrame) or X.dtype.kind not in "iuf":
        return 0
    values = stored_values(X)
    least, most = np.fmin.reduce(values, None, initial=0), np.fmax.reduce(values, None, initial=0)
    if least < 0 or most > 255 or (X.dtype.kind == "f" and (values > np.floor(values)).any()):
        return 0
    return int(most) + 2


def _grid_slots(X: Table, width: int) -> Indices:
    values = np.fmax(dense(X), -1) if X.dtype.kind == "f" else dense(X)  # NaN becomes -1
    return values.astype(np.intp, copy=False) + (np.arange(X.shape[1]) * width + 1)


def _tally_grid(X: Table, labels: Labels, width: int) -> list[Tally]:
    grid = np.zeros((len(labels.classes), X.shape[1], width))
    for rows in row_blocks(X.shape):
        slots = _grid_slots(X[rows], width)
        slots += labels.codes[rows, None] * grid[0].size
        np.add.at(grid.reshape(-1), slots.ravel(), labels.weights[rows].repeat(X.shape[1]))
    values = np.arange(width - 1).astype(float if X.dtype.kind == "f" else int)
    counts = grid[:, :, 1:]
    return [(values[seen], counts[:, j, seen]) for j, seen in enumerate(counts.sum(axis=0) > 0)]
