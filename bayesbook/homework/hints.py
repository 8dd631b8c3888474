"""What can be said of a wrong answer that matches no misconception, from its hashes alone."""

import math
import operator
import reprlib
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from bayesbook.homework.answer_hashes import count_hashed, fits
from bayesbook.homework.values import decode, describe, entries, leaves, listed, mapped

ORDINALS = ("first", "second", "third", "fourth")
ROUNDING_TRIALS = 200
BRIEF = reprlib.Repr()
BRIEF.maxother = BRIEF.maxstring = 300
BRIEF.maxlist = BRIEF.maxtuple = BRIEF.maxdict = BRIEF.maxset = 20


def explain(rule: dict, answer: Any, hashed: str, case: int) -> str:
    """The likeliest slip behind an answer to one case of a rule, or "" if none shows."""
    slip = next(_slips(rule, answer, hashed), "")
    if rule["kind"] != "function":
        return slip
    call = f"{rule['name']}({', '.join(map(BRIEF.repr, decode(rule['cases'][case])))})"
    return " ".join(f"{call} should not give {reprlib.repr(answer)}. {slip}".split())


def which_entries(rule: dict, answer: Any, hashes: Sequence[str]) -> str:
    """Say which entries of a short list or dict are right, or "" if there is nothing to tell."""
    if len(parts := entries(answer)) != len(hashes):
        return ""
    states = [_state(*pair, rule["tolerance"]) for pair in zip(parts, hashes, strict=True)]
    if set(states) <= {"wrong"}:
        return ""
    names = map(repr, sorted(answer)) if isinstance(answer, dict) else ORDINALS
    clauses = [f"{name} entry is {state}" for name, state in zip(names, states, strict=False)]
    return f"The {listed([clauses[0], *(f'the {clause}' for clause in clauses[1:])], 'and')}."


def _state(entry: Any, hashed: str, tolerance: tuple[float, float]) -> str:
    if fits(entry, hashed, tolerance):
        return "right"
    if _is_rounded(entry, hashed, tolerance):
        return "too rounded"
    if fits(mapped(operator.neg, entry), hashed, tolerance):
        return "of the wrong sign"
    # Several numbers share one hash, so their roundings cannot be tried in turn.
    decimals = [x for x in leaves(entry) if isinstance(x, float) and not x.is_integer()]
    typed = decimals and all(x == float(f"{x:.3g}") for x in decimals)
    return "wrong or too rounded" if typed and not isinstance(entry, float) else "wrong"


def _slips(rule: dict, answer: Any, hashed: str) -> Iterator[str]:
    tolerance = rule["tolerance"]
    numbers = [leaf for leaf in leaves(answer) if isinstance(leaf, float)]
    if answer is None and rule["kind"] == "number":
        yield "It is None, which is what print gives, and a function with no return."
    if describe(answer) not in rule["forms"]:
        yield f"Expected {listed(rule['forms'], 'or')}, but got {describe(answer)}."
    if isinstance(answer, dict) and sorted(answer) != rule.get("keys", sorted(answer)):
        yield f"The keys should be {listed(list(map(repr, rule['keys'])), 'and')}."
    finite, expected = sum(map(math.isfinite, numbers)), count_hashed(hashed)
    if any(map(math.isnan, numbers)):
        yield "It holds nan: look for 0/0, inf/inf or the log of a negative number."
    if finite < min(len(numbers), expected):
        yield "It holds inf: look for an overflow, a division by 0 or the log of 0."
    if finite == len(numbers) < expected:
        yield "It holds too few numbers."
    if isinstance(answer, list):
        if fits(answer[::-1], hashed, tolerance):
            yield "Those are the right entries, in the reverse order."
        rows = all(isinstance(row, list) for row in answer)
        if rows and fits(list(map(list, zip(*answer, strict=False))), hashed, tolerance):
            yield "Its rows and columns are swapped."
    if finite > expected and rule.get("finite"):
        yield "It holds too many numbers."
    if numbers and fits(mapped(operator.neg, answer), hashed, tolerance):
        yield "The sign is reversed."
    if isinstance(answer, float) and fits(answer / 100, hashed, tolerance):
        yield "That is a percentage: divide it by 100."
    if rule["kind"] == "number" and _is_rounded(answer, hashed, tolerance):
        yield "That is too rounded: give more digits, or compute it."
    if numbers and rule.get("decimals") and all(number.is_integer() for number in numbers):
        yield "Decimals are due, not whole numbers: look for //, round or an array of integers."


def _is_rounded(answer: Any, hashed: str, tolerance: tuple[float, float]) -> bool:
    """Whether a number typed with a few decimals could be the hashed one, rounded."""
    if not isinstance(answer, float) or not math.isfinite(answer) or answer.is_integer():
        return False
    unit = 10.0 ** int(Decimal(repr(answer)).as_tuple().exponent)
    steps = unit / max(tolerance[0] * abs(answer), tolerance[1])
    trials = np.linspace(-unit / 2, unit / 2, math.ceil(min(steps, ROUNDING_TRIALS)) + 1)
    return steps < ROUNDING_TRIALS and any(fits(answer + t, hashed, tolerance) for t in trials)
