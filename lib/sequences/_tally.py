"""Counting n-grams, with room only for those that occur."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


def pack(rows: NDArray, base: int) -> NDArray:
    """Read each row as the digits of one number, so that n-grams sort and match as integers."""
    # Python's own integers are slower than NumPy's, but cannot overflow.
    dtype = np.int64 if base ** rows.shape[1] < 2**63 else object
    keys = np.zeros(len(rows), dtype)
    for digit in rows.T:
        keys *= base
        keys += digit.astype(dtype, copy=False)
    return keys


def earlier_occurrences(keys: NDArray) -> NDArray[np.int64]:
    """How many times each key has appeared before its own position, without a loop."""
    order, in_order = _sorted(keys)
    steps = np.ones(len(keys), np.int64)
    # Count upwards along the sorted keys, and step back to zero at the first of each.
    firsts = _firsts(in_order)
    steps[firsts] = 1 - np.diff(firsts, prepend=-1)
    earlier = np.empty(len(keys), np.int64)
    earlier[order] = steps.cumsum(out=steps)
    return earlier


def _sorted(keys: NDArray) -> tuple[NDArray[np.int64], NDArray]:
    """The positions that sort the keys, with equal keys left in their order, and those keys."""
    bits = len(keys).bit_length()
    if keys.dtype == object or int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.argsort(keys, kind="stable")
        return order, keys[order]
    # A plain sort is several times quicker, and can carry each position in the key's low bits.
    order, both = np.arange(len(keys), dtype=np.int64), keys << bits
    both |= order
    both.sort()
    return np.bitwise_and(both, 2**bits - 1, out=order), np.right_shift(both, bits, out=both)


def _firsts(in_order: NDArray) -> NDArray[np.intp]:
    """Where each run of equal keys starts."""
    is_first = np.ones(len(in_order), bool)
    is_first[1:] = in_order[1:] != in_order[:-1]
    return np.flatnonzero(is_first)


@dataclass(frozen=True, eq=False)
class Tally:
    """An immutable counter of integer keys, kept sorted."""

    keys: NDArray = field(default_factory=lambda: np.zeros(0, np.int64))
    counts: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))

    def add(self, keys: NDArray) -> "Tally":
        """A new tally that has also counted these keys."""
        new_keys, new_counts = np.unique(keys, return_counts=True)
        if not len(self.keys):
            return Tally(new_keys, new_counts.astype(np.int64, copy=False))
        order, in_order = _sorted(np.concatenate([self.keys, new_keys]))
        return _merged(in_order, np.concatenate([self.counts, new_counts])[order])

    def without_last_digit(self, base: int) -> "Tally":
        """From a tally of n-grams, that of their contexts."""
        return _merged(self.keys // base, self.counts)

    def count(self, keys: NDArray) -> NDArray[np.int64]:
        """The count of each key, which is 0 for one never added."""
        if not len(self.keys):
            return np.zeros(len(keys), np.int64)
        (order, in_order), place = _sorted(keys), np.empty(len(keys), np.intp)
        place[order] = self.keys[:-1].searchsorted(in_order)  # in order, to stay in the cache
        return np.where(self.keys[place] == keys, self.counts[place], 0)

    def count_range(self, first: int, size: int) -> NDArray[np.int64]:
        """The counts of the ``size`` consecutive keys from ``first``."""
        counts = np.zeros(size, np.int64)
        if len(self.keys):
            bounds = np.array([first, first + size], self.keys.dtype)
            found = slice(*np.searchsorted(self.keys, bounds))
            counts[(self.keys[found] - first).astype(np.int64)] = self.counts[found]
        return counts


def _merged(in_order: NDArray, counts: NDArray[np.int64]) -> Tally:
    firsts = _firsts(in_order)
    return Tally(in_order[firsts], np.add.reduceat(counts, firsts))
