"""From a download of submissions to a filled gradebook."""

from pathlib import Path

from filelock import FileLock, Timeout

from bayesbook.homework import catalogue
from bayesbook.homework.formats import course, gradebooks
from bayesbook.homework.formats.received import Received
from bayesbook.homework.formats.submissions import collect
from bayesbook.homework.grading import answer_pages, batch, feedback, preflight, reports, upload
from bayesbook.homework.grading.examiner import Examiner
from bayesbook.homework.grading.grades import Grade, identify, settle
from bayesbook.homework.sandbox import confinement
from bayesbook.homework.sandbox.pool import Sandboxes


def grade(
    name: str | Path,
    source: Path,
    out: Path,
    *,
    gradebook: Path | None = None,
    column: str | None = None,
    course_folder: Path = Path(),
    trust: bool = False,
    keep_going: bool = False,
    jobs: int | None = None,
) -> list[Grade]:
    """Add the submissions in `source` to those that `out` has had, and grade them all there."""
    assignment = catalogue.load(name)
    book = gradebooks.read(gradebook, column) if gradebook else None
    exports = [gradebook] if gradebook else []
    preflight.check_apart(out, [source, *exports])
    private = [out, catalogue.locate(name), course_folder / course.FOLDER, *exports]
    with collect(source, {e.number for e in book.entries} if book else (), private) as download:
        preflight.check_submissions(assignment.name, download)
        preflight.claim_folder(assignment.name, out)
        examiner = Examiner(assignment, course.secret(course_folder))
        sandboxes = Sandboxes(
            assignment, [] if trust else confinement.bubblewrap([source, *private])
        )
        try:
            lock = FileLock(out / ".lock").acquire(blocking=False)
        except Timeout:
            raise ValueError(f"Another run is grading into {out}.") from None
        with lock:
            received = Received(out / "received")
            download = received.add(download)
            submissions = download + received.others(download)
            works = batch.examine_all(examiner, submissions, sandboxes, out / ".results", jobs)
            grades = identify(works, book)
            if book:
                preflight.check_gradebook(book, grades, download)
            if not keep_going:
                preflight.check_shared_failure(works)
            preflight.check_nobody_is_dropped(out, grades)
            received.save()
            settle(assignment, grades, out / "marking")
            if book:
                upload.write(assignment, grades, book, out, may_replace=bool(column))
            else:
                (out / "upload.csv").unlink(missing_ok=True)  # an earlier run's is out of date
            answer_pages.write(assignment, grades, out / "answers")
            reports.write_grades(assignment, grades, out)
            feedback.write(assignment, grades, out)
            reports.write_report(assignment, grades, received, out)
    return grades
