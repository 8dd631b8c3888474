"""The number game: give examples, commit to your own guesses, then see the model's."""

from __future__ import annotations  # so that a browser never loads Altair

import altair as alt
import numpy as np

from lib import palette
from lib.explorers import Explorer, Frame, NumberGrid, Toggle
from lib.explorers.charts import HALF, INK, panel, probability_bars, table
from lib.number_game import NumberGame

GAME = NumberGame.mixture()
RULES = [name for name, p in NumberGame.mixture(rule_weight=1).top(100) if p > 0]
GUESS = palette.PLUG_IN
X = np.arange(1, 101)


def compute(examples: tuple[int, ...], reveal: bool) -> Frame:
    if not reveal:
        return Frame(
            {"Your turn": "Press “My guesses” and mark the numbers that you think also belong."},
            hidden={"text": "Hidden until you ask"},
        )
    game = GAME.update(examples)
    names, posteriors = zip(*game.top(5), strict=True)
    predictive = game.predictive()
    return Frame(
        {
            "Best hypothesis": names[0],
            "Its posterior": f"{posteriors[0]:.3f}",
            "P(a rule, not an interval)": f"{game.rule_probability():.3f}",
            "Expected size of concept": f"{predictive.sum():.1f}",
        },
        numbers={"x": X, "p": predictive.round(2)},
        best={"name": names, "p": np.round(posteriors, 3)},
    )


def _on_grid(source: alt.Chart) -> alt.Chart:
    cells = alt.Scale(domain=list(range(10)), paddingInner=0.07)
    return source.transform_calculate(
        column="(datum.x - 1) % 10", row="floor((datum.x - 1) / 10)"
    ).encode(alt.X("column:O", axis=None, scale=cells), alt.Y("row:O", axis=None, scale=cells))


def _outline(marks: str, shade: str) -> alt.Chart:
    return _on_grid(table(marks)).mark_rect(
        fill=None, stroke=shade, strokeWidth=2.5, cornerRadius=4
    )


def charts() -> list:
    board = _on_grid(alt.Chart(alt.sequence(1, 101, as_="x")))
    numbers = _on_grid(table("numbers"))
    shades = alt.Scale(domain=[0, 1], range=["#f1f1f1", "#8f3a77"], interpolate="rgb")
    key = alt.Legend(orient="bottom", title=None, gradientThickness=8, values=[0, 0.5, 1])
    x = alt.X("x:Q", title="x").scale(domain=[0, 101], nice=False).axis(tickCount=5)
    y = alt.Y("p:Q", title=None).scale(domain=[0, 1]).axis(values=[0, 0.5, 1])
    secret = table("hidden").mark_text(fontSize=14, color=palette.DATA).encode(text="text:N")
    return [
        panel(
            board.mark_rect(color="#f1f1f1", cornerRadius=4),
            numbers.mark_rect(cornerRadius=4).encode(alt.Fill("p:Q", scale=shades, legend=key)),
            board.mark_text(color="#444").encode(text="x:Q"),
            numbers.transform_filter("datum.p > 0.7").mark_text(color="#fff").encode(text="x:Q"),
            _outline("examples", INK),
            _outline("guesses", GUESS),
            title="The model’s guesses: P(x is in the concept)",
            alt_text="The numbers 1 to 100, shaded by their probability of being in the concept.",
            width=HALF,
            height=298,
        ),
        panel(
            probability_bars("best", palette.POSTERIOR),
            secret,
            title="The five most probable hypotheses",
            alt_text="The posterior probabilities of the five most probable hypotheses.",
            width=HALF,
            height=150,
        ),
        panel(
            table("numbers")
            .mark_rule(color=palette.PREDICTIVE, strokeWidth=alt.expr("width / 125"))
            .encode(x, y),
            table("examples").mark_point(color=INK, y=-6, size=30).encode(x),
            table("guesses").mark_point(color=GUESS, y=-6, shape="triangle-down").encode(x),
            secret,
            title="The same guesses along the number line",
            alt_text="The probability that each of 1 to 100 is in the concept, as bars.",
            width=HALF,
            height=110,
        ),
    ]


explorer = Explorer(
    title="The number game",
    controls={
        "examples": NumberGrid("Examples", map(GAME.members, RULES), start=[16]),
        "reveal": Toggle("Reveal the model’s guesses"),
    },
    compute=compute,
    charts=charts,
    still={"reveal": True},
)
