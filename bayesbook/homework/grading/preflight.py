"""Stop a run whose assignment, submissions, gradebook and output folder do not belong together."""

import json
from collections import Counter
from pathlib import Path

from bayesbook.homework.formats import contents, storage, tables
from bayesbook.homework.formats.gradebooks import Gradebook
from bayesbook.homework.formats.submissions import Submission
from bayesbook.homework.grading.batch import Work
from bayesbook.homework.grading.grades import MISSING, Grade

FORMAT = 1
LABEL = ".assignment.json"
OUTPUTS = ["grades.csv", "upload.csv", "report.html", "feedback.zip", "feedback", "marking"]
OUTPUTS += ["answers", "received"]
SAMPLE = 25  # submissions: enough to tell a wrong download from a few wrong uploads
FEWEST_SHARING = 3


def check_submissions(name: str, submissions: list[Submission]) -> None:
    """Refuse a download that is mostly another assignment's."""
    handouts = Counter({name: 0})  # first, so that it wins a tie
    for submission in submissions[:SAMPLE]:
        handouts.update({book.assignment for _, book in contents.of(submission).notebooks} - {""})
    [(commonest, _)] = handouts.most_common(1)
    if commonest != name:
        raise ValueError(
            f"These notebooks answer {commonest!r}, not {name!r}. Name that assignment, "
            "or give this one's submissions."
        )


def check_apart(out: Path, inputs: list[Path]) -> None:
    """Refuse to write over the submissions or the gradebook."""
    written = [(out / output).resolve() for output in OUTPUTS]
    if any(
        p == out.resolve() or any(map(p.is_relative_to, written)) for p in map(Path.resolve, inputs)
    ):
        raise ValueError("Give --out a folder of its own, apart from submissions and gradebook.")


def claim_folder(name: str, out: Path) -> None:
    """Make `out` this assignment's folder, unless that would write over something else."""
    if not (label := out / LABEL).exists():
        taken = [out / output for output in OUTPUTS if (out / output).exists()]
        if taken and not (out / ".results").exists():
            raise ValueError(f"{taken[0]} would be written over. Give --out a new folder.")
        storage.make_private(out)
        storage.save(label, json.dumps({"format": FORMAT, "assignment": name}))
    if (owner := storage.stored(label, FORMAT, "assignment")["assignment"]) != name:
        raise ValueError(f"{out} holds the grades of {owner!r}. Give {name!r} another --out.")


def check_shared_failure(works: list[Work]) -> None:
    """Refuse to go on when one failure cost most of the class marks: it is seldom their own."""
    faults = Counter(fault for work in works for fault in work.result.outside_faults)
    for fault, count in faults.most_common(1):
        if count >= FEWEST_SHARING and 2 * count > len(works):
            raise ValueError(
                f"{count} of {len(works)} submissions lost marks after the same failure. "
                f"{fault.rstrip('.')}.\nIf a package is missing, install it and run this again. "
                "To go on as it is, and decide each case yourself, add --keep-going."
            )


def check_nobody_is_dropped(out: Path, grades: list[Grade]) -> None:
    """Refuse to lose the grades in a folder from before `received` kept the submissions."""
    if (out / "received").exists() or not (path := out / "grades.csv").exists():
        return
    table = tables.read(path, lambda row, _: "status" in row, "our grades.csv", lambda row: True)
    before = {
        name for name, status in table.cells("student", "status").values() if status != MISSING
    }
    works = [(grade.student, grade.work) for grade in grades if grade.work]
    now = {name for student, w in works for name in (student, w.submission.label, w.result.login)}
    if dropped := sorted(before - now - set(map(tables.as_text, now))):
        raise ValueError(
            f"{path} has {len(dropped)} students who are not in this download, such as "
            f"{dropped[0]}, and {out} has no copy of their work. Give the whole class's "
            "download once. If they should go, remove that file."
        )


def check_gradebook(book: Gradebook, grades: list[Grade], download: list[Submission]) -> None:
    """Refuse a gradebook that knows none of the students in the download."""
    keys = {submission.key for submission in download}
    if not any(
        grade.entry and grade.work and grade.work.submission.key in keys for grade in grades
    ):
        raise ValueError(
            f"No submission belongs to anybody in {book.table.path}. Is it this course's, and from "
            "the same system? On Moodle, each assignment has a worksheet of its own."
        )


def check_column(book: Gradebook, grades: list[Grade]) -> None:
    """Refuse to replace grades in a column that the lecturer did not name."""
    if count := sum(bool(grade.replaces) for grade in grades):
        raise ValueError(
            f"The column {book.title!r} of {book.table.path} already has a different grade for "
            f"{count} of these students. If it is the right column and they are to be replaced, "
            f'add --column "{book.title}".'
        )
