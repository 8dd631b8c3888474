"""Stop a run whose assignment, submissions, gradebook and output folder do not belong together."""

import contextlib
import json
from collections import Counter
from pathlib import Path

from bayesbook.homework.formats import notebooks, storage
from bayesbook.homework.formats.gradebooks import Gradebook
from bayesbook.homework.formats.submissions import Submission
from bayesbook.homework.grading.grades import Grade

FORMAT = 1
LABEL = ".assignment.json"
OUTPUTS = ["grades.csv", "upload.csv", "report.html", "feedback.zip", "feedback", "marking"]
OUTPUTS += ["answers"]
SAMPLE = 25  # submissions: enough to tell a wrong download from a few wrong uploads


def check_submissions(name: str, submissions: list[Submission]) -> None:
    """Refuse a download that is mostly another assignment's."""
    handouts = Counter({name: 0})  # first, so that it wins a tie
    for file in (file for submission in submissions[:SAMPLE] for file in submission.files):
        with contextlib.suppress(notebooks.Unreadable):
            handouts.update(filter(None, [notebooks.parse(file.read()).assignment]))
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
    if (owner := storage.stored(label, "assignment", FORMAT)) != name:
        raise ValueError(f"{out} holds the grades of {owner!r}. Give {name!r} another --out.")


def check_gradebook(book: Gradebook, grades: list[Grade]) -> None:
    """Refuse a gradebook that knows none of the students who submitted."""
    if not any(grade.entry and grade.work for grade in grades):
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
