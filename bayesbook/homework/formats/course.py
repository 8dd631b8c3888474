"""The course's settings: for now, only the secret that seeds the hidden inputs."""

import json
import secrets
from pathlib import Path

from bayesbook.homework.formats import storage

FORMAT = 1
FOLDER = ".bayesbook"


def secret(course: Path) -> str:
    """The secret of a course folder. It is made on first use, in a folder that git ignores."""
    path = course / FOLDER / "course.json"
    if not path.exists():
        storage.make_private(path.parent)
        storage.save(path, json.dumps({"format": FORMAT, "secret": secrets.token_hex(32)}))
    return str(storage.stored(path, FORMAT, "secret")["secret"])
