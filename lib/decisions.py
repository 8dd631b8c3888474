"""Acting on beliefs: which of two rates is higher, what a wrong choice costs, and bandits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib import checks
from lib._arrays import Array, Indices, Numbers, float_if_scalar
from lib._labels import agreed, axes_of
from lib._numerics import special
from lib._numerics.exceedance import exceeds, overlap
from lib._parametric import Seed
from lib.beta import Beta

__all__ = ["BanditRuns", "expected_loss", "prob_greater", "simulate_bandit", "thompson_choice"]

FLAT = Beta(1, 1)


def prob_greater(first: Beta, second: Beta) -> Numbers:
    r"""Return the probability that the first rate exceeds the second, without sampling.

    .. math:: P(\theta_A > \theta_B) = \int_0^1 p_A(\theta) \, F_B(\theta) \, d\theta

    The beliefs are independent, and arrays of them broadcast. Any shapes from 1e-10 to 1e15 will
    do. Answers as small as 1e-280 keep nine digits for shapes up to 1e6, and six beyond.

    Examples
    --------
    >>> a, b = Beta(1, 1).update(heads=3, tails=7), Beta(1, 1).update(heads=0, tails=1)
    >>> round(prob_greater(a, b), 6) == round(7 / 13, 6)
    True
    """
    return exceeds(*_shapes(first=first, second=second))


def expected_loss(chosen: Beta, other: Beta) -> Numbers:
    r"""Return the rate that we expect to give up by taking ``chosen`` instead of ``other``.

    For :math:`\theta_A \sim \mathrm{Beta}(a, b)` chosen over :math:`\theta_B \sim
    \mathrm{Beta}(c, d)`,

    .. math::

        \mathbb{E}[\max(\theta_B - \theta_A, 0)]
        = (\bar\theta_B - \bar\theta_A) P(\theta_B > \theta_A)
        + \frac{B(a + c, b + d)}{B(a, b) B(c, d)} \left(\frac{1}{a + b} + \frac{1}{c + d}\right)

    Examples
    --------
    >>> round(expected_loss(Beta(1, 1), Beta(1, 1)), 4)
    0.1667
    """
    a, b, c, d = _shapes(chosen=chosen, other=other)
    difference = (b * c - a * d) / (a + b) / (c + d)  # of the means, even if both are near 1
    p, h = exceeds(c, d, a, b), overlap(a, b, c, d)  # P(θ_B > θ_A), and the ratio of betas
    # eq-ab-expected-loss, with P(θ_B⁺ > θ_A) = p + h / c and P(θ_B > θ_A⁺) = p - h / a
    loss = difference * p + h * (1 / (a + b) + 1 / (c + d))
    return float_if_scalar(np.maximum(loss, 0))


def thompson_choice(beliefs: Beta | list[Beta], rng: Seed = None) -> Any:
    r"""Choose an arm with the probability that it is the best: :math:`\arg\max_k \theta_k`.

    One :math:`\theta_k` is drawn from each arm's belief.

    Parameters
    ----------
    beliefs : Beta or list of Beta
        The arms lie along the last axis. Any axes in front are separate bandits.
    rng : int or numpy.random.Generator, optional
        In a loop, pass one ``Generator``: a seed would repeat the same draws.

    Examples
    --------
    >>> thompson_choice([Beta(1, 99), Beta(99, 1)], rng=0)
    1
    """
    arms = _as_arms("beliefs", beliefs)
    shapes, generator = np.array([arms.a, arms.b]), np.random.default_rng(rng)
    if shapes.ndim < 2 or not shapes.shape[-1]:
        raise ValueError("beliefs must hold one belief for each arm, as in Beta([1, 1], [1, 1])")
    # Odds rank the arms as theta does, but never tie by rounding to 1.
    if shapes.min(initial=1) >= 0.5:
        odds = np.divide(*generator.standard_gamma(shapes))
    else:  # the gammas could underflow to 0, so compare log odds
        odds = np.subtract(*special.log_gamma_draws(shapes, generator))
    best = odds.argmax(axis=-1)  # eq-thompson
    return best if best.ndim else int(best)


@dataclass(frozen=True, eq=False, repr=False)
class BanditRuns:
    r"""What :func:`simulate_bandit` recorded. Arrays have a row a run and a column a pull.

    Attributes
    ----------
    arms : numpy.ndarray
        The arm :math:`k_t` that was pulled.
    rewards : numpy.ndarray
        1 for a success and 0 for a failure.
    regret : numpy.ndarray
        The expected successes given up so far, :math:`\sum_t (\max_k \theta_k - \theta_{k_t})`.
    posterior : Beta
        The final beliefs, with a row a run and a column an arm.

    Examples
    --------
    >>> simulate_bandit([0.2, 0.8], pulls=50, runs=3, rng=0)
    BanditRuns(3 runs of 50 pulls on 2 arms)
    """

    arms: Indices
    rewards: Indices
    regret: Array
    posterior: Beta

    def __repr__(self) -> str:
        runs, pulls = self.arms.shape
        return f"BanditRuns({runs} runs of {pulls} pulls on {self.posterior.shape[-1]} arms)"


def simulate_bandit(
    rates: ArrayLike,
    pulls: int,
    *,
    runs: int = 1,
    prior: Beta | list[Beta] = FLAT,
    policy: Callable[[Beta, np.random.Generator], Any] = thompson_choice,
    rng: Seed = None,
) -> BanditRuns:
    r"""Play a bandit whose arm :math:`k` pays 1 with probability :math:`\theta_k`.

    Parameters
    ----------
    rates : array_like
        The arms' true chances of success, or a row of them for each run.
    pulls, runs : int
        The length of a run, and how many independent runs to play side by side.
    prior : Beta or list of Beta
        The starting belief, shared or one for each arm.
    policy : callable
        Takes the beliefs (runs by arms) and a ``Generator``, and returns an arm for each run.
        The default is Thompson sampling.
    rng : int or numpy.random.Generator, optional
        The source of randomness.

    Examples
    --------
    >>> played = simulate_bandit([0.2, 0.8], pulls=200, runs=20, rng=0)
    >>> bool(played.regret[:, -1].mean() < 10)  # choosing blindly would give up 60
    True
    """
    theta = np.asarray(checks.probability("rates", rates))
    pulls, runs = checks.integer("pulls", pulls), checks.integer("runs", runs, minimum=1)
    if not np.size(theta) or not np.ndim(theta) or theta.shape[:-1] not in ((), (runs,)):
        raise ValueError(f"rates must list each arm's chance, once or for each of the {runs} runs")
    theta = np.broadcast_to(theta, (runs, theta.shape[-1]))
    start = _as_arms("prior", prior)
    labels = agreed(rates=axes_of(rates), prior=start._labels)
    if checks.same_shape(rates=theta, prior=start.a) != theta.shape:
        raise ValueError(f"prior must be one belief, or one for each of the {theta.shape[1]} arms")

    generator = np.random.default_rng(rng)
    beliefs = start._expanded(theta.shape)
    run, choices = np.arange(runs), np.arange(theta.shape[1])
    a, b = np.array(beliefs.a, order="C"), np.array(beliefs.b, order="C")
    arms, rewards = np.empty((2, runs, pulls), dtype=np.intp, order="F")
    for t in range(pulls):
        arm = np.asarray(policy(beliefs, generator))
        if arm.shape not in ((), (runs,)) or np.count_nonzero(arm == choices[:, None]) != arm.size:
            raise ValueError(f"policy must return an arm from 0 to {len(choices) - 1} for each run")
        arms[:, t] = arm = arm.astype(np.intp)
        rewards[:, t] = won = generator.random(runs) < theta[run, arm]
        a[run, arm] += won
        b[run, arm] += ~won
        beliefs = Beta(a, b)
    # eq-bandit-regret
    regret = (theta.max(axis=1, keepdims=True) - theta[run[:, None], arms]).cumsum(axis=1)
    return BanditRuns(arms, rewards, regret, beliefs._labelled(labels))


def _shapes(**beliefs: Beta) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    for name, belief in beliefs.items():
        if not isinstance(belief, Beta):
            raise TypeError(f"{name} must be a Beta, such as Beta(4, 8), but it is {belief!r:.60}")
    checks.same_shape(**{name: belief.a for name, belief in beliefs.items()})
    first, second = beliefs.values()
    if first._labels and second._labels:
        agreed(**{name: belief._labels for name, belief in beliefs.items()})
    return first.a, first.b, second.a, second.b


def _as_arms(name: str, beliefs: Beta | list[Beta]) -> Beta:
    if isinstance(beliefs, Beta):
        return beliefs
    if isinstance(beliefs, list | tuple) and all(
        isinstance(arm, Beta) and not arm.shape for arm in beliefs
    ):
        return Beta([float(arm.a) for arm in beliefs], [float(arm.b) for arm in beliefs])
    raise TypeError(f"{name} must be a Beta or a list of single ones, but it is {beliefs!r:.60}")
