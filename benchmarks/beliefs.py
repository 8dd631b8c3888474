"""The beta, the Dirichlet and their predictions, beside ``scipy.stats`` (unfrozen)."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, special, stats

from benchmarks import tables
from benchmarks.race import Draw, Job, Race
from lib import Beta, BetaBinomial, Dirichlet, DirichletMultinomial
from lib.evidence import Binomial, KnownCoin, Mixture, Multinomial, log_bayes_factor

KERNELS = {"cdf": special.betainc, "sf": special.betaincc, "ppf": special.betaincinv}


def summary(tosses: int, draw: Draw, coins: int = 0, form: Any = np.asarray) -> Race:
    prior, n = Beta(2, 2), draw.about(tosses)
    heads: Any = draw.rng.binomial(n, 0.2, draw.many(coins) if coins else None)
    heads, tails = (form(heads), form(n - heads)) if coins else (heads, n - heads)

    def ours() -> Any:
        coin = prior.update(heads=heads, tails=tails)
        return coin.mean(), *coin.interval(0.95)

    def peer() -> Any:
        a, b = 2 + heads, 2 + tails
        return stats.beta.mean(a, b), *stats.beta.interval(0.95, a, b)

    def floor() -> Any:
        return [special.betaincinv(2.0 + heads, 2.0 + tails, q) for q in (0.025, 0.975)]

    size = f"{len(heads):,} coins" if coins else f"{n:,} tosses"
    return Race(size, ours, peer, floor=("two calls of `betaincinv`", floor))


def beta_at(method: str, points: int, strength: int, draw: Draw, form: Any = np.asarray) -> Race:
    a, b = draw.about(strength // 5), draw.about(strength)
    size = draw.many(points)
    x = form(draw.rng.random(size) if method == "ppf" else draw.rng.beta(a, b, size))
    kernel = KERNELS.get(method)
    return Race(
        f"{size:,} points",
        lambda: getattr(Beta(a, b), method)(x),
        lambda: getattr(stats.beta, method)(x, a, b),
        rtol=1e-4 if x.dtype == np.float32 else 1e-8,
        atol=1e-4 if x.dtype == np.float32 else 1e-9,
        floor=(f"`{kernel.__name__}`", lambda: kernel(a, b, x)) if kernel else None,
    )


def hdi(draw: Draw) -> Race:
    a, b = draw.about(5), draw.about(20)

    def ends(below: float) -> np.ndarray:
        return special.betaincinv(a, b, [below, below + 0.95])

    def peer() -> Any:
        options = {"bounds": (0, 0.05), "options": {"xatol": 1e-9}}
        return [ends(optimize.minimize_scalar(lambda q: np.ptp(ends(q)), **options).x)]

    return Race("one coin", lambda: Beta(a, b).hdi(0.95), peer, rtol=1e-6)


def heads_at(method: str, points: int, tosses: int, draw: Draw, known: bool = False) -> Race:
    n = draw.about(tosses)
    mine: Any = Binomial if known else BetaBinomial
    peer = stats.binom if known else stats.betabinom
    shapes = (draw.rng.uniform(0.2, 0.4),) if known else (draw.about(5), draw.about(20))
    size = draw.many(points)
    x = draw.rng.random(size) if method == "ppf" else mine(n, *shapes).rvs(size, draw.rng)
    return Race(
        f"{size:,} points, {n:,} tosses",
        lambda: getattr(mine(n, *shapes), method)(x),
        lambda: getattr(peer, method)(x, n, *shapes),
        rtol=1e-7,  # SciPy's log-gammas cancel at a million tosses
    )


def die_at(method: str, points: int, strength: int, draw: Draw, form: Any = np.asarray) -> Race:
    alpha, n = draw.rng.uniform(1, 2, draw.about(6)) * strength, draw.about(50)
    theta = draw.rng.dirichlet(alpha, draw.many(points))
    x, mean = form(theta if method == "logpdf" else draw.rng.multinomial(n, theta)), theta[0]
    ours, peer = {
        "logpdf": (lambda: Dirichlet(alpha).logpdf(x), lambda: stats.dirichlet.logpdf(x.T, alpha)),
        "logpmf": (
            lambda: DirichletMultinomial(n, alpha).logpmf(x),
            lambda: stats.dirichlet_multinomial.logpmf(x, alpha, n),
        ),
        "known": (
            lambda: Multinomial(n, mean).logpmf(x),
            lambda: stats.multinomial.logpmf(x, n, mean),
        ),
    }[method]
    return Race(tables.shape(x), ours, peer, atol=1e-8)


def draws(name: str, draw: Draw) -> Race:
    """Both sides use NumPy's generator, so that one seed gives them the same draws."""
    size, alpha, rng = draw.many(200_000), draw.rng.uniform(1, 5, 6), np.random.default_rng
    a, b = alpha[:2]
    ours: Any
    ours, peer, floor = {
        "Beta": (Beta(a, b), partial(stats.beta.rvs, a, b), lambda: rng(0).beta(a, b, size)),
        "BetaBinomial": (
            BetaBinomial(20, a, b),
            partial(stats.betabinom.rvs, 20, a, b),
            lambda: rng(0).binomial(20, rng(1).beta(a, b, size)),
        ),
        "Dirichlet": (
            Dirichlet(alpha),
            partial(stats.dirichlet.rvs, alpha),
            lambda: rng(0).dirichlet(alpha, size),
        ),
    }[name]
    return Race(
        f"{size:,} draws",
        lambda: ours.rvs(size, rng=0),
        lambda: peer(size=size, random_state=rng(0)),
        floor=("NumPy's generator", floor),
    )


def weighing(name: str, coins: int, draw: Draw) -> Race:
    n = draw.rng.integers(1, 200, draw.many(coins))
    heads = draw.rng.binomial(n, 0.4)
    tails, a, b = n - heads, np.array([[20.0], [30.0]]), np.array([[20.0], [10.0]])
    mixture = Mixture([Beta(20, 20), Beta(30, 10)], [0.5, 0.5])

    def mixture_mean() -> np.ndarray:
        weights = special.softmax(special.betaln(a + heads, b + tails) - special.betaln(a, b), 0)
        return (weights * (a + heads) / (a + b + n)).sum(axis=0)

    ours, peer = {
        "Beta evidence": (
            lambda: Beta(2, 3).log_evidence(heads, tails),
            lambda: special.betaln(2 + heads, 3 + tails) - special.betaln(2, 3),
        ),
        "Bayes factor": (
            lambda: log_bayes_factor(Beta(2, 3), KnownCoin(0.5), heads, tails),
            lambda: stats.betabinom.logpmf(heads, n, 2, 3) - stats.binom.logpmf(heads, n, 0.5),
        ),
        "Mixture update and mean": (lambda: mixture.update(heads, tails).mean(), mixture_mean),
    }[name]
    return Race(f"{len(n):,} coins", ours, peer, atol=1e-9)


def goals() -> Iterator[Job]:
    """Yield the jobs that have a goal of their own."""
    for name, tosses in (("", 20), (", large shapes", 20_000)):
        yield Job(f"Beta update, mean, interval{name}", "SciPy", partial(summary, tosses), 10)


def features() -> Iterator[Job]:
    """Yield each method on small and large input."""

    def job(name: str, build: Any, *args: Any, **named: Any) -> Job:
        return Job(name, "SciPy", partial(build, *args, **named), grows="small" not in name)

    yield job("Beta update, mean, interval, Series", summary, 200, coins=5000, form=pd.Series)
    for method in ("pdf", "logpdf", "cdf", "sf", "ppf"):
        points = {"cdf": 50_000, "sf": 50_000, "ppf": 10_000}.get(method, 500_000)
        yield job(f"Beta {method}, small", beta_at, method, 10, 20)
        yield job(f"Beta {method}", beta_at, method, points, 20)
        yield job(f"Beta {method}, large shapes", beta_at, method, points, 20_000)
    yield job("Beta ppf, huge shapes", beta_at, "ppf", 10_000, 2_000_000)
    yield job("Beta logpdf, float32", beta_at, "logpdf", 500_000, 20, form=np.float32)
    yield job("Beta hdi, small", hdi)
    for method in ("pmf", "cdf", "ppf"):
        points = {"pmf": 500_000, "cdf": 500, "ppf": 100}[method]
        yield job(f"BetaBinomial {method}, small", heads_at, method, 10, 20)
        yield job(f"BetaBinomial {method}", heads_at, method, points, 200)
    yield job("BetaBinomial pmf, many tosses", heads_at, "pmf", 200_000, 10**6)
    for method in ("pmf", "cdf"):
        yield job(f"Binomial {method}", heads_at, method, 200_000, 200, known=True)
    for name, method in (("Dirichlet logpdf", "logpdf"), ("DirichletMultinomial logpmf", "logpmf")):
        yield job(f"{name}, small", die_at, method, 10, 3)
        yield job(name, die_at, method, 100_000, 3)
        yield job(f"{name}, large shapes", die_at, method, 100_000, 5000)
        yield job(f"{name}, DataFrame", die_at, method, 100_000, 3, form=pd.DataFrame)
    yield job("Multinomial logpmf", die_at, "known", 100_000, 3)
    for name in ("Beta", "BetaBinomial", "Dirichlet"):
        yield job(f"{name} rvs", draws, name)
    for name in ("Beta evidence", "Bayes factor", "Mixture update and mean"):
        yield job(name, weighing, name, 200_000)
