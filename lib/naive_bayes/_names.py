"""Matching by name, never by position: labels, levels, columns and priors."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.exceptions import DataConversionWarning

from lib import checks
from lib._numerics.arrays import Numbers


class Labels(NamedTuple):
    """The class of each row, as a position in ``classes``, and each row's weight."""

    classes: np.ndarray
    codes: np.ndarray
    weights: np.ndarray

    def take(self, rows: Any) -> "Labels":
        """Select rows by position."""
        return Labels(self.classes, self.codes[rows], self.weights[rows])


def as_array(name: str, values: Any) -> np.ndarray:
    """Convert to an array without letting NumPy turn a number into text, or round an integer."""
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), None, values.data)  # type: ignore[call-overload]
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length.") from None
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        return np.array(values, dtype=object)
    if array.dtype.kind == "f" and isinstance(values, list | tuple) and _beyond_integers(array):
        exact = np.array(values, dtype=object)
        if any(isinstance(x, Integral) and abs(int(x)) > 2**53 for x in exact.flat):
            return exact
    return array


def _beyond_integers(array: np.ndarray) -> bool:
    """Say whether any float is so large that its neighbours are more than 1 apart."""
    return (
        max(np.fmax.reduce(array, None, initial=0), -np.fmin.reduce(array, None, initial=0))
        >= 2**53
    )


def as_list(labels: np.ndarray) -> list[Any]:
    """Convert to Python values, without letting NumPy turn times into counts of nanoseconds."""
    in_nanoseconds = labels.dtype.kind in "Mm" and np.datetime_data(labels.dtype)[0] == "ns"
    return (pd.Index(labels) if in_nanoseconds else labels).tolist()


def read_labels(y: Any, sample_weight: Any, n_rows: int, classes: Any = None) -> Labels:
    """Check labels and weights. The classes are those in ``y``, unless they are declared."""
    seen, codes = distinct_labels("y", y)
    if len(codes) != n_rows:
        raise ValueError(f"X has {n_rows} rows, but y has {len(codes)} labels.")
    if classes is not None:
        codes = locate(as_list(seen), as_list(classes), "class")[codes]
    if sample_weight is None:
        weights = np.broadcast_to(1.0, n_rows) if n_rows > 10_000 else np.ones(n_rows)
    else:
        weights = checks.non_negative("sample_weight", sample_weight, copy=False)
        if np.shape(weights) not in ((), (n_rows,)):
            raise ValueError(f"X has {n_rows} rows, but sample_weight has shape {weights.shape}.")
        weights = np.broadcast_to(weights, n_rows)
    return Labels(seen if classes is None else classes, codes, weights)


def distinct_labels(name: str, y: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes, and the position of each label among them."""
    if y is None:
        raise ValueError("A classifier requires y to be passed, but the target y is None.")
    labels = as_array(name, y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        message = "A column-vector y was passed when a 1d array was expected."
        warnings.warn(message, DataConversionWarning, stacklevel=5)
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"{name} should be a 1d array of labels, but its shape is {labels.shape}.")
    if labels.dtype.kind == "i" and labels.size and labels.min() >= 0 and labels.max() < 1024:
        occurs = np.bincount(labels.astype(np.intp)) > 0  # small whole numbers need no hashing
        return occurs.nonzero()[0].astype(labels.dtype), (occurs.cumsum() - 1)[labels]
    codes, seen = pd.factorize(labels, size_hint=64)  # or its table has a slot for every row
    if (codes < 0).any():
        raise ValueError(f"{name} has a missing label (NaN or None) in row {codes.argmin()}.")
    if seen.dtype == object and not all(isinstance(label, str) for label in seen):
        seen = as_array(name, seen.tolist())
    if seen.dtype.kind == "c" or (
        seen.dtype.kind == "f" and not (np.isfinite(seen) & (seen == np.floor(seen))).all()
    ):
        raise ValueError(f"Unknown label type: {name} must hold classes, not continuous values.")
    try:
        order = seen.argsort()
    except TypeError:
        raise TypeError(f"{name} mixes kinds of label, such as text and numbers.") from None
    return seen[order], order.argsort()[codes]


def locate(wanted: Iterable[Any], known: Sequence[Any], kind: str) -> np.ndarray:
    """Return the position in ``known`` of each wanted name."""
    position = {name: i for i, name in enumerate(known)}
    try:
        return np.array([position[name] for name in wanted], dtype=np.intp)
    except KeyError as error:
        raise ValueError(
            f"There is no {kind} {error.args[0]!r}: the model knows {shortlist(known)}."
        ) from None


def positions(names: Any, given: Any, owner: str, kind: str) -> np.ndarray:
    """Return where each of ``names`` lies in ``given``, which must hold just those names."""
    names, given = list(names), list(given)
    present = set(given)
    if absent := [name for name in names if name not in present]:
        raise ValueError(
            f"{owner} lacks the {kind} {shortlist(absent)}; it has {shortlist(given)}."
        )
    if len(present) < len(given):
        raise ValueError(f"{owner} names a {kind} twice.")
    return locate(given, names, kind).argsort()


def one_each(name: str, value: Any, names: Sequence[Any], kind: str) -> Numbers:
    """Read one non-negative number, or one for each of ``names``: by name if they carry names."""
    if isinstance(value, Mapping | pd.Series):
        entries = list(value.items())
        order = positions(names, (key for key, _ in entries), name, kind)
        value = [entries[i][1] for i in order]
    numbers = checks.non_negative(name, value)
    if type(numbers) is not float and numbers.shape != (len(names),):
        raise ValueError(
            f"{name} needs one number for each {kind} ({len(names)} in all), "
            f"but its shape is {numbers.shape}."
        )
    return numbers


def by_column(name: str, setting: Any, names: Sequence[Any]) -> dict[int, Any]:
    """Read a dict that names some columns, or a list of all, as {position: entry}."""
    if setting is None:
        return {}
    if isinstance(setting, Mapping | pd.Series):
        named = dict(setting)
        return dict(zip(locate(named, names, "column").tolist(), named.values(), strict=True))
    if isinstance(setting, str) or not np.iterable(setting) or len(list(setting)) != len(names):
        raise ValueError(f"{name} must be a dict by column, or a list of {len(names)} entries.")
    return {j: entry for j, entry in enumerate(setting) if entry is not None}


def shortlist(names: Sequence[Any]) -> str:
    """List the first few names, for a message."""
    return ", ".join(map(repr, names[:8])) + (", ..." if len(names) > 8 else "")
