"""The gate for numbers."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lib import Dirichlet, checks


@pytest.mark.parametrize(
    "value", [2, 2.0, np.uint8(2), np.float16(2), np.array(2), Fraction(2), Decimal(2)]
)
def test_single_numbers_become_python_floats(value):
    result = checks.positive("x", value)
    assert type(result) is float
    assert result == 2


@pytest.mark.parametrize(
    "value", [[True, False], range(1, -1, -1), pd.Series([1, 0], dtype="Int8"), np.array([1.0, 0])]
)
def test_arrays_become_new_float64_arrays(value):
    result = checks.whole("x", value)
    assert result.dtype == np.float64
    assert result.tolist() == [1, 0]
    assert not np.shares_memory(result, np.asarray(value))


@pytest.mark.parametrize(
    "value", ["3", None, [1, "2"], [1, None], 1j, {"a": 1}, np.timedelta64(1, "s")]
)
def test_what_is_not_a_real_number_is_refused(value):
    with pytest.raises(TypeError, match="x must hold real numbers"):
        checks.finite("x", value)


@pytest.mark.parametrize(
    ("check", "value", "message"),
    [
        (checks.finite, [[1, 2], [np.inf, 3]], r"x\[1, 0\] is inf"),
        (checks.non_negative, [1, np.nan, 2], r"x\[1\] is nan"),
        (checks.positive, 0, "it is 0"),
        (checks.probability, [0, 1, 1.5], r"x\[2\] is 1.5"),
        (checks.trials, 1e17, r"2\*\*53"),
        (checks.integer, [1, 2], "single number"),
        (checks.sums_to_one, [[0.5, 0.5], [0.5, 0.6]], "is 1.1"),
        (checks.finite, [[1], [1, 2]], "equal length"),
        (checks.finite, 10**400, "too large"),
        (checks.finite, np.ma.array([1, 2], mask=[0, 1]), "masked"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_name_the_offending_value(check, value, message):
    with pytest.raises(ValueError, match=message):
        check("x", value)


def test_a_point_that_is_off_the_simplex_only_by_rounding_is_not_blamed_for_a_nan():
    with pytest.raises(ValueError, match=r"theta\[1\] is nan"):
        Dirichlet([1, 2, 3]).logpdf([-1e-13, np.nan, 1])
