"""The output folder's copy of every submission, so that a run with only some loses no others."""

import functools
import hashlib
import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from bayesbook.homework.formats import contents, storage
from bayesbook.homework.formats.notebooks import Unreadable
from bayesbook.homework.formats.submissions import File, Submission
from bayesbook.homework.student import normalise

FORMAT = 1
INDEX = ".submission.json"
OUT_OF_DATE = "the download has files that they have since replaced, which were not used"


@dataclass
class Kept:
    """A student's present files, their folder, and the name there of all that they ever sent."""

    submission: Submission
    folder: Path
    copies: set[str]


class Received:
    """A folder with one subfolder for each student. Files are only ever added."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.kept = {k.submission.key: k for k in map(_read, sorted(folder.glob(f"*/{INDEX}")))}
        self.changed: list[Submission] = []

    def add(self, download: list[Submission]) -> list[Submission]:
        """Join each submission to that student's earlier one. Nothing is written until `save`."""
        joined = []
        for submission in map(self._apart_from_namesake, download):
            if kept := self.kept.get(submission.key):
                submission = _joined(submission, kept)
            if not kept or submission.files != kept.submission.files:
                self.changed.append(submission)
            joined.append(submission)
        return joined

    def others(self, download: list[Submission]) -> list[Submission]:
        """The rest of the class."""
        keys = {submission.key for submission in download}
        return [kept.submission for key, kept in self.kept.items() if key not in keys]

    def place(self, submission: Submission) -> Path:
        """The folder of a student's files."""
        if kept := self.kept.get(submission.key):
            return kept.folder
        name = storage.file_name(submission.label)
        is_safe = name == submission.label.lower()  # some file systems ignore case
        return self.folder / (
            name if is_safe else f"{name}-{_hash(submission.key.encode(errors='replace'))}"
        )

    def save(self) -> None:
        """Copy in what is new."""
        for submission in self.changed:
            kept, folder = self.kept.get(submission.key), self.place(submission)
            files = [_copy(file, folder) for file in submission.files]
            copies = {file["copy"] for file in files} | (kept.copies if kept else set())
            index = {"format": FORMAT, "label": submission.label, "number": submission.number}
            index |= {"late": submission.late, "files": files, "copies": sorted(copies)}
            storage.save(folder / INDEX, json.dumps(index))

    def _apart_from_namesake(self, submission: Submission) -> Submission:
        """With no course system, two students' work can come under one name, such as `late`."""
        if submission.number or not (kept := self.kept.get(submission.key)):
            return submission
        new, old = (_logins(each) for each in (submission, kept.submission))
        if not (new and old) or new & old or normalise(submission.label) in new | old:
            return submission
        label = f"{submission.label} ({min(new)})"
        files = [replace(file, feedback_prefix=f"{label}_") for file in submission.files]
        return replace(submission, label=label, files=files)


def _logins(submission: Submission) -> set[str]:
    return {notebook.typed_login for _, notebook in contents.of(submission).notebooks} - {""}


def _joined(submission: Submission, kept: Kept) -> Submission:
    """A new notebook replaces the earlier ones. Documents stay, unless one has the same name."""
    names = [_copy_name(file) for file in submission.files]
    new = [f for f, name in zip(submission.files, names, strict=True) if name not in kept.copies]
    uploads = [f.attachment for f in new if f.name.lower().endswith((".ipynb", ".zip"))]
    present = {_copy_name(file): file for file in kept.submission.files}
    earlier = [
        file
        for name, file in present.items()
        if file.name not in {other.name for other in new}
        and (
            name in names
            or file.name.lower().endswith(contents.DOCUMENTS)
            or file.attachment > max(uploads, default=-1)
        )
    ]
    notes = [OUT_OF_DATE] * bool(set(names) & (kept.copies - set(present)))
    late = submission.late if new else kept.submission.late
    return replace(kept.submission, late=late, files=[*earlier, *new], notes=notes)


def _copy_name(file: File) -> str:
    try:
        return f"{_hash(file.read())}-{storage.file_name(file.name)}"
    except Unreadable:
        return f"unreadable-{storage.file_name(file.name)}"


def _copy(file: File, folder: Path) -> dict:
    copy = _copy_name(file)
    entry = {"name": file.name, "attachment": file.attachment, "copy": copy}
    entry["feedback_prefix"] = file.feedback_prefix
    try:
        storage.save(folder / copy, file.read())
    except Unreadable as error:
        return entry | {"error": str(error)}
    return entry | {"error": ""}


def _read(path: Path) -> Kept:
    index = storage.stored(path, FORMAT, "label", "number", "late", "files", "copies")
    files = []
    for entry in index["files"]:
        opener = functools.partial(_open, path.parent / entry.pop("copy"), entry.pop("error"))
        files.append(File(open=opener, **entry))
    submission = Submission(index["label"], index["number"], index["late"], files)
    return Kept(submission, path.parent, set(index["copies"]))


def _open(copy: Path, error: str) -> IO[bytes]:
    if error:
        raise Unreadable(error)
    return copy.open("rb")


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]
