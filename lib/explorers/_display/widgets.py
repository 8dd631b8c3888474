"""An explorer in Jupyter: ipywidgets controls call its function, and a widget swaps the tables."""

import html
import json
import time
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

import anywidget
import ipywidgets
import traitlets

from lib.explorers._display.assets import static, vega_script
from lib.explorers._display.protocol import Displayable
from lib.explorers._display.specs import with_table_names
from lib.explorers.controls import Choice, Control, Slider, Switches, Toggle
from lib.explorers.grid import NumberGrid

# A function that takes longer than this is not called for states that nobody has asked for.
QUICK_SECONDS = 0.02
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class FigureWidget(anywidget.AnyWidget):
    """The charts and the read-out.

    A frame travels as JSON text, under the positions of the ``sliders``. ``nearby`` holds the
    frames one step away, so that the browser can draw a step without waiting for the kernel.
    """

    _esm = vega_script() + static("figure.js", "figure-widget.js")
    _css = static("explorers.css", "jupyter.css")
    panels = traitlets.Unicode().tag(sync=True)  # as JSON, since JupyterLite drops every None
    sliders: Any = traitlets.List().tag(sync=True)
    frame: Any = traitlets.Dict().tag(sync=True)
    nearby: Any = traitlets.Dict().tag(sync=True)


class GridWidget(anywidget.AnyWidget):
    """The grid of numbers."""

    _esm = static("grid.js", "grid-widget.js")
    label = traitlets.Unicode().tag(sync=True)
    value: Any = traitlets.List().tag(sync=True)
    guesses: Any = traitlets.List().tag(sync=True)


class SwitchesWidget(ipywidgets.Box):
    """A row of toggle buttons with one value."""

    value: Any = traitlets.Tuple()

    def __init__(self, names: tuple[str, ...], value: tuple[str, ...]) -> None:
        buttons = [ipywidgets.ToggleButton(name in value, description=name) for name in names]
        super().__init__(buttons, value=value)
        for button in buttons:
            button.observe(self._gather, "value")

    def _gather(self, _: Any) -> None:
        self.value = tuple(button.description for button in self.children if button.value)


def _input(control: Control, value: Any) -> ipywidgets.DOMWidget:
    """The widget for a control. Its ``value`` is one that the control's ``check`` accepts."""
    match control:
        case Slider() | Choice():
            kind = (
                ipywidgets.SelectionSlider if type(control) is Slider else ipywidgets.ToggleButtons
            )
            options = list(zip(control.texts, control.values, strict=True))
            return kind(options=options, index=control.position(value), description=control.label)
        case Toggle():
            return ipywidgets.Checkbox(value, description=control.label, indent=False)
        case Switches():
            return SwitchesWidget(control.names, value)
        case NumberGrid():
            return GridWidget(label=control.label, value=list(value))
    raise TypeError(f"{type(control).__name__} is not a control that Jupyter can show.")


def _box(name: str, *children: ipywidgets.DOMWidget) -> ipywidgets.Box:
    return ipywidgets.Box(children).add_class(name)


class ExplorerWidget(ipywidgets.Box):
    """One live explorer, with a state of its own."""

    def __init__(self, explorer: Displayable, start: Mapping[str, Any]) -> None:
        self.explorer = explorer
        state = explorer.state(**start)
        self.inputs = {n: _input(control, state[n]) for n, control in explorer.controls.items()}
        self.sliders = [w for w in self.inputs.values() if type(w) is ipywidgets.SelectionSlider]
        self.figure = FigureWidget(
            panels=json.dumps(with_table_names(explorer.panels)),
            sliders=[slider.model_id for slider in self.sliders],
        )
        self._redraw()
        controls, grids = [], []
        for name, widget in self.inputs.items():
            widget.observe(self._redraw, ["value", "guesses"])
            if isinstance(widget, GridWidget):
                grids.append(widget)
            elif isinstance(widget, SwitchesWidget):
                label = ipywidgets.Label(explorer.controls[name].label)
                controls.append(_box("explorer-switches", label, widget))
            else:
                controls.append(widget)
        title = ipywidgets.HTML(html.escape(explorer.title)).add_class("explorer-title")
        super().__init__([title, _box("explorer-controls", *controls), *grids, self.figure])
        self.add_class("explorer")

    def _redraw(self, change: Any = None) -> None:
        began = time.process_time()
        at, text = self._frame({})
        quick = time.process_time() - began < QUICK_SECONDS
        self.figure.frame = {"at": at, "text": text}
        moved = change and change.owner
        steps = []
        if quick and moved in self.sliders:
            steps = [i for i in (moved.index - 1, moved.index + 1) if 0 <= i < len(moved.options)]
        self.figure.nearby = dict(self._frame({moved: step}) for step in steps)

    def _frame(self, moves: Mapping[Any, int]) -> tuple[str, str]:
        """The sliders' positions and the frame, were some sliders moved to other positions."""
        at = " ".join(str(moves.get(slider, slider.index)) for slider in self.sliders)
        values = {
            name: widget.options[moves[widget]][1] if widget in moves else widget.value
            for name, widget in self.inputs.items()
        }
        try:
            frame = self.explorer.frame(**values)
            for widget in self.inputs.values():
                if isinstance(widget, GridWidget):
                    frame.tables["guesses"] = {"x": widget.guesses}
            content = {"tables": frame.tables, "readout": list(frame.readout.items())}
            return at, json.dumps(content, separators=(",", ":"), allow_nan=False)
        except Exception as error:
            # Jupyter hides an error in a callback, and would leave the old picture standing.
            return at, json.dumps({"tables": {}, "readout": [[type(error).__name__, str(error)]]})


def notebook_output(explorer: Displayable, start: Mapping[str, Any]) -> tuple[dict, dict]:
    """The data and metadata of a cell's output: the live widget, and a picture to stand for it."""
    # Colab has ipywidgets 7, whose widgets cannot give this themselves.
    model = ExplorerWidget(explorer, start).model_id
    live = {WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": model}}
    if not find_spec("vl_convert"):  # students do without it, and so without the picture
        return live, {}
    from lib.explorers._display import stills

    picture, metadata = stills.output(explorer, start)
    return live | picture, metadata
