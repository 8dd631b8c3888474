"""The grades for the course system, less those that somebody has changed there since."""

import json
from pathlib import Path

from bayesbook.homework.authoring import Assignment
from bayesbook.homework.formats import storage, tables
from bayesbook.homework.formats.gradebooks import Gradebook
from bayesbook.homework.grading import preflight
from bayesbook.homework.grading.grades import Grade

FORMAT = 1
ISSUED = ".issued.json"  # for each student, our last score and the grade that it was to replace


def write(
    assignment: Assignment, grades: list[Grade], book: Gradebook, out: Path, may_replace: bool
) -> None:
    """Write `upload.csv`, and note each grade that it replaces or leaves."""
    path = out / ISSUED
    issued = storage.stored(path, FORMAT, "grades")["grades"] if path.exists() else {}
    shares = {}
    for grade in grades:
        if not grade.entry or grade.score is None:
            continue
        share = grade.score / assignment.points
        theirs = book.replaced(grade.entry, share)
        key = f"{book.title}/{grade.entry.number}"
        last_share, replaced = issued.get(key, (None, ""))
        if theirs and share == last_share and not _same(theirs, replaced):
            grade.notes.append(f"the gradebook's {theirs} was entered after ours, and stays")
            grade.obstacle = f"Their grade was changed to {theirs} in the gradebook, and stays."
            continue
        issued[key], shares[grade.entry], grade.replaces = (share, theirs), share, theirs
        grade.notes += [f"replaces {theirs} in the gradebook"] * bool(theirs)
    if not may_replace:
        preflight.check_column(book, grades)
    storage.save(path, json.dumps({"format": FORMAT, "grades": issued}))
    storage.save(out / "upload.csv", book.upload(shares))


def _same(cell: str, other: str) -> bool:
    return cell == other or tables.number(cell) == tables.number(other) is not None
