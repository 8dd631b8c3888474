"""Keep the grader's own files whole, private, and readable by later releases."""

import json
from pathlib import Path

from lib.files import write_whole


def save(path: Path, content: str | bytes) -> None:
    """Write a file whole or not at all, so that an interruption leaves no half of one."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    write_whole(path, data, draft_name=".unfinished")


def stored(path: Path, setting: str, newest_format: int) -> str:
    """One setting from a JSON file that states its format."""
    try:
        settings = json.loads(path.read_bytes())
        if settings["format"] <= newest_format:
            return str(settings[setting])
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path} is damaged. Restore it, or remove it for a new one.") from None
    raise ValueError(f"{path} comes from a newer bayesbook.")


def make_private(folder: Path) -> None:
    """Make a folder that only its owner can open, and that git ignores. Leave one in use alone."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        save(folder / ".gitignore", "*\n")
