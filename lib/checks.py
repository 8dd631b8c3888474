"""Converting and checking the numbers that a caller gives.

Every check takes the argument's name and its value. It returns a Python float for a single
number and a new float64 array for anything else, so small integer types cannot overflow later
and the caller's data is neither changed nor shared. Pass ``copy=False`` for large data that is
only read and never kept.
"""

import math
from collections.abc import Callable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from lib._arrays import Array, Integers, Numbers, float_if_scalar, widened

__all__: list[str] = []  # for lib's own use, so not in the reference

# A float32 has about seven digits, so proportions stored in it miss 1 by about this much.
SUM_TOLERANCE = 1e-6


def numbers(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Convert real numbers of any type to float64. NaN and infinity pass."""
    if type(value) is float or (type(value) is int and abs(value) < 1e308):
        return float(value)
    if hasattr(value, "toarray"):
        if math.prod(value.shape) > 10**8:
            raise ValueError(f"{name} has over 10**8 cells to fill in: pass fewer rows at a time")
        value = widened(value.tocoo()).toarray()
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked entries: drop or fill them first")
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must be numbers in rows of equal length") from None
    if array.dtype.kind not in "biuf":
        for entry in array.ravel().tolist() if array.dtype.kind in "OUSc" else [array.dtype]:
            if not isinstance(entry, Real | Decimal | np.bool_):
                raise TypeError(f"{name} must hold real numbers, but got {entry!r:.60}")
    try:
        return float_if_scalar(array.astype(np.float64, copy=copy))
    except OverflowError:
        raise ValueError(f"{name} holds a number too large for floating point") from None


def require(name: str, value: Numbers, holds: Any, rule: str) -> None:
    """Raise a ``ValueError`` that names the first entry of ``value`` where ``holds`` is false."""
    if holds is True or np.asarray(holds).all():
        return
    index = np.unravel_index(np.argmin(holds), np.shape(holds))
    entry = np.broadcast_to(value, np.shape(holds))[index]
    where = f"{name}[{', '.join(map(str, index))}]" if index else "it"
    raise ValueError(f"{name} must be {rule}, but {where} is {entry:.15g}")


def _in_range(name: str, value: Any, inside: Callable, rule: str, copy: bool) -> Numbers:
    x = numbers(name, value, copy=copy)
    require(name, x, inside(x), rule)
    return x


def not_nan(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept any number, including infinity, but not NaN."""
    return _in_range(name, value, lambda x: x == x, "a number", copy)


def finite(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept numbers that are neither NaN nor infinite."""
    return _in_range(name, value, lambda x: abs(x) < math.inf, "finite", copy)


def non_negative(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept finite numbers that are zero or more, such as weights."""
    rule = "finite and not negative"
    return _in_range(name, value, lambda x: (x >= 0) & (x < math.inf), rule, copy)


def positive(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept finite numbers above zero."""
    return _in_range(name, value, lambda x: (x > 0) & (x < math.inf), "positive and finite", copy)


def pseudo_counts(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept positive numbers up to 1e150, so that their sums and products cannot overflow."""
    x = positive(name, value, copy=copy)
    require(name, x, x <= 1e150, "at most 1e150")
    return x


def die_pseudo_counts(name: str, value: Any) -> Array:
    """Accept a pseudo-count for each category, along the last axis."""
    x = pseudo_counts(name, value)
    if isinstance(x, float) or not x.shape[-1]:
        raise ValueError(f"{name} must hold a pseudo-count for each category, as in [1, 1, 1]")
    return x


def probability(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept numbers from 0 to 1, ends included."""
    return _in_range(name, value, lambda x: (x >= 0) & (x <= 1), "between 0 and 1", copy)


def whole(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept the whole numbers 0, 1, 2, ..., and return them as floats."""
    x = non_negative(name, value, copy=copy)
    if not (isinstance(value, np.ndarray) and value.dtype.kind in "biu"):
        require(name, x, x == np.floor(x), "a whole number")
    return x


def trials(name: str, value: Any) -> Integers:
    """Accept numbers of trials, up to where floats stop counting exactly, as integers."""
    x = whole(name, value)
    require(name, x, x <= 2.0**53, "at most 2**53")
    return int(x) if isinstance(x, float) else x.astype(np.int64)


def single(name: str, value: Numbers) -> float:
    """Insist that the result of another check is one number and not an array."""
    if not isinstance(value, float):
        raise ValueError(f"{name} must be a single number, but it has shape {np.shape(value)}")
    return value


def integer(name: str, value: Any, *, minimum: int = 0) -> int:
    """Accept one whole number of at least ``minimum``, and return it as an ``int``."""
    x = single(name, finite(name, value))
    require(name, x, x.is_integer() and x >= minimum, f"a whole number of at least {minimum}")
    return int(x)


def choice(name: str, value: Any, options: tuple[Any, ...]) -> Any:
    """Accept a setting that is one of ``options``."""
    if not isinstance(value, str | bool | np.bool_) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")
    return value


def sums_to_one(name: str, value: Any) -> Array:
    """Accept probabilities that sum to 1 along the last axis, and divide out their rounding."""
    x = np.atleast_1d(non_negative(name, value, copy=False))
    total = x.sum(axis=-1)
    _in_range(f"the sum of {name}", total, lambda x: abs(x - 1) <= SUM_TOLERANCE, "1", copy=False)
    return x / total[..., None]


def same_shape(**arrays: Numbers | Integers) -> tuple[int, ...]:
    """Return the shape that the named arrays broadcast to, or say that they do not match."""
    if set(map(type, arrays.values())) == {float}:
        return ()
    try:
        return np.broadcast(*arrays.values()).shape
    except ValueError:
        shapes = ", ".join(f"{name} has shape {np.shape(x)}" for name, x in arrays.items())
        raise ValueError(f"the shapes do not match: {shapes}") from None


def per_category(name: str, value: Numbers, alpha: Array) -> Array:
    """Insist that the last axis of a checked value has one entry for each category of ``alpha``."""
    if isinstance(value, float) or value.shape[-1] != alpha.shape[-1]:
        raise ValueError(
            f"{name} must have {alpha.shape[-1]} entries on its last axis, one a category, "
            f"but has shape {np.shape(value)}"
        )
    same_shape(**{name: value, "the belief": alpha})
    return value
