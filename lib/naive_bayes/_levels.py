"""The levels of categorical columns. Any hashable value can be a level."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lib import checks
from lib.naive_bayes._blocks import BLOCK_CELLS, dense_blocks
from lib.naive_bayes._names import Labels, by_column, one_each
from lib.naive_bayes._tables import Table, stored

GRID_WIDTH = 256

Tally = tuple[np.ndarray, np.ndarray]  # one column's sorted levels, and their (L, K) counts


def sorted_levels(values: Iterable[Any]) -> np.ndarray:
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


def add_tallies(tallies: Sequence[Tally]) -> Tally:
    """Add up the counts of one column, matching the levels by value."""
    (levels, total), *rest = tallies
    numbered = rest and levels.dtype != object  # such levels are in order already
    if numbered and all(_identical(some, levels) for some, _ in rest):
        return levels, sum((counts for _, counts in rest), total)
    levels = sorted_levels(level for some, _ in tallies for level in some.tolist())
    position = {level: k for k, level in enumerate(levels.tolist())}
    total = np.zeros((len(tallies[0][1]), len(levels)))
    for some, counts in tallies:
        total[:, [position[level] for level in some.tolist()]] += counts
    return levels, total


def _identical(a: np.ndarray, b: np.ndarray) -> bool:
    return a.dtype == b.dtype and a.tobytes() == b.tobytes()


def tally(table: Table, labels: Labels, names: Sequence[Any]) -> list[Tally]:
    """Count each column's levels in each class. A row of weight zero shows no level."""
    width, n_classes = grid_width(table), len(labels.classes)
    if 0 < width * n_classes * table.shape[1] <= max(2**22, table.size):
        return _tally_grid(table, labels, width)
    tallies = []
    for codes, levels in factorised(table, names):
        slots = (codes + 1) * n_classes + labels.codes  # a missing value has code -1
        counts = np.bincount(slots, labels.weights, (len(levels) + 1) * n_classes)
        counts = counts.reshape(-1, n_classes)[1:].T
        seen = counts.any(axis=0)
        values = np.fromiter(levels, dtype=object, count=len(levels))
        tallies.append(add_tallies([(values[seen], counts[:, seen])]))
    return tallies


def declared_levels(
    table: Table, names: Sequence[Any], categories: Any, min_categories: Any
) -> dict[int, list[Any]]:
    """Return the levels that a dtype or a setting gives to each column, by its position."""
    declared: dict[int, list[Any]] = {}
    if isinstance(table, pd.DataFrame):
        for j, dtype in enumerate(table.dtypes):
            if isinstance(dtype, pd.CategoricalDtype):
                declared[j] = dtype.categories.tolist()
    for j, levels in by_column("categories", categories, names).items():
        if isinstance(levels, str | Mapping) or not np.iterable(levels):
            raise TypeError(f"categories needs a list of levels for column {names[j]!r}.")
        declared[j] = pd.Series(list(levels), dtype=object).tolist()
        if any(pd.isna(level) is True for level in declared[j]):
            raise ValueError("categories must not list NaN or None, which mean missing.")
    if min_categories is not None:
        least = one_each("min_categories", min_categories, names, "column")
        least = np.broadcast_to(checks.whole("min_categories", least), len(names))
        for j, size in enumerate(least):
            declared[j] = [*declared.get(j, []), *range(int(size))]
    return declared


def factorised(table: Table, names: Sequence[Any]) -> Iterator[tuple[np.ndarray, list[Any]]]:
    """Yield each column as positions (-1 if missing) in a list of its distinct values."""
    if isinstance(table, pd.DataFrame):
        columns: Iterable[Any] = (_unwrapped(column) for _, column in table.items())
    elif isinstance(table, np.ndarray):
        columns = table.T
    else:
        columns = (column.toarray().ravel() for column in table.T.tocsr())
    for name, column in zip(names, columns, strict=True):
        try:
            codes, levels = pd.factorize(column, size_hint=64)
        except TypeError as error:
            raise TypeError(
                f"Column {name!r} holds a value that cannot be a level: {error}"
            ) from None
        yield codes, levels.tolist()


def _unwrapped(column: pd.Series) -> Any:
    """pandas ignores ``size_hint`` for its own strings, and makes a slot for every row."""
    return np.asarray(column) if isinstance(column.array, pd.arrays.StringArray) else column


# Levels coded 0, 1, 2, ... need no hashing: the value itself is a position in a grid, whose rows
# are the columns of X and whose first slot is for missing values.


def grid_width(table: Table) -> int:
    """Return the slots that a column needs if all values are small whole numbers, or else 0."""
    if isinstance(table, pd.DataFrame) or table.dtype.kind not in "iuf":
        return 0
    values = stored(table)
    if values.dtype.kind == "f":
        largest = np.fmax.reduce(values, axis=None, initial=0)
        pieces = np.array_split(values, values.size // 2**15 + 1)
        if any(((x < 0) | (x > np.floor(x))).any() for x in pieces):
            return 0
    else:  # read as unsigned, a negative number is large, so one pass checks both ends
        largest = values.view(values.dtype.str.replace("i", "u")).max(initial=0)
    limit = GRID_WIDTH if values.dtype.kind == "f" else min(GRID_WIDTH, np.iinfo(values.dtype).max)
    return int(largest) + 2 if largest < limit else 0


def integers(block: np.ndarray) -> np.ndarray:
    return (np.fmax(block, -1) if block.dtype.kind == "f" else block).astype(np.intp, copy=False)


def _tally_grid(table: Table, labels: Labels, width: int) -> list[Tally]:
    (n_rows, n_columns), n_classes = table.shape, len(labels.classes)
    grid, weighted = np.zeros((n_classes, n_columns, width)), (labels.weights != 1).any()
    zeros = np.arange(1, grid.size, width).reshape(n_classes, n_columns)  # the slots of level 0
    cells = min(BLOCK_CELLS, 1000 + n_rows * n_columns // 8)  # small beside a small table too
    for rows, block in dense_blocks(table, cells, fewest=4):
        slots = zeros.take(labels.codes[rows], axis=0)
        slots += integers(block)
        weights = labels.weights[rows].repeat(n_columns) if weighted else 1.0
        np.add.at(grid.reshape(-1), slots.ravel(), weights)
        del slots  # or two blocks would be in memory at once
    values = np.arange(width - 1).astype(float if table.dtype.kind == "f" else int)
    counts = grid[:, :, 1:]
    seen = counts.sum(axis=0) > 0
    return [
        (values, counts[:, j].copy()) if every else (values[seen[j]], counts[:, j, seen[j]])
        for j, every in enumerate(seen.all(axis=1).tolist())
    ]
