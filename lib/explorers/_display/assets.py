"""The scripts and styles that draw explorers: ours, and Vega from ``vl-convert``."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.resources import files

import vl_convert
from platformdirs import user_cache_path

from lib.files import write_whole

EXPORT = "globalThis.bayesbookVega = vegaEmbed;"


def static(*names: str) -> str:
    """The text of our own files, joined."""
    folder = files("lib.explorers._display") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def vega_version() -> str:
    """Names all that the bundle is made from."""
    return f"{version('vl-convert-python')}-{zlib.crc32(EXPORT.encode()):x}"


def cached(name: str, make: Callable[[], str]) -> str:
    """Text from the user's cache folder, made first if need be. The name must determine it."""
    path = user_cache_path("bayesbook") / name
    if path.exists():
        return path.read_text(encoding="utf-8")
    text = make()
    with suppress(OSError):  # With a read-only home, each kernel makes its own.
        write_whole(path, text)
    return text


@cache
def vega_script() -> str:
    """A script that defines ``bayesbookVega``. Bundling takes seconds, so it is kept on disk."""
    bundle = cached(f"vega-{vega_version()}.js", lambda: vl_convert.javascript_bundle(EXPORT))
    # The function keeps the bundle's own names out of the page.
    return f"if (!globalThis.bayesbookVega) (() => {{\n{bundle}\n}})();\n"
