"""What a submission can reach, tried on files and a loopback server that the tests set up."""

import shutil
import socket
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from bayesbook.cli import main
from bayesbook.homework import catalogue
from bayesbook.homework.formats import notebooks
from bayesbook.homework.grading import pipeline
from bayesbook.homework.sandbox import confinement
from bayesbook.homework.sandbox.pool import Sandboxes
from tests.homework.helpers import SMALL, as_bytes, read_grades, read_rows, small

TRY = """
import os, socket
def works(attempt):
    try:
        return bool(attempt())
    except OSError:
        return False
"""


def reading(paths):
    """A cell that reports, as its written answer, which of the paths it could read."""
    return f"{TRY}why = str([p for p in {list(map(str, paths))} if works(lambda: open(p).read())])"


@pytest.mark.parametrize("trust", [False, True], ids=["confined", "trusted, as a control"])
def test_private_files_the_environment_and_the_network_are_out_of_reach(course, trust, monkeypatch):
    monkeypatch.setenv("LECTURERS_TOKEN", "made up")
    (course / "in").mkdir()
    paths = [SMALL, catalogue.locate("beta_binomial"), course / ".bayesbook" / "course.json"]
    paths.append(course / "in" / "classmate.ipynb")
    paths[-1].write_bytes(as_bytes(small("classmate")))
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = reading(paths)
        source += f"\nwhy += str(works(lambda: socket.create_connection({server.getsockname()})))"
        source += "\nwhy += os.environ.get('LECTURERS_TOKEN', '')"
        (course / "in" / "jdoe.ipynb").write_bytes(as_bytes(small("jdoe", why=source)))
        _, jdoe = pipeline.grade(SMALL, course / "in", course / "out", trust=trust, jobs=1)
    expected = f"{list(map(str, paths))}True" if trust else "[]False"
    assert jdoe.work.result.answers["why"] == expected


@pytest.mark.skipif(sys.platform != "linux", reason="seccomp is Linux's")
@pytest.mark.parametrize("offline", [True, False], ids=["offline", "online, as a control"])
def test_without_namespaces_a_submission_can_still_be_kept_offline(examiner, offline):
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        Sandboxes(examiner.assignment, [], offline=offline) as sandboxes,
    ):
        connect = f"import socket; socket.create_connection({server.getsockname()})"
        source = f"""{TRY}import subprocess, sys
child = subprocess.run([sys.executable, '-c', {connect!r}])
why = str([works(lambda: exec({connect!r}) or True), child.returncode == 0])"""
        result = examiner.examine(notebooks.parse(as_bytes(small("jdoe", why=source))), sandboxes)
    assert result.answers["why"] == str([not offline] * 2)
    assert all(verdict.right for verdict in result.verdicts.values())


def test_one_submission_leaves_nothing_for_the_next(examiner, sandboxes):
    def written(source):
        notebook = notebooks.parse(as_bytes(small("jdoe", why=TRY + source)))
        return examiner.examine(notebook, sandboxes).answers["why"]

    places = "['left', '/dev/shm/left', '/dev/left', '/left', np.__path__[0] + '/left']"
    first = f"""
np.left = 1
if not os.fork():
    listener = socket.socket(socket.AF_UNIX)
    listener.bind('\\0left')
    listener.listen()
    import time; time.sleep(600)
why = str([works(lambda: open(p, 'w').write('x')) for p in {places}])"""
    assert written(first).startswith("[True, ")
    second = f"""
found = [p for p in {places} if os.path.exists(p)]
alive = works(lambda: socket.socket(socket.AF_UNIX).connect('\\0left') or True)
why = str([found, hasattr(np, 'left'), alive])"""
    assert written(second) == "[[], False, False]"


def test_a_submission_cannot_uncover_the_folder_beneath_its_own(examiner, sandboxes):
    source = "import ctypes, os\nwhy = str(ctypes.CDLL(None).umount2(os.getcwd().encode(), 2))"
    notebook = notebooks.parse(as_bytes(small("jdoe", why=source)))
    assert examiner.examine(notebook, sandboxes).answers["why"] == "-1"


def test_without_nested_namespaces_each_submission_gets_its_own_sandbox(examiner, bubblewrap):
    source = "import os\nwhy = str(os.path.exists('left'))\nopen('left', 'w')"
    notebook = notebooks.parse(as_bytes(small("jdoe", why=source)))
    with Sandboxes(examiner.assignment, [*bubblewrap, "--disable-userns"]) as sandboxes:
        results = [examiner.examine(notebook, sandboxes) for _ in range(2)]
        assert sandboxes.idle.empty()
    assert [result.answers["why"] for result in results] == ["False", "False"]
    assert all(verdict.right for verdict in results[0].verdicts.values())


def test_a_private_file_inside_pythons_own_folders_is_hidden(bubblewrap):
    private = Path(pytest.__file__)
    command = [sys.executable, "-c", f"print(len(open({str(private)!r}).read()) > 0)"]
    outputs = [
        subprocess.run([*prefix, *command], capture_output=True, text=True).stdout
        for prefix in (bubblewrap, confinement.bubblewrap([private]))
    ]
    assert outputs[0] == "True\n" != outputs[1]


def test_without_bubblewrap_grading_stops_unless_told_to_trust(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    Path("jdoe.ipynb").write_bytes(as_bytes(small("jdoe")))
    command = ["homework", "grade", str(SMALL), "jdoe.ipynb", "--out", "out"]
    assert main(command) == 1
    assert "--trust-submissions" in capsys.readouterr().err
    assert not Path("out/grades.csv").exists()
    assert main([*command, "--trust-submissions"]) == 0
    assert read_grades("out")["jdoe"]["score"] == "8"


def test_a_blocked_bubblewrap_gets_its_remedy_before_any_talk_of_trust(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'setting up uid map: denied' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    remedy = "sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"
    with pytest.raises(confinement.NoConfinement, match=f"(?s)uid map.*{remedy}.*--trust"):
        confinement.bubblewrap([])
    assert remedy in (Path(__file__).parents[2] / ".github/workflows/book.yml").read_text()


def test_an_installed_copy_grades_and_hides_its_references(course):
    """Lay the packages out as a wheel does, in a new environment that borrows our libraries."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    [packages] = (course / "env" / "lib").glob("python*/site-packages")
    no_caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(catalogue.PACKAGE, packages / "bayesbook", ignore=no_caches)
    shutil.copytree(confinement.LIBRARY, packages / "lib", ignore=no_caches)
    shutil.copytree(catalogue.FOLDER, packages / "bayesbook" / "assignments", dirs_exist_ok=True)
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    references = list(
        (course / "env").glob("lib*/python*/site-packages/bayesbook/assignments/*.py")
    )
    assert references
    with zipfile.ZipFile("in.zip", "w") as archive:
        archive.writestr("jdoe.ipynb", as_bytes(small("jdoe", why=reading(references))))
    command = ["env/bin/python", "-m", "bayesbook.cli", "homework"]
    assert b"beta_binomial" in subprocess.check_output([*command, "list"])
    subprocess.run([*command, "grade", SMALL, "in.zip", "--out", "out"], check=True)
    student, text, *_ = read_rows("out/marking/why.csv")[-1]
    assert (student, text.splitlines()[0]) == ("jdoe", "[]")
    assert read_grades("out")["jdoe"]["smooth"] == "4"
