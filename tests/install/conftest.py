"""Fresh environments outside the checkout, filled by pip as a user would."""

import os
import shutil
import subprocess
import sys
import venv
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

import pytest

from tests.support.sample import ROOT

NOT_SOURCE = shutil.ignore_patterns(
    ".*", "venv", "_build", "dist", "my-notebooks", "__pycache__", "tests"
)
PIP = (sys.executable, "-m", "pip")


def succeed(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


@dataclass(frozen=True)
class Installation:
    folder: Path

    @classmethod
    def create(cls, folder, requirement, libraries=None, pins=None):
        """Its libraries have these `pins`, or else the versions that the tests run on.

        It shares those of the installation `libraries`, which saves installing and compiling them.
        """
        venv.create(folder, symlinks=os.name != "nt")
        made = cls(folder)
        others = [package for package in distributions() if package.name != "bayesbook"]
        versions = folder / "versions.txt"
        versions.write_text(pins or "".join(f"{each.name}=={each.version}\n" for each in others))
        python = made.programs / ("python.exe" if os.name == "nt" else "python")
        install = *PIP, "--python", python, "install", "--no-compile", "-c", versions
        if libraries:  # ours goes in first, or pip would find the other's copy and keep that
            succeed(*install, "--no-deps", requirement, cwd=folder, env=made.environment)
            (made.packages / "libraries.pth").write_text(str(libraries.packages))
        succeed(*install, requirement, cwd=folder, env=made.environment)
        return made

    @property
    def packages(self):
        return next(self.folder.glob("**/site-packages"))

    @property
    def programs(self):
        return self.folder / ("Scripts" if os.name == "nt" else "bin")

    @property
    def environment(self):
        # With no bytecode kept, every process would compile NumPy, SciPy and pandas again.
        dropped = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: text for name, text in os.environ.items() if name not in dropped}
        return {**inherited, "PATH": f"{self.programs}{os.pathsep}{os.environ['PATH']}"}

    def succeed(self, program, *arguments, cwd):
        return succeed(self.programs / program, *arguments, cwd=cwd, env=self.environment)

    def files(self):
        """What pip installed of ours, with the hash that it recorded."""
        (record,) = self.packages.glob("bayesbook-*.dist-info/RECORD")
        lines = record.read_text().splitlines()
        return {line for line in lines if line.startswith(("lib/", "bayesbook/"))}


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A git repository of the checkout as it stands, uncommitted changes included."""
    folder = tmp_path_factory.mktemp("source")
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    if not shutil.which("git"):
        stop("installing from a git address needs git")
    probe = [*PIP, "download", "--no-deps", "--no-cache-dir", "--retries=1", "--timeout=20"]
    if subprocess.run([*probe, "hatchling"], cwd=folder, capture_output=True).returncode:
        stop("a fresh installation needs the package index, which pip cannot reach")
    source = shutil.copytree(ROOT, folder / "book", ignore=NOT_SOURCE)
    shutil.copy(ROOT / ".gitignore", source)
    settings = ("user.name=Test", "user.email=test@example.org", "commit.gpgsign=false")
    git = ("git", *(word for setting in settings for word in ("-c", setting)))
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "--message", "The book"]):
        succeed(*git, *command, cwd=source)
    return source


@pytest.fixture(scope="session")
def from_wheel(repository, tmp_path_factory):
    """The base install."""
    folder = tmp_path_factory.mktemp("wheel")
    succeed(*PIP, "wheel", "--no-deps", repository, cwd=folder)
    yield Installation.create(folder / "env", *folder.glob("*.whl"))
    shutil.rmtree(folder)  # about a gigabyte, which pytest would keep for three runs


@pytest.fixture(scope="session")
def from_git(repository, from_wheel, tmp_path_factory):
    """With the [book] extra."""
    folder = tmp_path_factory.mktemp("git")
    # Older releases of pip refuse an address with no host.
    address = repository.as_uri().replace("file://", "file://localhost", 1)
    yield Installation.create(folder / "env", f"bayesbook[book] @ git+{address}", from_wheel)
    shutil.rmtree(folder)


@pytest.fixture(params=["from_wheel", "from_git"])
def installed(request):
    return request.getfixturevalue(request.param)
