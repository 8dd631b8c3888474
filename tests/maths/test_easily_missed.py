"""Mistakes that the simplest inputs would hide, against answers worked by hand."""

import numpy as np
import pytest
from pytest import approx

from lib import Beta, BetaBinomial, Dirichlet
from lib.decisions import simulate_bandit
from lib.evidence import Mixture, Multinomial


def test_regret_is_measured_from_the_best_arm_of_the_same_run():
    runs = simulate_bandit([[0.1, 0.2], [0.5, 0.9]], 2, runs=2, policy=lambda *_: 0, rng=0)
    assert runs.regret.ravel() == approx([0.1, 0.2, 0.4, 0.8])


@pytest.mark.parametrize(("mass", "ends"), [(0.5, (24, 74)), (0.9, (4, 94))])
def test_an_interval_of_counts_leaves_half_of_the_rest_in_each_tail(mass, ends):
    equally_likely = BetaBinomial(98, 1, 1)
    assert equally_likely.interval(mass) == ends


def test_the_mode_of_a_die_takes_one_from_every_pseudo_count():
    assert Dirichlet([2, 3, 8, 1]).mode() == approx([0.1, 0.2, 0.7, 0])


def test_the_variance_of_a_mixture_includes_the_spread_of_its_means():
    # These densities, 2(1 - θ) and 2θ, average to the flat one.
    assert Mixture([Beta(1, 2), Beta(2, 1)]).var() == approx(1 / 12)


def test_a_face_that_cannot_come_up():
    rolls = Multinomial(2, [0.5, 0.5, 0])
    assert rolls.pmf([[1, 1, 0], [1, 0, 1]]) == approx([0.5, 0])


def test_rounding_in_a_points_sum_does_not_move_a_sharp_density():
    die, point = Dirichlet([2e3, 1e3, 1e3]), np.array([0.5, 0.25, 0.25])
    assert die.logpdf(point * (1 + 5e-7)) == approx(die.logpdf(point), abs=1e-9)


def test_a_million_unseen_categories_add_no_rounding_to_the_evidence():
    die, counts = Dirichlet(np.full(10**6, 1e-10)), np.eye(1, 10**6)[0]
    assert die.log_evidence(counts) == approx(np.log(1e-6), abs=1e-12)
    assert die.predictive(1).logpmf(counts) == approx(np.log(1e-6), abs=1e-12)
