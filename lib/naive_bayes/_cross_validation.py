"""Folds, held-out scores, and a quick way to score text under many values of ``alpha``."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.model_selection import check_cv

from lib._arrays import Array, Indices
from lib.naive_bayes._validation import Labels


def folds(cv: Any, codes: Indices) -> list[Indices]:
    """Return the test rows of each fold, which must between them hold each row once."""
    splits = list(check_cv(cv, codes, classifier=True).split(codes, codes))
    everyone = np.arange(len(codes))
    tests = [rows for _, test in splits if (rows := everyone[test]).size]
    partitions = [tests, *([everyone[train], everyone[test]] for train, test in splits)]
    if len(tests) < 2 or not all(
        np.array_equal(np.sort(np.concatenate(parts)), everyone) for parts in partitions
    ):
        raise ValueError("cv must test each row once, and train on all the rows outside its fold.")
    return tests


def hits_and_loss(log_posterior: Array, truth: Labels) -> tuple[float, float]:
    """Return the weight of the rows that are classified correctly, and the summed log loss."""
    rows = np.flatnonzero(truth.weights)  # a row of weight zero may have infinite loss
    _, codes, weights = truth.take(rows)
    hits = log_posterior.argmax(axis=1)[rows] == codes
    return float(weights @ hits), float(-weights @ log_posterior[rows, codes])


def group_by_count(X: sparse.csr_array, counts: Array) -> tuple[sparse.csr_array, Array, Indices]:
    """Merge the columns of words whose counts in one class are equal.

    Such words have equal probabilities, and a large vocabulary has only a few hundred different
    counts. Returns the narrow table, the count of each of its columns, and how many words have it.
    """
    group, distinct = pd.factorize(counts, size_hint=256)
    merged = X.data, group.astype(X.indices.dtype)[X.indices], X.indptr
    return sparse.csr_array(merged, (X.shape[0], len(distinct))), distinct, np.bincount(group)
