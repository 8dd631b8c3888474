"""Reasons for the lecturer to look at a notebook that ran. None of them proves anything."""

import functools
import math
from collections.abc import Callable, Iterator, Mapping

from bayesbook.homework.answer_hashes import fits, hash_answer
from bayesbook.homework.authoring import Assignment, Number, Numbers, value_of
from bayesbook.homework.judging import Verdict
from bayesbook.homework.keys import is_personal
from bayesbook.homework.sandbox.running import Run
from bayesbook.homework.values import plain

EXACTLY = (1e-9, 1e-12)


class Flags:
    """The checks for one assignment. `variant` gives each variant's numbers."""

    def __init__(self, assignment: Assignment, variant: Callable[[int], Numbers]) -> None:
        self.variant, self.variants = variant, assignment.variants
        numbers = (q for q in assignment.questions if isinstance(q, Number))
        self.personal = [q for q in numbers if is_personal(q)]

    def raised(self, run: Run, verdicts: Mapping[str, Verdict], variant: int) -> Iterator[str]:
        """The flags of a run whose login picks this variant."""
        for name, reply in run.replies.items():
            if reply.get("forbidden"):
                yield f"{name} calls {reply['forbidden'][0]}, which the question forbids."
        if not fits(run.numbers, hash_answer(plain(vars(self.variant(variant))), EXACTLY), EXACTLY):
            yield "`my` is not this login's: it was changed, or is from another handout."
        elif self._borrows(run, verdicts):
            yield "Its answers fit another student's numbers."

    def _borrows(self, run: Run, verdicts: Mapping[str, Verdict]) -> bool:
        """Whether two or more unexplained wrong answers, and half of all, suit one variant."""
        given = [q for q in self.personal if run.value(q.name) is not None]
        needed = min(len(self.personal), max(2, math.ceil(len(given) / 2)))
        odd = [q for q in given if not (verdicts[q.name].right or verdicts[q.name].mistakes)]
        return len(odd) >= needed > 0 and any(
            sum(fits(run.value(q.name), hashes[q.name], q.tolerance) for q in odd) >= needed
            for hashes in self._every_variant
        )

    @functools.cached_property
    def _every_variant(self) -> list[dict[str, str]]:
        return [
            {q.name: hash_answer(plain(value_of(q.answer, my)), q.tolerance) for q in self.personal}
            for my in map(self.variant, range(self.variants))
        ]
