"""The Matplotlib backend of a page: `plt.show()` sends each figure to the cell's output."""

import base64
import io

import matplotlib.pyplot as plt
from matplotlib.backends.backend_agg import FigureCanvasAgg

from bayesbook.browser.inside import cells

FigureCanvas = FigureCanvasAgg


def show(*, block: bool | None = None) -> None:
    try:
        # Drawing is the slow part, so a cell that runs only for its variables draws nothing.
        for number in plt.get_fignums() if cells.output.send else []:
            figure, picture = plt.figure(number), io.BytesIO()
            figure.savefig(picture, format="png", dpi=2 * figure.dpi)
            cells.output.show("figure", base64.b64encode(picture.getvalue()).decode())
    finally:
        plt.close("all")
