"""Made-up tables for the classifiers."""

import numpy as np
from scipy import sparse

WORDS_A_DOCUMENT = 100


def dense(rng: np.random.Generator, kind: str, y: np.ndarray, columns: int) -> np.ndarray:
    """Return features of a classifier's own kind, which depend a little on the class."""
    level = rng.uniform(0.25, 0.45, (y.max() + 1, columns))[y]
    if kind == "Gaussian":
        return rng.normal(level)
    if kind == "Categorical":
        return (rng.random(level.shape) ** (3 * level) * 5).astype(np.int64)
    if kind == "Bernoulli":
        return (rng.random(level.shape) < level).astype(float)
    return np.floor(4 * level * rng.standard_exponential(level.shape))


def text(rng: np.random.Generator, documents: int, vocabulary: int) -> sparse.csr_array:
    """Return counts of words whose frequencies fall off as 1/rank, in no order of rank."""
    lengths = rng.integers(WORDS_A_DOCUMENT // 2, WORDS_A_DOCUMENT * 3 // 2, documents)
    document = np.arange(documents, dtype=np.int32).repeat(lengths)
    ranks = ((vocabulary + 1) ** rng.random(len(document))).astype(np.int32) - 1
    word = rng.permutation(vocabulary).astype(np.int32)[ranks]
    return sparse.csr_array((np.ones(len(word)), (document, word)), shape=(documents, vocabulary))
