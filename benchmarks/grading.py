"""Confined grading against `nbgrader autograde`, on the same work and the same cores.

    python -m benchmarks.grading --nbgrader PATH/TO/nbgrader

Both get a made-up class's answers to the beta-binomial assignment, try them on the same inputs
with the same Python and libraries, and must give the same scores. Each is timed by the clock from
the command line. nbgrader has no parallel mode, so one copy runs on each core, with a share of
the class. Our time includes the sandbox, feedback and class report; its time includes none.
"""

import argparse
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from bayesbook.homework.authoring import Code, Function, tidy
from bayesbook.homework.formats import course
from bayesbook.homework.grading.examiner import Examiner
from bayesbook.homework.keys import answers_of
from bayesbook.homework.student import variant_of
from bayesbook.homework.values import decode
from tests.homework.helpers import loaded, read_grades
from tests.homework.made_up_class import SOLUTIONS, Student, canvas, make_class

GOAL = 5
NAME = "beta_binomial"
AGREE = """
def agree(got, expected, rtol, atol):
    if isinstance(expected, dict):
        return all(agree(got[key], expected[key], rtol, atol) for key in expected)
    if isinstance(expected, str):
        return got.lower() == expected
    return np.allclose(got, expected, rtol, atol)"""


def graded_cell(source: str, name: str, points: float | None = None) -> nbformat.NotebookNode:
    """An nbgrader answer cell or, with points, a test cell."""
    is_test = points is not None
    role = {"schema_version": 3, "grade_id": name + "_test" * is_test, "task": False}
    role |= {"solution": not is_test, "grade": is_test, "locked": is_test}
    return new_code_cell(
        source, metadata={"nbgrader": role | ({"points": points} if is_test else {})}
    )


def nbgrader_notebook(
    examiner: Examiner, student: Student, logins: list[str]
) -> nbformat.NotebookNode:
    """A student's answers in nbgrader's form, with tests that know the answers for `logins`."""
    assignment = examiner.assignment
    numbers = {
        login: examiner.variant(variant_of(login, NAME, assignment.variants)) for login in logins
    }
    sources = [cell["source"] for cell in json.loads(student.content or b"")["cells"]]
    answers = {
        question.name: sources[sources.index(f'check("{question.name}")') - 1]
        for question in examiner.automatic.values()
    }
    start = f"import types\nlogin = {student.login!r}\n"
    start += f"my = types.SimpleNamespace(**{vars(numbers[student.login])})\n{AGREE}"
    cells = [graded_cell(start, "start")]
    cells += [
        new_code_cell(tidy(part.source)) for part in assignment.parts if isinstance(part, Code)
    ]
    for question in examiner.automatic.values():
        name, rule = question.name, examiner.rules[question.name]
        if isinstance(question, Function):
            got = f"[{name}(*case) for case in {decode(rule['cases'])}]"
            expected = repr(answers_of(question.answer, rule, numbers[student.login]))
        else:
            table = {login: answers_of(question.answer, rule, my) for login, my in numbers.items()}
            got, expected = f"[{name}]", f"{table}[login]"
        test = f"for pair in zip({got}, {expected}):\n    assert agree(*pair, *{rule['tolerance']})"
        cells += [graded_cell(answers[name], name), graded_cell(test, name, question.points)]
    kernel = {"name": "ours", "display_name": "Python", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def set_up_nbgrader(
    program: str, folder: Path, examiner: Examiner, students: list[Student]
) -> None:
    """Make and release an nbgrader course, and collect the students' notebooks into it."""
    logins = [student.login for student in students]
    for place, student in [
        ("source", students[0]),
        *((f"submitted/{s.login}", s) for s in students),
    ]:
        (folder / place / "hw").mkdir(parents=True)
        nbformat.write(nbgrader_notebook(examiner, student, logins), folder / place / "hw/hw.ipynb")
    command = [program, "generate_assignment", "hw", "--CourseDirectory.course_id=c"]
    timed(command, [folder])


def nbgrader_scores(folder: Path) -> dict[str, float]:
    query = """
        select a.student_id, sum(g.auto_score) from grade g
        join submitted_notebook n on g.notebook_id = n.id
        join submitted_assignment a on n.assignment_id = a.id group by a.student_id"""
    return dict(sqlite3.connect(folder / "gradebook.db").execute(query))


def timed(command: list[str], folders: list[Path]) -> float:
    """Seconds to run a command in all the folders at once."""
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        running = [subprocess.Popen(command, cwd=f, stdout=log, stderr=log) for f in folders]
        if [process for process in running if process.wait()]:
            log.seek(0)
            raise SystemExit(f"{' '.join(command)} failed:\n{log.read().decode()}")
    return time.perf_counter() - start


def compare(program: str, size: int, root: Path) -> float:
    """Print both times, and return how many times faster we are."""
    (root / "kernels" / "ours").mkdir(parents=True)
    launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel = {"argv": launch, "display_name": "Python", "language": "python"}
    (root / "kernels" / "ours" / "kernel.json").write_text(json.dumps(kernel))
    os.environ.update(JUPYTER_PATH=str(root), OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    os.environ["PATH"] += os.pathsep + os.path.dirname(program)  # nbgrader runs alembic

    students, cores = make_class(size, troubled=False), min(size, len(os.sched_getaffinity(0)))
    examiner = Examiner(loaded(NAME)[0], course.secret(root))
    canvas(students, root)
    courses = [root / f"course{core}" for core in range(cores)]
    for core, folder in enumerate(courses):
        set_up_nbgrader(program, folder, examiner, students[core::cores])

    grade = [sys.executable, "-m", "bayesbook.cli", "homework", "grade", NAME, "submissions.zip"]
    ours = timed([*grade, "--out", "out", "--gradebook", "gradebook.csv"], [root])
    theirs = timed([program, "autograde", "hw", "--CourseDirectory.course_id=c"], courses)

    rows = read_grades(root / "out")
    our_scores = {login: sum(float(row[name]) for name in SOLUTIONS) for login, row in rows.items()}
    their_scores = {k: v for folder in courses for k, v in nbgrader_scores(folder).items()}
    if not our_scores == their_scores == {student.login: student.points for student in students}:
        raise SystemExit(f"The scores differ:\n{our_scores}\n{their_scores}")
    print(f"{size} submissions on {cores} cores, with equal scores")
    print(f"bayesbook, confined {ours:7.1f} s\nnbgrader autograde  {theirs:7.1f} s")
    return theirs / ours


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("--nbgrader", default="nbgrader", help="the program, in any environment")
    parser.add_argument("--students", type=int, default=40)
    arguments = parser.parse_args()
    if not (program := shutil.which(arguments.nbgrader)):
        raise SystemExit("Install nbgrader in another environment, and pass --nbgrader.")
    with tempfile.TemporaryDirectory() as root:
        ratio = compare(os.path.abspath(program), arguments.students, Path(root))
    print(
        f"{ratio:.1f} times as fast; the goal of {GOAL} is {'met' if ratio >= GOAL else 'MISSED'}"
    )


if __name__ == "__main__":
    main()
