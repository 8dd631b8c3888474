"""Keep no stale number: a page is reused only if it was built cleanly from the same inputs.

Sphinx goes by a page's own date. It does not know that the page depends on `lib`, and it
forgets a page's warnings, so that a failed build would pass when run again. Nor does it rewrite
a page when an equation that it refers to gets a new number, or a work that it cites a new year.
"""

import json
import logging
from pathlib import Path
from typing import NamedTuple

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bayesbook.publish.site.assets import STATIC
from bayesbook.publish.site.digests import digest, files_in, library_digest


class Reusable(NamedTuple):
    """The pages whose last build was clean, and a hash of today's code behind them."""

    pages: set[str]
    code: str


def _shared_by_pages(env: BuildEnvironment) -> str:
    """What a page shows from elsewhere: numbers, titles, labels, citations and our styles."""
    titles = {page: title.astext() for page, title in env.titles.items()}
    shown = [env.toc_fignumbers, env.toc_secnumbers, titles, env.domaindata["std"]["labels"]]
    works = [Path(env.srcdir, name) for name in env.config.bibtex_bibfiles]
    return digest([*works, *files_in(STATIC)], json.dumps(shown, sort_keys=True, default=str))


class _Record:
    """A file that says what each page was made from."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.current: dict[str, str] = {}

    def stored(self) -> dict[str, str]:
        return json.loads(self.file.read_text()) if self.file.exists() else {}

    def stale(self, current: dict[str, str]) -> set[str]:
        self.current, stored = current, self.stored()
        return {page for page, stamp in current.items() if stored.get(page) != stamp}

    def vouch_for(self, pages: set[str]) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(json.dumps({p: s for p, s in self.current.items() if p in pages}))


class _Freshness(logging.Handler):
    """A page leaves the records before work on it, and returns if that ends with no warning."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.warned_at: list[str] = []
        self.read = _Record(Path(app.doctreedir) / "read.json")
        # Builders share what was read, but each has its own written pages.
        self.written = _Record(Path(app.doctreedir) / f"written-{Path(app.outdir).name}.json")

    def emit(self, record: logging.LogRecord) -> None:
        self.warned_at.append(f"{getattr(record, 'location', '')} {record.getMessage()}")

    def to_read(
        self, app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], _: set[str]
    ) -> list[str]:
        code = digest(files_in(Path(__file__).parent, "*.py"), library_digest())
        env.reusable = Reusable(set(self.read.stored()) - added, code)  # type: ignore[attr-defined]
        stale = self.read.stale({p: digest([Path(env.doc2path(p))], code) for p in env.found_docs})
        self.read.vouch_for(env.found_docs - stale - added - changed)
        logging.getLogger("sphinx").addHandler(self)
        return sorted(stale - added)

    def to_write(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        shared = _shared_by_pages(env)
        stale = self.written.stale({page: own + shared for page, own in self.read.current.items()})
        self.written.vouch_for(env.found_docs - stale)
        return sorted(stale)

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        logging.getLogger("sphinx").removeHandler(self)
        if error is None:
            places = "\n".join(self.warned_at).replace("\\", "/")
            clean = {page for page in self.read.current if page not in places}
            self.read.vouch_for(clean)
            self.written.vouch_for(clean)


def connect(app: Sphinx) -> None:
    freshness = _Freshness(app)
    app.connect("env-get-outdated", freshness.to_read)
    app.connect("env-get-updated", freshness.to_write, priority=900)  # after the numbering
    app.connect("build-finished", freshness.finish)
