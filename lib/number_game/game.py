"""The number game as a belief: prior, posterior and predictions."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, Self

import numpy as np

from lib import checks
from lib._arrays import Array
from lib.logspace import log_sum_exp, normalise
from lib.number_game._hypotheses import (
    Space,
    classic_space,
    listed_space,
    mixture_space,
    whole_numbers,
)
from lib.number_game._tables import ByName, html_table, listable
from lib.number_game._versions import VersionSpace


class NumberGame:
    r"""A belief about which set of numbers, the concept :math:`C`, the examples come from.

    .. math:: p(h \mid \mathcal{D}) \propto p(h)\, |h|^{-N}\, \mathbb{I}(\mathcal{D} \subseteq h)

    Parameters
    ----------
    hypotheses : dict
        The members of each hypothesis, by name. Their number times ``limit`` may be 50 million.
    prior : dict, optional
        A weight for each name. The weights are normalised, and equal by default.
    limit : int
        The game is played on 1..limit, which may be up to 100,000.
    sampling : {"strong", "weak"}
        Strong: each example is drawn uniformly from the concept. Weak: it is drawn from 1..limit
        and found to be in the concept, so ``limit`` takes the place of :math:`|h|`.

    Examples
    --------
    >>> game = NumberGame({"small": [1, 2], "any": [1, 2, 3, 4]}, {"small": 1, "any": 3}, limit=4)
    >>> game.update([2])
    <NumberGame on 1..4 after 1 example: any 0.600, small 0.400>
    """

    _versions: VersionSpace
    _count: int
    _sampling: str

    def __init__(
        self,
        hypotheses: Mapping[str, Iterable[int]],
        prior: Mapping[str, float] | None = None,
        limit: int = 100,
        *,
        sampling: str = "strong",
    ) -> None:
        self._begin(listed_space(hypotheses, prior, limit), sampling)

    def _begin(self, space: Space, sampling: str) -> Self:
        checks.choice("sampling", sampling, ("strong", "weak"))
        return self._set(VersionSpace.whole(space), 0, sampling)

    def _set(self, versions: VersionSpace, count: int, sampling: str) -> Self:
        self.__dict__.update(_versions=versions, _count=count, _sampling=sampling)
        return self

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("a NumberGame cannot be changed: update() returns a new one")

    @classmethod
    def classic(cls, *, sampling: str = "strong") -> Self:
        """The 32 hypotheses on 1..100 of Murphy's *Machine Learning*, chapter 3.

        Even and odd numbers have weight 0.5. Squares, multiples of 3..10, numbers ending in 1..9,
        powers of 2..10 (without 1) and all numbers have 0.1. Two unnatural sets have 0.001.

        >>> round(NumberGame.classic().update([16]).posterior["powers of 4"], 5)
        0.35584
        """
        return cls.__new__(cls)._begin(classic_space(), sampling)

    @classmethod
    def mixture(
        cls, limit: int = 100, rule_weight: float = 0.5, *, sampling: str = "strong"
    ) -> Self:
        r"""Arithmetic rules, and every interval of 1..limit (named like ``"16 to 23"``).

        Even and odd numbers, squares, cubes, primes, multiples of 3..12, powers of 2..10 and
        numbers ending in 0..9 share ``rule_weight`` equally, leaving out any with no members.
        The intervals share the rest in proportion to :math:`|h| e^{-|h|/10}`.

        >>> NumberGame.mixture().update([16, 23, 19, 20]).top(1)[0][0]
        '16 to 23'
        """
        return cls.__new__(cls)._begin(mixture_space(limit, rule_weight), sampling)

    @property
    def limit(self) -> int:
        """The largest number in the game."""
        return self._space.limit

    @property
    def prior(self) -> Mapping[str, float]:
        """:math:`p(h)` by name, as it was before any example.

        >>> round(NumberGame.classic().prior["even numbers"], 3)
        0.132
        """
        space = self._space
        return ByName(space, lambda name: math.exp(space.log_prior[space.find(name)[0]]))

    @property
    def likelihood(self) -> Mapping[str, float]:
        r""":math:`p(\mathcal{D} \mid h)` by name, for all the examples so far in their order.

        >>> round(NumberGame.classic().update([16, 8]).likelihood["even numbers"], 6)
        0.0004
        """

        def value(name: str) -> float:
            size = self._space.sizes[self._space.find(name)[0]]
            # eq-size-principle, eq-one-example, eq-weak-sampling
            return self._population(size) ** -self._count if name in self._versions else 0.0

        return ByName(self._space, value)

    @property
    def posterior(self) -> Mapping[str, float]:
        r""":math:`p(h \mid \mathcal{D})` by name.

        >>> round(NumberGame.classic().update([16, 8, 2, 64]).posterior["powers of 2"], 5)
        0.97354
        """

        def value(name: str) -> float:
            position = self._versions.entries.searchsorted(self._space.find(name)[0])
            return self._posterior[position] if name in self._versions else 0.0

        return ByName(self._space, value)

    def update(self, examples: Iterable[int] | int) -> Self:
        """Return the belief after these further examples. A repeated number counts each time.

        Examples that no hypothesis holds raise a ``ValueError``.

        >>> NumberGame.classic().update([16, 8]).update([2, 64]).top(1)[0][0]
        'powers of 2'
        """
        numbers = whole_numbers("examples", examples, self.limit)
        after = self._after(numbers)
        if after._versions.ruled_out():
            earlier = " together with the earlier ones" if self._count else ""
            shown = ", ".join(map(str, numbers[:12])) + (", ..." if len(numbers) > 12 else "")
            raise ValueError(
                f"no hypothesis with a prior above zero holds the examples [{shown}]{earlier}: "
                "check them, or add a hypothesis that holds them all"
            )
        return after

    def log_evidence(self, examples: Iterable[int] | int) -> float:
        r"""Return :math:`\log \sum_h p(\text{examples} \mid h)\, p(h \mid \mathcal{D})`.

        It scores further examples, in their order, and is ``-inf`` if no hypothesis holds them.

        >>> round(NumberGame.classic().log_evidence([16]), 3)
        -3.703
        """
        after = self._after(whole_numbers("examples", examples, self.limit))
        return after._log_total() - self._log_total()

    def predictive(self) -> Array:
        r"""Return :math:`p(x \in C \mid \mathcal{D}) = \sum_{h \ni x} p(h \mid \mathcal{D})`.

        Entry ``x - 1`` answers "is x in the concept?", so the entries do not sum to 1.

        >>> NumberGame.classic().update([16]).predictive()[:4].round(2).tolist()
        [0.12, 0.3, 0.01, 0.8]
        """
        # eq-concept-membership, eq-prediction-step: cover sums over the hypotheses that hold each x
        return np.minimum(self._versions.cover(self._posterior), 1.0)

    def next_example(self) -> Array:
        r"""Return :math:`p(x \mid \mathcal{D}) = \sum_{h \ni x} p(h \mid \mathcal{D})/|h|`.

        Entry ``x - 1`` answers "will x come next?", and the entries sum to 1. Under weak sampling
        this is the chance that the next number found to be in the concept is x.

        >>> NumberGame.classic().update([16]).next_example()[:4].round(2).tolist()
        [0.01, 0.03, 0.0, 0.16]
        """
        # eq-concept-next-example: cover sums over the hypotheses that hold each x
        chances = self._versions.cover(self._posterior / self._population(self._versions.sizes))
        return chances / chances.sum()

    def plug_in(self) -> Array:
        r"""Return :math:`\mathbb{I}(x \in \hat{h}_{\mathrm{MAP}})`, trusting ``top(1)`` alone.

        >>> NumberGame.classic().update([16]).plug_in()[:4].tolist()
        [0.0, 0.0, 0.0, 1.0]
        """
        # eq-concept-plug-in
        return np.isin(np.arange(1, self.limit + 1), self.members(self.top(1)[0][0])).astype(float)

    def top(self, k: int = 5) -> list[tuple[str, float]]:
        """Return up to ``k`` (at most a million) surviving hypotheses, the most probable first.

        >>> [(name, round(p, 3)) for name, p in NumberGame.classic().update([16]).top(2)]
        [('powers of 4', 0.356), ('powers of 2', 0.178)]
        """
        k = listable(min(checks.integer("k", k), int(self._versions.copies.sum())))
        # Ranking by logarithms keeps the order of probabilities that round to zero.
        order = np.argsort(-self._log_score(), kind="stable")
        ranked = ((h, float(self._posterior[i])) for i in order for h in self._versions.names(i))
        return list(islice(ranked, k))

    def version_space(self) -> list[str]:
        """Name the hypotheses (at most a million) that hold every example, whatever their prior.

        >>> NumberGame.classic().update([16, 37]).version_space()
        ['all numbers', 'powers of 2 plus 37']
        """
        listable(int(self._versions.copies.sum()))
        return [h for i in range(len(self._versions.entries)) for h in self._versions.names(i)]

    def members(self, name: str) -> list[int]:
        """Return the numbers that a hypothesis holds.

        >>> NumberGame.classic().members("powers of 2")
        [2, 4, 8, 16, 32, 64]
        """
        entry, interval = self._space.find(name)
        return list(interval or (np.flatnonzero(self._space.holds[entry]) + 1).tolist())

    def rule_probability(self) -> float:
        """Return the posterior probability that the concept is a rule and not an interval.

        >>> round(NumberGame.mixture(rule_weight=0.3).rule_probability(), 3)
        0.3
        """
        return min(float(self._posterior[: len(self._versions.rows)].sum()), 1.0)

    def draw_concept(self, *, rng: Any = None) -> str:
        """Draw the name of one hypothesis from the posterior. ``rng`` is a seed or a Generator.

        >>> NumberGame.classic().update([1, 2]).draw_concept(rng=0)
        'all numbers'
        """
        rng, versions = np.random.default_rng(rng), self._versions
        position = rng.choice(len(versions.entries), p=self._posterior * versions.copies)
        names = list(versions.names(position))
        return names[rng.integers(len(names))]

    def draw_examples(self, name: str, size: int, *, rng: Any = None) -> list[int]:
        """Draw ``size`` examples from one hypothesis, uniformly and with replacement.

        >>> NumberGame.classic().draw_examples("powers of 7", 3, rng=0)
        [49, 49, 49]
        """
        size = checks.integer("size", size)
        return np.random.default_rng(rng).choice(self.members(name), size).tolist()

    @property
    def _space(self) -> Space:
        return self._versions.space

    def _after(self, examples: list[int]) -> Self:
        versions, count = self._versions.holding(examples), self._count + len(examples)
        return object.__new__(type(self))._set(versions, count, self._sampling)

    def _population(self, size: Any) -> Any:
        """How many numbers each example was drawn from."""
        return size if self._sampling == "strong" else float(self.limit)

    def _log_score(self) -> Array:
        """Log of prior times likelihood, for one hypothesis of each surviving entry."""
        log_likelihood = -float(self._count) * np.log(self._population(self._versions.sizes))
        return self._versions.log_prior + log_likelihood  # eq-concept-map

    def _log_total(self) -> float:
        """Log of prior times likelihood, summed over all the hypotheses."""
        # eq-concept-evidence
        return float(log_sum_exp(self._log_score() + np.log(self._versions.copies)))

    @cached_property
    def _posterior(self) -> Array:
        """The posterior of one hypothesis of each surviving entry."""
        copies = self._versions.copies
        return normalise(self._log_score() + np.log(copies)) / copies  # eq-concept-posterior

    def _headline(self) -> str:
        weak = " with weak sampling" if self._sampling == "weak" else ""
        plural = "" if self._count == 1 else "s"
        return f"NumberGame on 1..{self.limit}{weak} after {self._count} example{plural}"

    def __repr__(self) -> str:
        best = ", ".join(f"{name} {p:.3f}" for name, p in self.top(3))
        return f"<{self._headline()}: {best}>"

    def _repr_html_(self) -> str:
        remaining, total = self._versions.copies.sum(), self._space.n_hypotheses
        left = f"{remaining:,.0f} of {total:,} hypotheses remain"
        rows = [
            (h, len(self.members(h)), self.prior[h], self.likelihood[h], p) for h, p in self.top(5)
        ]
        return html_table(f"{self._headline()}: {left}.", rows)
