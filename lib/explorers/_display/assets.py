"""The scripts and styles that draw explorers: ours, and Vega from ``vl-convert``."""

import json
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.resources import files

from lib.explorers._display.protocol import Displayable
from lib.files import write_whole

EXPORT = "globalThis.bayesbookVega = vegaEmbed;"
# A folder that only the students' wheel and the browser's copy of lib have. It holds what they
# would otherwise need vl-convert or Altair to make.
CARRIED = "carried"


def static(*names: str) -> str:
    """The text of our own files, joined."""
    folder = files("lib.explorers._display") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def carried(name: str) -> str | None:
    """The text of a ready-made file, if this copy of lib has it."""
    file = files("lib.explorers._display") / CARRIED / name
    return file.read_text(encoding="utf-8") if file.is_file() else None


def carried_panels_name(charts: Callable[[], list]) -> str:
    """The ready-made file that holds what an explorer's ``charts`` function gives."""
    return f"{charts.__module__}.{getattr(charts, '__name__', '')}.json"


def files_to_carry(explorers: Iterable[Displayable]) -> dict[str, bytes]:
    """Vega and these explorers' charts, by their place in site-packages."""
    made = {carried_panels_name(each.charts): json.dumps(each.panels) for each in explorers}
    made["vega.js"] = vega_script()
    return {
        f"lib/explorers/_display/{CARRIED}/{name}": text.encode() for name, text in made.items()
    }


def vega_version() -> str:
    """Names all that the bundle is made from."""
    return f"{version('vl-convert-python')}-{zlib.crc32(EXPORT.encode()):x}"


def cached(name: str, make: Callable[[], str]) -> str:
    """Text from the user's cache folder, made first if need be. The name must determine it."""
    from platformdirs import user_cache_path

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
    if script := carried("vega.js"):
        return script
    import vl_convert

    bundle = cached(f"vega-{vega_version()}.js", lambda: vl_convert.javascript_bundle(EXPORT))
    # The function keeps the bundle's own names out of the page.
    return f"if (!globalThis.bayesbookVega) (() => {{\n{bundle}\n}})();\n"
