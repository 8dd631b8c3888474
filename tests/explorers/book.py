"""A small book with a page for every explorer, which the tests and the benchmark build."""

import subprocess
import sys
from pathlib import Path

from nbformat.v4 import new_code_cell

from lib import explorers
from tests.support.sample import write_notebook, write_settings

# Defined in a cell, with text that would be markup if it were not escaped.
CUSTOM = """\
import altair as alt
from lib import Beta
from lib.explorers import Explorer, Frame, Slider
from lib.explorers.charts import panel, table

PRIOR = Beta(1, 1)

def compute(heads):
    mean = PRIOR.update(heads=heads).mean()
    return Frame({"<b>Mean</b>": f"</script>{mean:.2f}"}, bar={"mean": mean})

def charts():
    bar = table("bar").mark_bar().encode(alt.X("mean:Q").scale(domain=[0, 1]))
    return [panel(bar, alt_text='A "bar"', height=30)]

mine = Explorer("<i>Mine</i> & $5 or $6", {"heads": Slider("<u>Heads", range(4))}, compute, charts)
"""
LONG_TEXT = "\n\n".join(["A paragraph that pushes what follows off the screen."] * 60)


def write_book(folder: Path, names=None) -> Path:
    """Chapter 1 has every explorer, far down the page. Chapter 2 has twins and a custom one."""
    chapters = folder / "chapters"
    chapters.mkdir(parents=True, exist_ok=True)
    write_settings(folder)
    (chapters / "references.bib").touch()
    (chapters / "preface.md").write_text("# Preface\n")
    toc = "format: jb-book\nroot: chapters/preface\n"
    toc += "parts: [{caption: Part, numbered: 2, chapters: [{glob: chapters/0*}]}]\n"
    (folder / "_toc.yml").write_text(toc)
    setup = "from lib import explorers"
    shows = [new_code_cell(f"explorers.{name}.show()") for name in names or explorers.names()]
    write_notebook(chapters / "01-all.ipynb", "# All", LONG_TEXT, new_code_cell(setup), *shows)
    twins = [f"{setup}\nexplorers.toss_by_toss.show()", "explorers.toss_by_toss.show(n=20)"]
    cells = map(new_code_cell, [*twins, f"{CUSTOM}mine.show()"])
    write_notebook(chapters / "02-twins.ipynb", "# Twins", *cells)
    return folder


def build(folder: Path, **options) -> subprocess.CompletedProcess:
    """Build as a reader would, with plain Jupyter Book."""
    command = [Path(sys.executable).with_name("jupyter-book"), "build", folder, "-W"]
    return subprocess.run(command, capture_output=True, text=True, **options)
