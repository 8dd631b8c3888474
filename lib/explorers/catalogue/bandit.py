"""Three policies play the same three-armed bandit, one run at a time."""

from functools import cache
from typing import Any

import altair as alt
import numpy as np

from lib import Beta, palette
from lib.decisions import BanditRuns, simulate_bandit, thompson_choice
from lib.explorers import Choice, Explorer, Frame, Slider
from lib.explorers.charts import HALF, ceiling, colour, headroom, panel, table

RATES = np.array([0.4, 0.5, 0.6])
COLOURS = {f"θ = {rate}": shade for rate, shade in zip(RATES, palette.SERIES[2::-1], strict=True)}
STOPS = np.array([0, 1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 750, 1000])
RUNS = 6


def _even_split(beliefs: Beta, rng: np.random.Generator) -> Any:
    return np.argmin(beliefs.a + beliefs.b, axis=-1)


def _greedy(beliefs: Beta, rng: np.random.Generator) -> Any:
    tie_break = 1e-9 * rng.random(beliefs.shape)
    return (beliefs.mean() + tie_break).argmax(axis=-1)


POLICIES = {"even split": _even_split, "greedy": _greedy, "Thompson": thompson_choice}


@cache
def _play(policy: str) -> BanditRuns:
    return simulate_bandit(RATES, STOPS[-1], runs=RUNS, policy=POLICIES[policy], rng=0)


def compute(policy: str, run: int, pulls: int) -> Frame:
    played = _play(policy)
    arms, rewards = played.arms[run - 1, :pulls], played.rewards[run - 1, :pulls]
    tried = np.bincount(arms, minlength=len(RATES))
    won = np.bincount(arms, weights=rewards, minlength=len(RATES))
    beliefs = Beta(1, 1).update(heads=won, tails=tried - won)
    theta = np.linspace(*beliefs.interval(0.9999), 60)
    height = beliefs.pdf(theta)
    regret = np.append(0, played.regret[run - 1])
    turns = np.arange(0, STOPS[-1] + 1, 10)
    return Frame(
        {
            **{
                f"Arm with {name}": f"{wins:.0f} of {count} won"
                for name, wins, count in zip(COLOURS, won, tried, strict=True)
            },
            "Regret": f"{regret[pulls]:.1f}",
        },
        curves={
            "theta": theta.ravel(),
            "height": np.ravel(height),
            "arm": np.tile(list(COLOURS), len(theta)),
        },
        headroom=headroom(height, steps=[4, 8, 16, 28]),
        path={"pulls": turns, "regret": regret[turns]},
        now={"pulls": pulls, "regret": regret[pulls]},
    )


def charts() -> list:
    arm = colour("arm", COLOURS).legend(symbolType="stroke", symbolSize=250)
    dashes = alt.StrokeDash("arm:N", title=None).scale(
        domain=list(COLOURS), range=[[2, 3], [6, 4], [1, 0]]
    )
    rate = alt.X("theta:Q", title="Rate of success θ").scale(domain=[0, 1]).axis(tickCount=5)
    pulls = alt.X("pulls:Q", title="Pulls").axis(tickCount=4)
    regret = alt.Y("regret:Q", title="Regret").scale(domain=[0, 200])
    return [
        panel(
            table("curves")
            .mark_line()
            .encode(rate, alt.Y("height:Q", title="Density"), arm, dashes),
            ceiling(),
            title="The posterior of each arm",
            alt_text="The posterior densities of three arms, labelled by their true rates.",
            width=HALF,
            height=200,
        ),
        panel(
            table("path").mark_line(color=palette.DATA).encode(pulls, regret),
            table("now").mark_point(color=palette.POSTERIOR, size=90).encode(pulls, regret),
            title="Regret over the whole run",
            alt_text="The regret of this run against the number of pulls, with the present marked.",
            width=HALF,
            height=225,
        ),
    ]


explorer = Explorer(
    title="Three policies play a three-armed bandit",
    controls={
        "policy": Choice("Policy", list(POLICIES), start="greedy"),
        "run": Slider("Simulated run", range(1, RUNS + 1)),
        "pulls": Slider("Pulls N", STOPS, start=100),
    },
    compute=compute,
    charts=charts,
)
