"""Every state of an explorer, packed into the scripts that the site loads."""

import json
import math
import zlib
from collections import defaultdict
from itertools import product
from typing import Any

from lib.explorers._display.protocol import Displayable
from lib.explorers._display.specs import with_table_names
from lib.explorers.frame import Frame

MAX_STATES = 100_000
# Gzipped. Two such files and Vega stay under the megabyte that a page may fetch.
MAX_BYTES = 300_000


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def _script(json_text: str) -> str:
    return f"bayesbookExplorerData({json_text});\n"


class _Shard:
    """The states that share a file. Equal columns are stored once, in a pool."""

    def __init__(self) -> None:
        self.pool: dict[str, int] = {}
        self.states: dict[str, list[int]] = {}
        self.compressor = zlib.compressobj()
        self.compressed_size = 0

    def add(self, key: str, frame: Frame) -> None:
        layout = [(name, column) for name, table in frame.tables.items() for column in table]
        parts = [
            (list(frame.readout), layout),
            list(frame.readout.values()),
            *(frame.tables[name][column] for name, column in layout),
        ]
        self.states[key] = [self._intern(_json(part)) for part in parts]

    def _intern(self, text: str) -> int:
        if text not in self.pool:
            self.pool[text] = len(self.pool)
            # A running size rejects a large explorer before the rest is computed.
            self.compressed_size += len(self.compressor.compress(text.encode()))
        return self.pool[text]

    def script(self) -> str:
        return _script(f'{{"pool":[{",".join(self.pool)}],"states":{_json(self.states)}}}')


def _limit_error(explorer: Displayable, problem: str, remedy: str) -> ValueError:
    counts = {name: control.count() for name, control in explorer.controls.items()}
    factors = " × ".join(f"{count:,} for {name}" for name, count in counts.items())
    return ValueError(
        f"The explorer {explorer.title!r} has {math.prod(counts.values()):,} states ({factors}), "
        f"{problem}. Give its controls fewer values, starting with "
        f"{max(counts, key=counts.__getitem__, default='')!r}, or {remedy}."
    )


def _size_error(explorer: Displayable) -> ValueError:
    problem = f"whose tables pass the site's limit of {MAX_BYTES // 1000} kB gzipped"
    return _limit_error(explorer, problem, "draw fewer points in each state")


def scripts(explorer: Displayable) -> dict[str, str]:
    """Compute all the states, and return the explorer's files by name."""
    controls = explorer.controls
    if math.prod(control.count() for control in controls.values()) > MAX_STATES:
        raise _limit_error(explorer, f"and the site's limit is {MAX_STATES:,}", "remove a control")
    shards: dict[str, _Shard] = defaultdict(_Shard)
    for setting in product(*(control.settings().items() for control in controls.values())):
        keys = [key for key, _ in setting]
        values = {name: value for name, (_, value) in zip(controls, setting, strict=True)}
        shard = shards["".join(c.shard(k) for c, k in zip(controls.values(), keys, strict=True))]
        try:
            shard.add(" ".join(keys), explorer.compute(**values))
        except Exception as error:
            error.add_note(f"In the explorer {explorer.title!r}, at {values}.")
            raise
        if shard.compressed_size > MAX_BYTES:
            raise _size_error(explorer)
    files = {f"states{name}.js": shard.script() for name, shard in shards.items()}
    if any(len(zlib.compress(text.encode())) > MAX_BYTES for text in files.values()):
        raise _size_error(explorer)
    return files | {"panels.js": _script(_json(with_table_names(explorer.panels)))}
