"""Hashes that recognise an answer to within a tolerance, without stating it.

Hashing a rounded number goes wrong at the edges, where 0.12349 and 0.12351 round apart. So a hash
shifts the rounding grid until the answer lies in the middle of its cell, and records the shift,
which reveals only digits finer than the tolerance. Handouts store hashes: do not change the recipe.
"""

import base64
import hashlib
import json
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tolerance = tuple[float, float]  # relative, absolute
DIGEST_BYTES = 5
SHIFTS = 256


def hash_answer(answer: Any, tolerance: Tolerance) -> str:
    """Hash a plain answer."""
    skeleton, positions = _locate(answer, tolerance)
    shifts = (positions % 1 * SHIFTS).clip(0, SHIFTS - 1).astype(np.uint8)
    return base64.b64encode(_digest(skeleton, positions, shifts) + shifts.tobytes()).decode()


def fits(answer: Any, hashed: str, tolerance: Tolerance) -> bool:
    """Say whether a plain answer has the hashed form, and every number within the tolerance."""
    raw = base64.b64decode(hashed)
    shifts = np.frombuffer(raw[DIGEST_BYTES:], dtype=np.uint8)
    skeleton, positions = _locate(answer, tolerance)
    if len(shifts) != len(positions):
        return False
    return _digest(skeleton, positions, shifts) == raw[:DIGEST_BYTES]


def count_hashed(hashed: str) -> int:
    """How many finite numbers the hashed answer holds."""
    return len(base64.b64decode(hashed)) - DIGEST_BYTES


def _digest(skeleton: str, positions: NDArray, shifts: NDArray) -> bytes:
    cells = np.rint(positions - (shifts + 0.5) / SHIFTS).astype("<i8")
    return hashlib.sha256(skeleton.encode() + cells.tobytes()).digest()[:DIGEST_BYTES]


def _locate(answer: Any, tolerance: Tolerance) -> tuple[str, NDArray]:
    """Split an answer into its form and its numbers, on a scale where the tolerance is 1/2."""
    found: list[float] = []

    def strip(value: Any) -> Any:
        if isinstance(value, list):
            return [strip(item) for item in value]
        if isinstance(value, dict):
            return {key: strip(value[key]) for key in sorted(value)}
        if isinstance(value, float) and math.isfinite(value):
            found.append(value)
            return 0
        return value

    skeleton = json.dumps(strip(answer))
    relative, absolute = tolerance
    # arcsinh(x / c), written so that a huge x cannot overflow: linear near 0, logarithmic beyond.
    size, knee = np.abs(found) / 4, absolute / relative / 4
    stretched = np.log(size + np.hypot(size, knee)) - math.log(knee)
    return skeleton, np.sign(found) * stretched / (2 * relative)
