"""Reading ``X``: arrays, lists, sparse matrices and DataFrames, with columns matched by name."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from lib import checks
from lib._numerics.arrays import widened
from lib.naive_bayes._names import as_array, positions

Table: TypeAlias = Any  # a two-dimensional array, a CSR or CSC matrix, or a DataFrame


def read_table(X: Any) -> Table:
    """Return ``X`` as a table with at least one row and one column. A sparse one becomes CSR."""
    return read_as_stored(X.tocsr() if sparse.issparse(X) and X.format == "csc" else X)


def read_as_stored(X: Any) -> Table:
    """Do the same but leave CSC as it is: multiplying by it is quicker than converting it."""
    if sparse.issparse(X):
        X = X if X.format in ("csr", "csc") else _by_rows(X)
    elif not isinstance(X, pd.DataFrame):
        X = as_array("X", X)
    if X.ndim != 2:
        raise ValueError(
            f"X must have a row for each example and a column for each feature, but its shape "
            f"is {X.shape}. Reshape your data: [row] is a table of one example."
        )
    if 0 in X.shape:
        empty = "feature" if X.shape[0] else "sample"
        raise ValueError(f"X has 0 {empty}(s) (shape={X.shape}) while a minimum of 1 is required.")
    if not isinstance(X, pd.DataFrame) and X.dtype.kind == "c":
        raise ValueError("Complex data not supported: X must hold real numbers.")
    return X


def _by_rows(X: Any) -> Table:
    """Convert to CSR. Entries that are listed row after row need only be told where rows end."""
    if X.format != "coo":
        return X.tocsr()
    if X.ndim != 2 or X.dtype == bool or not _never_falls(X.row):
        return widened(X).tocsr()
    ends = X.row.searchsorted(np.arange(X.shape[0] + 1, dtype=X.row.dtype))
    return sparse.csr_array((X.data, X.col, ends.astype(X.row.dtype)), shape=X.shape)


def _never_falls(rows: np.ndarray, step: int = 2**18) -> bool:
    overlapping = (rows[start : start + step + 1] for start in range(0, len(rows), step))
    return not any((piece[1:] < piece[:-1]).any() for piece in overlapping)


def read_row(x: Any) -> Table:
    """Return one example (a list, Series, dict or table of one row) as a table."""
    if isinstance(x, dict | pd.Series):
        x = pd.DataFrame([dict(x)])
    elif sparse.issparse(x):
        x = x.reshape((1, -1)) if x.ndim == 1 else x
    elif not isinstance(x, pd.DataFrame):
        x = np.atleast_2d(as_array("x", x))
    if x.shape[0] != 1:
        raise ValueError(f"Pass one example at a time, not {x.shape[0]}.")
    return x


def column_names(table: Table) -> pd.Index | None:
    """Return a DataFrame's column names, which must differ; other tables have none."""
    if not isinstance(table, pd.DataFrame):
        return None
    if not table.columns.is_unique:
        name = Counter(table.columns).most_common(1)[0][0]
        raise ValueError(f"X has more than one column named {name!r}.")
    return table.columns


def in_order(table: pd.DataFrame, columns: pd.Index) -> pd.DataFrame:
    """Return the DataFrame with its columns in the order that the model knows."""
    if table.columns.equals(columns):
        return table
    return table.iloc[:, positions(columns, column_names(table), "X", "column")]


def take_rows(table: Table, rows: Any) -> Table:
    """Select rows by position."""
    return table.iloc[rows] if isinstance(table, pd.DataFrame) else table[rows]


def as_numbers(table: Table) -> Table:
    """Return a dense or sparse table of numbers, with NaN for None and NA."""
    if isinstance(table, pd.DataFrame):
        dtypes = set(table.dtypes.tolist())
        if all(isinstance(dtype, pd.SparseDtype) and dtype.fill_value == 0 for dtype in dtypes):
            return table.sparse.to_coo().tocsr()
        if len(dtypes) == 1 and all(isinstance(d, np.dtype) and d.kind in "biuf" for d in dtypes):
            return table.to_numpy()
        if all(dtype.kind in "biuf" for dtype in dtypes):
            return table.to_numpy(dtype=float, na_value=np.nan)
        return _parse_columns([column.to_numpy(object) for _, column in table.items()], table)
    if table.dtype.kind in "biuf":
        return table
    return _parse_columns(table.T, range(table.shape[1]))


def _parse_columns(columns: Sequence[np.ndarray], names: Any) -> np.ndarray:
    filled = (np.where(pd.isna(column), np.nan, column.astype(object)) for column in columns)
    try:
        parsed = [checks.numbers(f"column {j!r}", x) for j, x in zip(names, filled, strict=True)]
    except TypeError as error:
        raise TypeError(
            f"The X argument must be numeric, and a string or other object is not a number: "
            f"{error}. CategoricalNB and MixedNB take text."
        ) from None
    return np.transpose(parsed)


def without_duplicates(table: Table) -> Table:
    """Add up the entries that a sparse matrix stores twice, leaving the caller's as it is."""
    if sparse.issparse(table) and not table.has_canonical_format:
        table = table.astype(np.promote_types(table.dtype, np.int64))
        table.sum_duplicates()
    return table


def stored(table: Table) -> np.ndarray:
    """Return the numbers that a dense or sparse table holds in memory."""
    return table if isinstance(table, np.ndarray) else table.data


def with_values(table: Table, values: np.ndarray) -> Table:
    """Return a table of the same layout whose stored numbers are ``values``."""
    if isinstance(table, np.ndarray):
        return values
    twin = copy(table)
    twin.data = values
    return twin


def dense(table: Table) -> np.ndarray:
    """Return a small table as an array."""
    return table if isinstance(table, np.ndarray) else without_duplicates(table).toarray()


def refuse_values(table: Table, bad: np.ndarray, names: Sequence[Any], advice: str) -> None:
    """Raise a ``ValueError`` naming the first of the stored numbers that ``bad`` marks, if any."""
    if bad.any():
        where = np.unravel_index(bad.argmax(), bad.shape)
        column = where[1] if isinstance(table, np.ndarray) else table.tocoo().col[where]
        raise ValueError(
            f"{advice}, but column {names[int(column)]!r} holds {stored(table)[where]}."
        )


def find_gaps(table: Table, names: Sequence[Any]) -> np.ndarray | None:
    """Mark the stored numbers that are missing (None if none is), and refuse infinities."""
    values = stored(table)
    if values.dtype.kind != "f" or np.isfinite(values).all():
        return None
    refuse_values(table, np.isinf(values), names, "X must be finite, or NaN where it is missing")
    return np.isnan(values)
