"""Tell from the names in a download whose each file is."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

MOODLE = re.compile(r"(?:^|/)([^/]*)_(\d+)_assignsubmission_")
# name_[LATE_]user_attachment_original, or name_[LATE_]user_text.html for what was typed in.
CANVAS = re.compile(r"(?=((?:_LATE)?)_([1-9]\d*)_(?:([1-9]\d*)_|(?:link|text)\.html$))", re.I)
YEAR, DAY = r"(19|20)\d\d", r"([0-2]?\d|3[01])"
DATE = re.compile(
    rf"_({YEAR}_{DAY}_{DAY}|{DAY}_{DAY}_{YEAR}|{YEAR}[01]\d[0-3]\d_\d{{4}}(\d\d)?)(?!\d)"
)


@dataclass(frozen=True)
class Owner:
    """`number` is the course system's, which hands back a file that has the `feedback_prefix`."""

    label: str
    feedback_prefix: str
    number: str = ""
    attachment: int = 0
    late: bool = False


def owners(
    names: list[str], numbers: Collection[str], login_in: Callable[[str], str]
) -> dict[str, Owner]:
    """Each file's owner. `numbers` are the gradebook's, and `login_in` looks inside a file."""
    paths = {name: PurePosixPath(name) for name in names}
    # A download is often wrapped in a folder or two. So is one student's work.
    wrapper = ""
    while len(tops := {path.parts[0] for path in paths.values()}) == 1 and all(
        len(path.parts) > 1 for path in paths.values()
    ):
        [wrapper] = tops
        paths = {name: path.relative_to(wrapper) for name, path in paths.items()}
    found = _canvas(
        {name: path.name for name, path in paths.items() if len(path.parts) == 1}, numbers
    )
    for name in names:
        if moodle := MOODLE.search(name):
            # Moodle takes what follows the first underscore for the number.
            prefix = f"{moodle[1].replace('_', ' ')}_{moodle[2]}_assignsubmission_file_"
            found[name] = Owner(f"{moodle[1]}_{moodle[2]}", prefix, moodle[2])
    if wrapper and not found and _is_one_students(names, login_in):
        return dict.fromkeys(names, Owner(wrapper, f"{wrapper}_"))
    rest = {name: path for name, path in paths.items() if name not in found}
    labels = {_label(path) for path in rest.values() if not _is_loose(path)}
    by_start = {label.casefold(): label for label in labels}
    for name, path in rest.items():
        label = _label(path)
        if _is_loose(path):  # jdoe-question-5.jpg goes with jdoe.ipynb
            starts = [label.casefold()[: end.start()] for end in re.finditer(r"[\W_]|$", label)]
            label = next((by_start[s] for s in reversed(starts) if s in by_start), label)
        found[name] = Owner(label, f"{label}_")
    return found


def _canvas(names: dict[str, str], numbers: Collection[str]) -> dict[str, Owner]:
    """Canvas's download is flat, and never gives two files one attachment number."""
    found = {}
    for key, name in names.items():
        matches = list(CANVAS.finditer(name))
        undated = [
            m
            for m in matches[:1]
            if not any(d.start() <= m.start() < d.end() for d in DATE.finditer(name))
        ]
        if match := next(iter([m for m in matches if m[2] in numbers] or undated), None):
            label, prefix = (
                f"{name[: match.start()]}_{match[2]}",
                name[: max(match.end(2), match.end(3)) + 1],
            )
            found[key] = Owner(label, prefix, match[2], int(match[3] or 0), bool(match[1]))
    uses = Counter((owner.number, owner.attachment) for owner in found.values())
    return {
        key: owner
        for key, owner in found.items()
        if owner.number in numbers or uses[owner.number, owner.attachment] == 1
    }


def _is_one_students(names: list[str], login_in: Callable[[str], str]) -> bool:
    """One notebook with a login, or copies of it, and nothing that could be a classmate's."""
    logins = set()
    for name in names:
        logins |= {login_in(name)} - {""}
        if len(logins) > 1:
            return False
    return len(logins) == 1 or len(names) == 1


def _label(path: PurePosixPath) -> str:
    return path.parts[0] if len(path.parts) > 1 else path.stem


def _is_loose(path: PurePosixPath) -> bool:
    return len(path.parts) == 1 and path.suffix.lower() != ".ipynb"
