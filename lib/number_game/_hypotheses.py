"""Hypothesis spaces for the number game: named sets of numbers, and optionally every interval."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib import checks
from lib._arrays import Array
from lib._labels import locate
from lib.logspace import log_normalise
from lib.number_game import _intervals as intervals

MAX_LIMIT = 100_000
MAX_TABLE = 50_000_000  # listed hypotheses times limit: one byte each
INTERVAL_SCALE = 10


@dataclass(frozen=True, eq=False)
class Space:
    """The hypotheses and their prior.

    ``sizes`` and ``log_prior`` have an entry for each rule and then, if the space has intervals,
    one for each size from 1 to ``limit``, which stands for any one interval of that size.
    """

    limit: int
    rules: tuple[str, ...]
    rows: Mapping[str, int]
    holds: NDArray[np.bool_]  # holds[row, x - 1]: does this rule hold x?
    sizes: Array
    log_prior: Array

    @property
    def has_intervals(self) -> bool:
        return len(self.sizes) > len(self.rules)

    @property
    def n_hypotheses(self) -> int:
        """How many there are, which can be more than ``len`` may return on a 32-bit machine."""
        return len(self.rules) + self.has_intervals * math.comb(self.limit + 1, 2)

    def __iter__(self) -> Iterator[str]:
        for entry in range(len(self.sizes)):
            yield from self.names(entry, self.limit, 1)

    def names(self, entry: int, least: int, greatest: int) -> Iterator[str]:
        """Name an entry's rule, or those of its intervals that reach from least to greatest."""
        size = entry - len(self.rules) + 1
        if size < 1:
            yield self.rules[entry]
        else:
            for start in intervals.starts(size, least, greatest, self.limit):
                yield intervals.name(start, start + size - 1)

    def find(self, name: str) -> tuple[int, range | None]:
        """Return a hypothesis's entry and, if it is an interval, its members."""
        if name in self.rows:
            return self.rows[name], None
        if self.has_intervals and (members := intervals.parse(str(name), self.limit)):
            return len(self.rules) + len(members) - 1, members
        nearest = get_close_matches(str(name)[:100], self.rules, n=1)
        hint = f": did you mean {nearest[0]!r}?" if nearest else ""
        raise ValueError(f"there is no hypothesis called {name!r:.100}{hint}")


def whole_numbers(name: str, values: Any, limit: int) -> list[int]:
    """Accept one number from 1..limit, or any collection of them."""
    if isinstance(values, (dict, str, bytes)):
        raise TypeError(f"{name} must be numbers, as in [16, 8], but got {values!r:.60}")
    if isinstance(values, range) and values:
        whole_numbers(name, [values[0], values[-1]], limit)  # before a huge range is unrolled
    listed = list(values) if np.iterable(values) else [values]
    if all(type(x) is int and 1 <= x <= limit for x in listed):
        return listed
    if any(isinstance(x, bool | np.bool_) for x in listed):
        raise TypeError(f"{name} must be the numbers themselves, not True and False")
    x = np.asarray(checks.numbers(name, listed))
    if x.ndim > 1:
        raise ValueError(f"{name} must be a flat list of numbers, but it has shape {x.shape}")
    allowed = (x >= 1) & (x <= limit) & (x == np.floor(x))
    checks.require(name, x, allowed, f"whole numbers from 1 to {limit}")
    return x.astype(int).tolist()


def checked_limit(limit: int) -> int:
    """Accept the largest number of a game."""
    limit = checks.integer("limit", limit, minimum=1)
    checks.require("limit", limit, limit <= MAX_LIMIT, f"at most {MAX_LIMIT:,}")
    return limit


def listed_space(
    hypotheses: Mapping[str, Iterable[int]], prior: Mapping[str, float] | None, limit: int
) -> Space:
    """Build a space from named sets, with prior weights that are matched by name."""
    limit = checked_limit(limit)
    if not isinstance(hypotheses, Mapping) or not all(isinstance(h, str) for h in hypotheses):
        raise TypeError('hypotheses must map names to numbers, as in {"small": [1, 2, 3]}')
    if not hypotheses:
        raise ValueError("hypotheses is empty: the game needs at least one")
    if len(hypotheses) * limit > MAX_TABLE:
        raise ValueError(
            f"the number of hypotheses times limit must be at most {MAX_TABLE:,}, but it is "
            f"{len(hypotheses) * limit:,}; NumberGame.mixture has every interval without a list"
        )
    holds = np.zeros((len(hypotheses), limit), dtype=bool)
    for row, (name, members) in enumerate(hypotheses.items()):
        numbers = whole_numbers(f"hypotheses[{name!r}]", members, limit)
        if not numbers:
            raise ValueError(f"the hypothesis {name!r} is empty, so it can give no examples")
        holds[row, np.array(numbers) - 1] = True
    rules = tuple(hypotheses)
    rows = {name: row for row, name in enumerate(rules)}
    return Space(limit, rules, rows, holds, holds.sum(axis=1, dtype=float), _log_prior(prior, rows))


def _log_prior(prior: Mapping[str, float] | None, rows: Mapping[str, int]) -> Array:
    if prior is None:
        return log_normalise(np.zeros(len(rows)))
    if not hasattr(prior, "keys"):
        raise TypeError('prior must map each name to its weight, as in {"small": 3, "big": 1}')
    given = dict(prior)
    locate("prior", given, list(rows), "hypothesis", complete=True)
    labels = {f"prior[{name!r}]": given[name] for name in rows}
    weights = [checks.single(label, checks.non_negative(label, w)) for label, w in labels.items()]
    with np.errstate(divide="ignore"):
        return log_normalise(np.log(weights), unexplained="prior needs a weight above zero")


def classic_space() -> Space:
    """The 32 hypotheses of the lectures, on 1..100."""
    rules = _arithmetic(100, multiples=range(3, 11), endings=range(1, 10))
    rules["all numbers"] = range(1, 101)
    unnatural = {
        "powers of 2 plus 37": [2, 4, 8, 16, 32, 37, 64],
        "powers of 2 without 32": [2, 4, 8, 16, 64],
    }
    prior = dict.fromkeys(rules, 0.1) | dict.fromkeys(unnatural, 0.001)
    prior["even numbers"] = prior["odd numbers"] = 0.5
    return listed_space(rules | unnatural, prior, 100)


def mixture_space(limit: int, rule_weight: float) -> Space:
    """Rules of equal weight and every interval, weighted by size * exp(-size / 10)."""
    limit = checked_limit(limit)
    w = checks.single("rule_weight", checks.probability("rule_weight", rule_weight))
    named = _arithmetic(limit, multiples=range(3, 13), endings=range(10))
    named["cubes"] = [n**3 for n in range(1, math.isqrt(limit) + 1) if n**3 <= limit]
    named["primes"] = _primes(limit)
    rules = listed_space({name: h for name, h in named.items() if h}, None, limit)

    sizes = np.arange(1.0, limit + 1)
    log_copies = np.log(limit + 1 - sizes)
    log_interval = log_normalise(log_copies + np.log(sizes) - sizes / INTERVAL_SCALE) - log_copies
    with np.errstate(divide="ignore"):
        # eq-concept-mixture
        log_prior = np.append(np.log(w) + rules.log_prior, np.log1p(-w) + log_interval)
    all_sizes = np.append(rules.sizes, sizes)
    return Space(limit, rules.rules, rules.rows, rules.holds, all_sizes, log_prior)


def _arithmetic(limit: int, multiples: range, endings: range) -> dict[str, Iterable[int]]:
    stop, exponents = limit + 1, range(1, limit.bit_length())
    return {
        "even numbers": range(2, stop, 2),
        "odd numbers": range(1, stop, 2),
        "squares": [n**2 for n in range(1, math.isqrt(limit) + 1)],
        **{f"multiples of {m}": range(m, stop, m) for m in multiples},
        **{f"ending in {digit}": range(digit or 10, stop, 10) for digit in endings},
        **{f"powers of {b}": [b**n for n in exponents if b**n <= limit] for b in range(2, 11)},
    }


def _primes(limit: int) -> list[int]:
    prime = np.arange(limit + 1) > 1
    for n in range(2, math.isqrt(limit) + 1):
        prime[n * n :: n] = False
    return np.flatnonzero(prime).tolist()
