"""The bundle, run in a folder laid out as Gradescope's container is."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from bayesbook.cli import main
from bayesbook.homework.gradescope import autograder
from bayesbook.homework.sandbox import confinement
from tests.homework.helpers import SMALL, as_bytes, small


@pytest.fixture
def root(course):
    assert main(["homework", "gradescope", str(SMALL), "--out", "bundle"]) == 0
    with zipfile.ZipFile("bundle/small-gradescope/autograder.zip") as bundle:
        assert {"setup.sh", "run_autograder"} <= set(bundle.namelist())
        assert not any("beta_binomial" in name for name in bundle.namelist() if "lib/" not in name)
        bundle.extractall("root/source")
    Path("root/submission").mkdir()
    Path("root/submission_metadata.json").write_text('{"users": [{"email": "jdoe@example.edu"}]}')
    return course / "root"


def results(root):
    return json.loads((root / "results" / "results.json").read_bytes())


def autograde(root, content):
    (root / "submission" / "hw.ipynb").write_bytes(content)
    autograder.autograde(root)
    return results(root)


def shown_at_once(results):
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    return " ".join(part["output"] for part in [results, *visible])


def test_the_bundle_grades_with_its_own_code(course, root):
    # What setup.sh leaves, without its downloads.
    Path("runtime/venv/bin").mkdir(parents=True)
    Path("runtime/venv/bin/python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"')
    Path("runtime/venv/bin/python").chmod(0o755)
    Path("root/source/code").rename("runtime/code")
    Path("root/submission/hw.ipynb").write_bytes(as_bytes(small("jdoe", pick="pick = 'a'")))
    environment = os.environ | {"BAYESBOOK_RUNTIME": str(course / "runtime")}
    subprocess.run(["bash", "source/run_autograder"], cwd=root, env=environment, check=True)
    found = results(root)
    assert found["score"] == 6 == sum(test["score"] for test in found["tests"])
    assert shown_at_once(found) == "Your notebook ran."
    assert found["output_format"] == found["test_output_format"] == "text"


def test_on_another_image_than_ubuntu_the_setup_says_which_to_choose(root):
    Path("bin").mkdir()
    Path("bin/dirname").symlink_to(shutil.which("dirname"))
    command = [shutil.which("bash"), root / "source" / "setup.sh"]
    setup = subprocess.run(command, env={"PATH": str(Path("bin").resolve())}, capture_output=True)
    assert setup.returncode == 1
    assert b"Ubuntu image" in setup.stderr


def test_a_wrong_login_is_shown_at_once_and_a_flag_only_to_the_lecturer(root):
    library = "import lib\nsmooth = lambda n: lib.Dirichlet(n + 1).mean()"
    found = autograde(root, as_bytes(small("friend", smooth=library)))
    assert shown_at_once(found) == "Its login is friend, but Gradescope has jdoe."
    assert (found["score"], found["tests"][0]["name"]) == (8, "NEEDS ATTENTION")
    assert "calls lib" in found["tests"][0]["output"]


def test_a_file_that_cannot_run_is_told_at_once_that_it_has_no_mark(root):
    shown = shown_at_once(autograde(root, b"%PDF"))
    assert shown.startswith("NOT GRADED. hw.ipynb: The file is not a Jupyter notebook.")
    assert "submit again" in shown


def test_without_bubblewrap_the_code_runs_offline_as_nobody_or_not_at_all(root, monkeypatch):
    def stop(*arguments, **options):
        raise InterruptedError(options)

    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(autograder, "Sandboxes", stop)
    monkeypatch.setattr(os, "getuid", lambda: 1000)
    with pytest.raises(confinement.NoConfinement):
        autograde(root, as_bytes(small("jdoe")))
    assert shown_at_once(results(root)).startswith("NOT GRADED. The grader stopped early")

    monkeypatch.setattr(os, "getuid", lambda: 0)
    with pytest.raises(InterruptedError) as stopped:
        autograde(root, as_bytes(small("jdoe")))
    assert stopped.value.args == ({"user": "nobody", "offline": True},)
    assert root.stat().st_mode & 0o077 == 0
