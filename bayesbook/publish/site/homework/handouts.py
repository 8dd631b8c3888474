"""Put the handouts and the students' wheel on the site."""

from pathlib import Path

from sphinx.application import Sphinx

from bayesbook.homework import catalogue, handout
from bayesbook.publish import wheel
from bayesbook.publish.site.homework.pages import FOLDER, assignment_pages, markers


def _write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html" or not markers(app.env):
        return
    target = Path(app.outdir) / FOLDER
    target.mkdir(exist_ok=True)
    wheel.write(target)
    for name in assignment_pages(app.env):
        handout.write(catalogue.load(name), target)


def connect(app: Sphinx) -> None:
    app.connect("build-finished", _write_downloads)
