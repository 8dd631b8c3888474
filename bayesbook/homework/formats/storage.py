"""Keep the grader's own files whole, private, and readable by later releases."""

import json
import re
from pathlib import Path
from typing import Any

from lib.files import write_whole


def save(path: Path, content: str | bytes) -> None:
    """Write a file whole or not at all, so that an interruption leaves no half of one."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    write_whole(path, data, draft_name=".unfinished")


def stored(path: Path, newest_format: int, *settings: str) -> dict[str, Any]:
    """Some settings from a JSON file that states its format."""
    try:
        found = json.loads(path.read_bytes())
        if found["format"] <= newest_format:
            return {setting: found[setting] for setting in settings}
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path} is damaged. Restore it, or remove it for a new one.") from None
    raise ValueError(f"{path} comes from a newer bayesbook.")


def file_name(name: str) -> str:
    """Somebody's name for a file, made safe and short enough for any file system."""
    safe = re.sub(r'[\x00-\x1f<>:"/\\|?*]|^\.', "-", name)
    return safe.encode(errors="replace")[-200:].decode(errors="ignore")


def make_private(folder: Path) -> None:
    """Make a folder that only its owner can open, and that git ignores. Leave one in use alone."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        save(folder / ".gitignore", "*\n")
