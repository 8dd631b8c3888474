"""Find the faults of an assignment before its students do."""

import math
from collections.abc import Iterator

import numpy as np

from bayesbook.homework.authoring import Assignment, Automatic, Function, Numbers
from bayesbook.homework.catalogue import explain
from bayesbook.homework.judging import judge
from bayesbook.homework.keys import VISIBLE_CASES, answers_of, hashes_of, is_personal, rule_of
from bayesbook.homework.values import leaves, plain

HIDDEN_SEEDS = 3


def faults(assignment: Assignment) -> list[str]:
    """Try every variant and several sets of inputs; return the first fault of each question."""
    try:
        pool = [assignment.variant(index) for index in range(assignment.variants)]
    except Exception as error:
        return [f"numbers: {explain(error, assignment.path)}"]
    found = []
    if plain(vars(assignment.variant(0))) != plain(vars(pool[0])):
        found.append("numbers: the same seed gave different numbers. Draw only from `rng`.")
    for question in assignment.questions:
        try:
            fault = next(_faults(question, pool), "") if isinstance(question, Automatic) else ""
        except Exception as error:
            fault = explain(error, assignment.path)
        if fault:
            found.append(f"{question.name}: {fault}")
    return found


def _faults(question: Automatic, pool: list[Numbers]) -> Iterator[str]:
    unseen = {mistake.name for mistake in question.mistakes}
    for rule, my, where in _trials(question, pool):
        hashes = hashes_of(question, rule, my)
        right = answers_of(question.answer, rule, my)
        if any(x is None or (isinstance(x, float) and math.isnan(x)) for x in leaves(right)):
            yield f"the answer holds None or NaN {where}."
        if not judge(rule, hashes, right).right:
            yield f"the answer is not an option, or changes from call to call, {where}."
        for mistake in question.mistakes:
            wrong = answers_of(mistake.answer, rule, my)
            if wrong == [None]:
                continue
            unseen.discard(mistake.name)
            verdict = judge(rule, hashes, wrong)
            if verdict.right:
                remedy = "Have it return None there, or change the numbers."
                remedy = remedy if is_personal(question) else "Make the two differ on some input."
                yield f"the mistake {mistake.name!r} passes as right {where}. {remedy}"
            if mistake.name not in verdict.mistakes:
                yield f"the mistake {mistake.name!r} is not an option, or is random, {where}."
    if unseen:
        yield f"no variant can show the mistakes {sorted(unseen)}."


def _trials(question: Automatic, pool: list[Numbers]) -> Iterator[tuple[dict, Numbers, str]]:
    rule = rule_of(question, pool[0], np.random.default_rng(0), VISIBLE_CASES)
    if is_personal(question):
        yield from ((rule, my, f"for {vars(my)}") for my in pool)
        return
    yield rule, pool[0], "in the handout"
    for seed in range(1, HIDDEN_SEEDS + 1) if isinstance(question, Function) else ():
        rule = rule_of(question, pool[0], np.random.default_rng(seed), 3 * VISIBLE_CASES)
        yield rule, pool[0], f"on the inputs of seed {seed}"
