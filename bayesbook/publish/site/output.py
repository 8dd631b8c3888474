"""Every build starts from nothing, in a draft folder that then replaces the last build's files.

So no result is reused, an interrupted build leaves the site whole, and a page that is gone from the
book goes from the site. Files that no build wrote, such as a CNAME, stay.
"""

import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from filelock import BaseFileLock, FileLock
from sphinx.application import Sphinx
from sphinx.config import Config

from bayesbook.publish.patches import start_afresh
from lib.files import write_whole

MANIFEST = ".bayesbook-files"


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def replace_files(draft: Path, site: Path) -> None:
    manifest, new = site / MANIFEST, _files(draft)
    listed = manifest.read_text("utf-8").splitlines() if manifest.exists() else []
    gone = _files(site).intersection(listed) - new
    write_whole(manifest, "\n".join(sorted(new | gone)))  # first, in case the rest is interrupted
    for name in gone:
        (site / name).unlink()
        with suppress(OSError):  # the folder still holds something
            (site / name).parent.rmdir()
    shutil.copytree(draft, site, dirs_exist_ok=True)
    write_whole(manifest, "\n".join(sorted(new)))


def _finish(site: Path, lock: BaseFileLock, app: Sphinx, error: Exception | None) -> None:
    draft = Path(app.outdir)
    start_afresh(app, site)  # so that Sphinx's last message names the site
    if error is None:
        replace_files(draft, site)
    shutil.rmtree(draft)
    lock.release()


def _start(app: Sphinx, config: Config) -> None:
    site = Path(app.outdir)
    draft = site.with_name(f".{site.name}-draft")
    Path(app.doctreedir).mkdir(parents=True, exist_ok=True)
    lock = FileLock(Path(app.doctreedir, "build.lock"))
    lock.acquire()  # a second build in the same folder waits for this one
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    start_afresh(app, draft)
    app.connect("build-finished", partial(_finish, site, lock), priority=1000)  # after all writers


def connect(app: Sphinx) -> None:
    app.connect("config-inited", _start, priority=0)  # before the environment and the builder
