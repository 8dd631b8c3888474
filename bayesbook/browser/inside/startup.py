"""Make Pyodide ready for the book's code, in the page and in JupyterLite alike."""

import gc
import importlib
import importlib.machinery
import logging
import sys
from collections.abc import Callable, Collection
from functools import wraps
from types import ModuleType
from typing import Any

import numpy as np


class FetchOnImport:
    """The last of Python's finders: it fetches a package at the moment that one is needed."""

    def __init__(self, names: Collection[str], fetch: Callable[[str], bool]) -> None:
        self.names, self.fetch = names, fetch

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if name not in self.names:
            return None
        if not self.fetch(name):
            raise ImportError(f"{name} could not be downloaded. Check your connection, and rerun.")
        importlib.invalidate_caches()
        return importlib.machinery.PathFinder.find_spec(name)


def deferred(name: str) -> ModuleType:
    """A stand-in for a module, which imports the real one when something is asked of it."""

    def real() -> ModuleType:
        if sys.modules.get(name) is not stand_in:
            return importlib.import_module(name)
        del sys.modules[name]
        try:
            return importlib.import_module(name)
        finally:
            sys.modules.setdefault(name, stand_in)

    def attribute(wanted: str) -> Any:
        if wanted.startswith("__") and wanted not in ("__all__", "__path__", "__version__"):
            raise AttributeError(wanted)  # a tool is looking through all modules
        return getattr(real(), wanted)

    stand_in = ModuleType(name)
    vars(stand_in).update(__getattr__=attribute, __dir__=lambda: dir(real()))
    return stand_in


def _as_intp(values: Any) -> Any:
    """64-bit integers as NumPy's index type, if they all fit it. Anything else is left alone."""
    array = np.asarray(values)
    fits = array.dtype == np.int64 and (array == array.astype(np.intp)).all()
    return array.astype(np.intp) if fits else values


def _accept_int64() -> None:
    """An index has 32 bits here, so these two would refuse what pandas and `rng.integers` give."""
    plain_bincount, plain_repeat = np.bincount, np.repeat

    @wraps(plain_bincount)
    def bincount(x: Any, /, *arguments: Any, **options: Any) -> Any:
        return plain_bincount(_as_intp(x), *arguments, **options)

    @wraps(plain_repeat)
    def repeat(a: Any, repeats: Any, axis: int | None = None) -> Any:
        return plain_repeat(a, _as_intp(repeats), axis)

    vars(np).update(bincount=bincount, repeat=repeat)


def prepare(names: Collection[str], fetch: Callable[[str], bool]) -> None:
    """`fetch` installs the package behind one of `names`, and says whether it could."""
    sys.meta_path.append(FetchOnImport(set(names), fetch))
    # Imports make many long-lived objects, which the collector would scan again and again.
    gc.set_threshold(50_000)
    # The book's explorers import Altair, but their charts come ready-made and never call it.
    sys.modules["altair"] = deferred("altair")
    _accept_int64()
    # Pyodide's Matplotlib says this at every start, and it would land in a cell's output.
    fonts = logging.getLogger("matplotlib.font_manager")
    fonts.addFilter(lambda record: "building the font cache" not in record.getMessage())
