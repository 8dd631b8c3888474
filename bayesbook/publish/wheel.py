"""The wheel that students download: the whole package, less the assignments' model answers."""

import shutil
import tempfile
import tomllib
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from bayesbook.publish.book import PACKAGE, PROJECT


def _settings() -> dict:
    return tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))


def name() -> str:
    """The wheel's file name, which pip reads and so must not be changed."""
    project = _settings()["project"]
    return f"{project['name']}-{project['version']}-py3-none-any.whl"


def sources() -> dict[Path, Path]:
    """Every file that the wheel is built from, keyed by its place in a checkout."""
    target = _settings()["tool"]["hatch"]["build"]["targets"]["wheel"]
    roots = [PACKAGE.parent / package for package in target["packages"]]
    roots += [PROJECT / carried for carried in target["force-include"] if carried != "assignments"]
    files = {}
    for root in roots:
        for path in [root, *sorted(root.rglob("*"))]:
            place = path.relative_to(root.parent)
            carried = place.parts[:2] in {("bayesbook", "book"), ("bayesbook", "assignments")}
            ignored = any(part == "__pycache__" or part.startswith(".") for part in place.parts)
            if path.is_file() and not carried and not ignored:
                files[place] = path
    return files


def write(folder: Path) -> Path:
    """Build the wheel into a folder, with no network, from a checkout with no assignments."""
    with tempfile.TemporaryDirectory() as temporary:
        checkout = Path(temporary)
        (checkout / "assignments").mkdir()
        for place, path in sources().items():
            (checkout / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, checkout / place)
        (built,) = WheelBuilder(temporary).build(directory=str(folder), versions=["standard"])
    return Path(built)
