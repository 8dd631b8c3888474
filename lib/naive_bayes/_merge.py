"""Lining up the classes and columns of several fitted models, so that their counts can be added."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lib._arrays import Array, Indices
from lib._labels import locate
from lib.naive_bayes._validation import as_list, distinct_labels


class Shard(NamedTuple):
    """A fitted model, and where its classes and columns lie in a merged one."""

    model: Any
    n_classes: int
    rows: Indices  # the merged position of each of its classes
    columns: Indices | slice  # its own position of each merged column

    def by_class(self, statistic: Array) -> Array:
        """Lay out a statistic by the merged classes, with zeros for those that the shard lacks."""
        result = np.zeros((self.n_classes, *statistic.shape[1:]))
        result[self.rows] = statistic
        return result

    def aligned(self, statistic: Array) -> Array:
        """Lay out an (L, J) statistic by the merged classes and columns."""
        return self.by_class(statistic[:, self.columns])


def line_up(models: Sequence[Any]) -> tuple[NDArray, list[Shard]]:
    """Return the classes of all the models, and a shard for each, in the first's column order."""
    classes, names = models[0].classes_, models[0]._names
    if any(as_list(model.classes_) != as_list(classes) for model in models):
        everyone = [label for model in models for label in as_list(model.classes_)]
        classes, _ = distinct_labels("The list of the models' classes", everyone)
    shards = []
    for model in models:
        rows = locate("The other model", as_list(model.classes_), as_list(classes), "class")
        columns: Indices | slice = slice(None)
        if model._names != names:
            places = locate("The other model", model._names, names, "column", complete=True)
            columns = places.argsort()
        shards.append(Shard(model, len(classes), rows, columns))
    return classes, shards


def added_up(shards: list[Shard], name: str) -> Array:
    """Return the sum of the shards' (L, J) counts of this name."""
    return sum((s.aligned(getattr(s.model, name)) for s in shards), np.zeros(()))


def require_same_settings(model: Any, other: Any) -> None:
    """Refuse to merge models of different kinds, or with different settings."""
    if type(other) is not type(model):
        raise TypeError(f"Cannot merge a {type(model).__name__} with {other!r:.60}.")
    for name, value in other.get_params().items():
        if not _same(value, getattr(model, name)):
            raise ValueError(f"Cannot merge models whose {name} differs.")


def _same(a: Any, b: Any) -> bool:
    """Compare two settings, which may be copies that came back from another process."""
    if isinstance(a, dict | pd.Series) and isinstance(b, dict | pd.Series):
        return set(a.keys()) == set(b.keys()) and all(_same(v, b[k]) for k, v in a.items())
    if isinstance(a, dict | pd.Series) or isinstance(b, dict | pd.Series):
        return False
    if all(isinstance(x, list | tuple | range | np.ndarray | pd.Index) for x in (a, b)):
        return len(a) == len(b) and all(map(_same, a, b))
    return bool(np.all(a == b))
