"""Sort the files of a folder or a course system's zip by student."""

import contextlib
import functools
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import IO

from bayesbook.homework.formats import file_names, notebooks
from bayesbook.homework.formats.notebooks import Unreadable

ARCHIVE_BYTES = 4 * 2**30
ARCHIVE_ENTRIES = 50_000
FILE_BYTES = 256 * 2**20
# What systems leave in a folder, and the index of Gradescope's export.
LITTER = re.compile(
    r"(^|/)(\.|__MACOSX/|__pycache__/|(Thumbs\.db|desktop\.ini|submission_metadata\.yml)$)"
)


@dataclass(frozen=True)
class File:
    """One submitted file. On Canvas a later upload has a higher `attachment`."""

    name: str
    open: Callable[[], IO[bytes]]
    attachment: int = 0
    feedback_prefix: str = ""

    @property
    def is_from_moodle(self) -> bool:
        return self.feedback_prefix.endswith("_assignsubmission_file_")

    def read(self) -> bytes:
        try:
            with self.open() as stream:
                content = stream.read(FILE_BYTES + 1)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise Unreadable(f"The file cannot be read: {error}") from None
        if len(content) > FILE_BYTES:
            raise Unreadable(f"The file is larger than {FILE_BYTES // 2**20} MB.")
        return content


@dataclass
class Submission:
    """One student's files. `number` is the course system's, or empty in a plain folder."""

    label: str
    number: str
    late: bool = False
    files: list[File] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def key(self) -> str:
        """What stays the same from one download to the next."""
        return f"/{self.number}" if self.number else self.label


@contextlib.contextmanager
def collect(
    source: Path, numbers: Collection[str] = (), ignore: Collection[Path] = ()
) -> Iterator[list[Submission]]:
    """Group files by student. The gradebook's `numbers` settle names that hold digits."""
    if source.is_dir():
        yield _group(files_in(source, ignore), numbers)
    elif source.suffix.lower() == ".ipynb" and source.is_file():
        yield _group({source.name: _on_disk(source.resolve())}, numbers)
    else:
        try:
            archive = zipfile.ZipFile(source)
        except zipfile.BadZipFile:
            raise ValueError(f"{source} is not a folder, a notebook or a whole zip.") from None
        with archive:
            yield _group(members(archive, str(source), ARCHIVE_ENTRIES, ARCHIVE_BYTES), numbers)


def files_in(folder: Path, ignore: Collection[Path] = ()) -> dict[str, File]:
    """A folder's files, by their paths within it."""
    folder = folder.resolve()
    inside = [path for path in map(Path.resolve, ignore) if path.is_relative_to(folder)]
    return {
        name: _on_disk(path)
        for path in folder.rglob("*")
        if (path.is_file() or path.is_symlink()) and not any(map(path.is_relative_to, inside))
        if not LITTER.search(name := path.relative_to(folder).as_posix())
    }


def _on_disk(path: Path) -> File:
    def opener() -> IO[bytes]:
        if path.is_symlink():
            raise OSError("it is a link")
        return path.open("rb")

    return File(path.name, opener)


def members(archive: zipfile.ZipFile, title: str, most: int, most_bytes: int) -> dict[str, File]:
    """A zip's files, by their paths within it."""
    entries = archive.infolist()
    refused = f"{title} is refused:"
    if len(entries) > most:
        raise ValueError(f"{refused} it has more than {most:,} entries.")
    if sum(entry.file_size for entry in entries) > most_bytes:
        raise ValueError(f"{refused} it unpacks to more than {most_bytes / 2**30:g} GB.")
    files: dict[str, File] = {}
    for entry in entries:
        path = PureWindowsPath(entry.filename)  # this reading knows both kinds of slash
        if path.anchor or ".." in path.parts:
            raise ValueError(f"{refused} the entry {entry.filename!r} points outside its folder.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(
                f"{refused} its compression is unusual. Unpack it, and grade the folder."
            )
        if (name := path.as_posix()) in files:
            raise ValueError(f"{refused} it has two entries named {entry.filename!r}.")
        if not (entry.is_dir() or LITTER.search(name)):
            files[name] = File(path.name, functools.partial(archive.open, entry))
    return files


def _group(files: dict[str, File], numbers: Collection[str]) -> list[Submission]:
    def login_in(name: str) -> str:
        try:
            return notebooks.parse(files[name].read()).typed_login
        except Unreadable:
            return ""

    if not files:
        raise ValueError("There are no submissions there.")
    students: dict[str, Submission] = {}
    for name, owner in sorted(file_names.owners(sorted(files), numbers, login_in).items()):
        student = Submission(owner.label, owner.number)
        student = students.setdefault(student.key, student)
        student.late |= owner.late
        file = replace(
            files[name], attachment=owner.attachment, feedback_prefix=owner.feedback_prefix
        )
        is_taken = any(other.name == file.name for other in student.files)
        student.files.append(replace(file, name=name) if is_taken else file)
    return list(students.values())
