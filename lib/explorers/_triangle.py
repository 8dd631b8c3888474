"""Densities over three probabilities, laid flat on their triangle. ``lib.figures`` shares this."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path

# Where θ₁, θ₂ and θ₃ are 1.
CORNERS = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])
SIDE = 260  # pixels
# Each doubles the last. None is 2, the flat density, whose outline would be rounding noise.
LEVELS = 0.1875 * 2.0 ** np.arange(11)

# A square of points, closest together at its edges, is mapped onto the triangle.
_STEPS = (np.sin(np.linspace(0, np.pi / 2, 100)) ** 2).clip(1e-4, 1 - 1e-4)
_U, _V = np.meshgrid(_STEPS, _STEPS)
_THETA = np.stack([(1 - _U) * (1 - _V), (1 - _U) * _V, _U], axis=-1)


def project(theta: np.ndarray) -> dict[str, np.ndarray]:
    """A table of the places of probability vectors."""
    x, y = np.moveaxis(theta @ CORNERS, -1, 0).round(3)
    return {"x": x, "y": y}


def regions(logpdf: Callable[[np.ndarray], Any]) -> dict[str, np.ndarray]:
    """A table of the outlines within which a density passes each of ``LEVELS``."""
    x, y = (np.pad(axis, 1, mode="edge") for axis in np.moveaxis(_THETA @ CORNERS, -1, 0))
    # A border of low values makes every outline close along the triangle's edge.
    contours = contour_generator(x, y, np.pad(logpdf(_THETA), 1, constant_values=-1e9))
    rows = []
    for step, level in enumerate(LEVELS):
        for ring in contours.lines(np.log(level)):
            # Points that move an outline by under a third of a pixel are not worth drawing.
            path = Path(np.asarray(ring) * SIDE)
            path.simplify_threshold = 0.3
            simple = np.asarray(path.cleaned(simplify=True).vertices)[:-1] / SIDE
            rows += [(step, *point) for point in [*simple, (np.nan, np.nan)]]
    steps, across, up = np.transpose(rows)
    return {"step": steps.astype(int), "x": across.round(3), "y": up.round(3)}
