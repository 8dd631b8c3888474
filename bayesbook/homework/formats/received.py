"""The output folder's copy of every submission, so that a run with only some loses no others."""

import functools
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from bayesbook.homework.formats import storage
from bayesbook.homework.formats.notebooks import Unreadable
from bayesbook.homework.formats.submissions import File, Submission

FORMAT = 1
INDEX = ".submission.json"


@dataclass
class Kept:
    """A student's latest submission, its folder, and the stamps of all that they have sent."""

    submission: Submission
    folder: Path
    stamps: list[str]


class Received:
    """A folder with one subfolder for each student. Files are only ever added."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.kept = {k.submission.key: k for k in map(_read, sorted(folder.glob(f"*/{INDEX}")))}

    def with_earlier(self, download: list[Submission]) -> list[Submission]:
        """The whole class: the download, but for what is out of date, and all that came before."""
        latest = {key: kept.submission for key, kept in self.kept.items()}
        for submission in download:
            kept = self.kept.get(submission.key)
            if kept and (submission.stamp in kept.stamps[:-1] or _is_older(submission, kept)):
                kept.submission.notes.append("the download's files are older, and were not used")
            else:
                latest[submission.key] = submission
        return list(latest.values())

    def place(self, submission: Submission) -> Path:
        """The folder of a student's files."""
        if kept := self.kept.get(submission.key):
            return kept.folder
        name = storage.file_name(submission.label)
        return self.folder / (
            name if name == submission.label else f"{name}-{_hash(submission.key)}"
        )

    def keep(self, submissions: list[Submission]) -> None:
        """Copy in those that are new."""
        for submission in submissions:
            kept, folder = self.kept.get(submission.key), self.place(submission)
            stamps = kept.stamps if kept else []
            if submission.stamp not in stamps:
                index = {"format": FORMAT, "label": submission.label, "number": submission.number}
                index |= {"late": submission.late, "stamps": [*stamps, submission.stamp]}
                index["files"] = [_copy(file, folder) for file in submission.files]
                storage.save(folder / INDEX, json.dumps(index))


def _is_older(submission: Submission, kept: Kept) -> bool:
    """Canvas numbers its uploads in order."""
    new, old = (max(file.attachment for file in s.files) for s in (submission, kept.submission))
    return 0 < new < old


def _copy(file: File, folder: Path) -> dict:
    entry = {"name": file.name, "stamp": file.stamp, "attachment": file.attachment}
    entry["feedback_prefix"] = file.feedback_prefix
    try:
        content = file.read()
    except Unreadable as error:
        return entry | {"copy": "", "error": str(error)}
    copy = f"{_hash(content)}-{storage.file_name(file.name)}"
    storage.save(folder / copy, content)
    return entry | {"copy": copy, "error": ""}


def _read(path: Path) -> Kept:
    index = storage.stored(path, FORMAT, "label", "number", "late", "stamps", "files")
    files = []
    for entry in index["files"]:
        opener = functools.partial(_open, path.parent / entry.pop("copy"), entry.pop("error"))
        files.append(File(open=opener, **entry))
    submission = Submission(index["label"], index["number"], index["late"], files)
    return Kept(submission, path.parent, index["stamps"])


def _open(copy: Path, error: str) -> IO[bytes]:
    if error:
        raise Unreadable(error)
    return copy.open("rb")


def _hash(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:8]
