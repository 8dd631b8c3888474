"""What one student handed in, sorted by kind, with their own zips opened."""

import hashlib
import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from bayesbook.homework.formats import notebooks, submissions
from bayesbook.homework.formats.notebooks import Notebook, Unreadable
from bayesbook.homework.formats.submissions import File, Submission

PHOTOGRAPHS = (".png", ".jpg", ".jpeg", ".gif", ".webp")
DOCUMENTS = (*PHOTOGRAPHS, ".heic", ".pdf", ".docx", ".odt")
ZIP_ENTRIES = 1_000


@dataclass
class Contents:
    """Every file is in one of the lists. `version` changes when any of the work does."""

    notebooks: list[tuple[File, Notebook]] = field(default_factory=list)
    documents: list[tuple[File, bytes]] = field(default_factory=list)  # for the marker to read
    unread: list[str] = field(default_factory=list)  # why, for each
    version: str = ""


def of(submission: Submission) -> Contents:
    """Read a submission's files."""
    found, versions = Contents(), []
    for file in (member for upload in submission.files for member in _unzipped(upload, found)):
        content = b""
        try:
            content = file.read()
            found.notebooks.append((file, notebook := notebooks.parse(content)))
            versions.append(notebook.version)
        except Unreadable as error:
            versions.append(hashlib.sha256(content).hexdigest())
            name = file.name.lower()
            is_export = name.endswith(".html") and b"jp-Notebook" in content
            if content and (is_export or name.endswith(DOCUMENTS)):
                found.documents.append((file, content))
            else:
                found.unread.append(f"{file.name}: {error}")
    found.version = hashlib.sha256(" ".join(sorted(versions)).encode()).hexdigest()
    return found


def _unzipped(upload: File, found: Contents) -> Iterator[File]:
    if PurePosixPath(upload.name).suffix.lower() != ".zip":
        yield upload
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(upload.read()))
        members = submissions.members(archive, upload.name, ZIP_ENTRIES, submissions.FILE_BYTES)
        if not members:
            raise ValueError("It is empty.")
    except (ValueError, NotImplementedError, zipfile.BadZipFile) as error:
        found.unread.append(f"{upload.name}: {error}")
        return
    for name, member in sorted(members.items()):
        yield replace(upload, name=f"{upload.name}/{name}", open=member.open)
