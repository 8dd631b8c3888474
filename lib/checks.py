"""The one gate for numbers.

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

from lib._numerics.arrays import Numbers, plain, widened
from lib._numerics.bulk import BLOCK

# A float32 has about seven digits, so proportions stored in it miss 1 by about this much.
SUM_TOLERANCE = 1e-6


def numbers(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Convert real numbers of any type to float64. NaN and infinity pass.

    >>> numbers("counts", np.array([200, 100], dtype=np.uint8)).sum().item()
    300.0
    """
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
        return plain(array.astype(np.float64, copy=copy))
    except OverflowError:
        raise ValueError(f"{name} holds a number too large for floating point") from None


def require(name: str, value: Numbers, holds: Any, rule: str) -> None:
    """Raise a ``ValueError`` that names the first entry of ``value`` where ``holds`` is false.

    >>> require("age", np.array([3.0, -1.0]), np.array([True, False]), "positive")
    Traceback (most recent call last):
    ValueError: age must be positive, but age[1] is -1
    """
    if holds is True or np.asarray(holds).all():
        return
    index = np.unravel_index(np.argmin(holds), np.shape(holds))
    culprit = np.broadcast_to(value, np.shape(holds))[index]
    where = f"{name}[{', '.join(map(str, index))}]" if index else "it"
    raise ValueError(f"{name} must be {rule}, but {where} is {culprit:.15g}")


def _all_inside(x: Numbers, inside: Callable) -> bool:
    # The extremes speak for a whole array, and a NaN anywhere makes both of them NaN.
    if type(x) is float:
        return inside(x)
    return not x.size or (inside(x.min().item()) and inside(x.max().item()))


def _in_range(name: str, value: Any, inside: Callable, rule: str, copy: bool) -> Numbers:
    x = numbers(name, value, copy=copy)
    if not _all_inside(x, inside):
        require(name, x, inside(x), rule)
    return x


def not_nan(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept any number, including infinity, but not NaN.

    >>> not_nan("x", math.inf)
    inf
    """
    return _in_range(name, value, lambda x: x == x, "a number", copy)


def finite(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept numbers that are neither NaN nor infinite.

    >>> finite("x", [-1, 2])
    array([-1.,  2.])
    """
    return _in_range(name, value, lambda x: abs(x) < math.inf, "finite", copy)


def non_negative(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept finite numbers that are zero or more, such as weights.

    >>> non_negative("heads", -1)
    Traceback (most recent call last):
    ValueError: heads must be finite and not negative, but it is -1
    """
    rule = "finite and not negative"
    return _in_range(name, value, lambda x: (x >= 0) & (x < math.inf), rule, copy)


def counts_to_read(name: str, value: Any, check: Callable = non_negative) -> Numbers:
    """Check counts that are only read, and spare a large array of int64 its copy as floats.

    ``check`` is for all other values, and must itself accept 0, 1, 2, ...

    >>> counts_to_read("heads", np.arange(100_000)).dtype.name
    'int64'
    """
    large = type(value) is np.ndarray and value.size > BLOCK
    if large and value.dtype == np.int64 and value.min() >= 0:
        return value
    return check(name, value, copy=False)


def positive(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept finite numbers above zero.

    >>> positive("a", 2)
    2.0
    """
    return _in_range(name, value, lambda x: (x > 0) & (x < math.inf), "positive and finite", copy)


def pseudo_counts(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept positive numbers up to 1e150, so that their sums and products cannot overflow.

    >>> pseudo_counts("a", 1e15)
    1000000000000000.0
    """
    x = numbers(name, value, copy=copy)
    if not _all_inside(x, lambda x: (x > 0) & (x <= 1e150)):
        require(name, x, positive(name, x) <= 1e150, "at most 1e150")
    return x


def probability(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept numbers from 0 to 1, ends included.

    >>> probability("mass", 95)
    Traceback (most recent call last):
    ValueError: mass must be between 0 and 1, but it is 95
    """
    return _in_range(name, value, lambda x: (x >= 0) & (x <= 1), "between 0 and 1", copy)


def whole(name: str, value: Any, *, copy: bool = True) -> Numbers:
    """Accept the whole numbers 0, 1, 2, ..., and return them as floats.

    >>> whole("trials", [1, 2.5])
    Traceback (most recent call last):
    ValueError: trials must be a whole number, but trials[1] is 2.5
    """
    x = non_negative(name, value, copy=copy)
    if not (isinstance(value, np.ndarray) and value.dtype.kind in "biu"):
        require(name, x, x.is_integer() if type(x) is float else x == np.floor(x), "a whole number")
    return x


def trials(name: str, value: Any) -> Any:
    """Accept numbers of trials, up to where floats stop counting exactly, as integers.

    >>> trials("n", 1e12)
    1000000000000
    """
    x = whole(name, value)
    require(name, x, x <= 2.0**53, "at most 2**53")
    return int(x) if type(x) is float else x.astype(np.int64)


def single(name: str, value: Numbers) -> float:
    """Insist that the result of another check is one number and not an array.

    >>> single("alpha", positive("alpha", 2))
    2.0
    """
    if type(value) is not float:
        raise ValueError(f"{name} must be a single number, but it has shape {np.shape(value)}")
    return value


def integer(name: str, value: Any, *, minimum: int = 0) -> int:
    """Accept one whole number of at least ``minimum``, and return it as an ``int``.

    >>> integer("limit", 100.0, minimum=1)
    100
    """
    x = single(name, finite(name, value))
    require(name, x, x.is_integer() and x >= minimum, f"a whole number of at least {minimum}")
    return int(x)


def choice(name: str, value: Any, options: tuple[Any, ...]) -> Any:
    """Accept a setting that is one of ``options``.

    >>> choice("sampling", "firm", ("strong", "weak"))
    Traceback (most recent call last):
    ValueError: sampling must be one of 'strong', 'weak', not 'firm'.
    """
    if not isinstance(value, str | bool | np.bool_) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")
    return value


def shares(name: str, value: Any) -> Numbers:
    """Accept probabilities that sum to 1 along the last axis, but for rounding, without a copy.

    >>> shares("prior", [0.5, 0.4])
    Traceback (most recent call last):
    ValueError: the sum of prior must be 1, but it is 0.9
    """
    x = np.atleast_1d(non_negative(name, value, copy=False))
    total = x @ np.ones(x.shape[-1])  # much quicker than a sum along short rows
    _in_range(f"the sum of {name}", total, lambda x: abs(x - 1) <= SUM_TOLERANCE, "1", copy=False)
    return x


def sums_to_one(name: str, value: Any) -> Numbers:
    """Accept what :func:`shares` does, and divide out the rounding.

    >>> sums_to_one("prior", [0.5, 0.5000001]).sum().round(12).item()
    1.0
    """
    x = shares(name, value)
    return x / x.sum(axis=-1, keepdims=True)


def same_shape(**arrays: Numbers) -> tuple[int, ...]:
    """Return the shape that the named arrays broadcast to, or say that they do not match.

    >>> same_shape(a=np.ones(3), b=2.0)
    (3,)
    """
    if set(map(type, arrays.values())) == {float}:
        return ()
    try:
        return np.broadcast(*arrays.values()).shape
    except ValueError:
        shapes = ", ".join(f"{name} has shape {np.shape(x)}" for name, x in arrays.items())
        raise ValueError(f"the shapes do not match: {shapes}") from None


def per_category(name: str, value: Numbers, alpha: Numbers) -> Numbers:
    """Insist that the last axis of a checked value has one entry for each category of ``alpha``.

    >>> per_category("counts", np.ones(2), np.ones(3))
    Traceback (most recent call last):
    ValueError: counts must have 3 entries on its last axis, one a category, but has shape (2,)
    """
    if np.shape(value)[-1:] != alpha.shape[-1:]:
        raise ValueError(
            f"{name} must have {alpha.shape[-1]} entries on its last axis, one a category, "
            f"but has shape {np.shape(value)}"
        )
    same_shape(**{name: value, "the belief": alpha})
    return value
