"""A page for each written question, on which the marker reads what a sheet cannot show."""

import hashlib
import shutil
from pathlib import Path, PurePosixPath

from markupsafe import Markup

from bayesbook.homework.authoring import Assignment, Written
from bayesbook.homework.formats import contents, storage
from bayesbook.homework.formats.notebooks import Picture
from bayesbook.homework.grading.grades import Grade
from bayesbook.homework.grading.sections import Sections
from bayesbook.homework.grading.templates import PAGES, inline, sections_of


def write(assignment: Assignment, grades: list[Grade], folder: Path) -> None:
    """Write `QUESTION.html`: all that each student put under it, and their other files."""
    shutil.rmtree(folder / "pictures", ignore_errors=True)

    def saved(content: bytes, suffix: str) -> str:
        name = f"pictures/{hashlib.sha256(content).hexdigest()[:16]}{suffix.lower()}"
        if not (folder / name).exists():
            storage.save(folder / name, content)
        return name

    def address(picture: Picture) -> str:
        """Only plain images become files: an SVG file, once opened, can run a script."""
        is_plain = (suffix := f".{picture.kind.lower()}") in contents.DOCUMENTS
        return saved(picture.content, suffix) if is_plain else inline(picture)

    splitter = Sections(assignment)
    asked = [question for question in assignment.questions if isinstance(question, Written)]
    answers: dict[str, list[Markup]] = {question.name: [] for question in asked}
    for grade in grades:
        if not (grade.work and (due := [q for q in asked if grade.work.written(q.name)])):
            continue
        found = contents.of(grade.work.submission)
        sections = sections_of(grade.work, found, splitter)
        files = [(f.name, saved(data, PurePosixPath(f.name).suffix)) for f, data in found.documents]
        for question in due:
            answer = PAGES.get_template("answer.html").render(
                grade=grade,
                question=question,
                sections=sections,
                strays=splitter.strays(sections),
                files=[(name, path, path.endswith(contents.PHOTOGRAPHS)) for name, path in files],
                address=address,
            )
            answers[question.name].append(Markup(answer))
    for question in asked:
        page = PAGES.get_template("answers.html").render(
            assignment=assignment,
            question=question,
            number=assignment.questions.index(question) + 1,
            answers=answers[question.name],
        )
        storage.save(folder / f"{question.name}.html", page)
