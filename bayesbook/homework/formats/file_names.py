"""Tell from the names in a download whose each file is."""

import re
from collections import defaultdict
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
    flat = {name: path.name for name, path in paths.items() if len(path.parts) == 1}
    found = _canvas(flat, numbers, login_in)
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


def _canvas(
    names: dict[str, str], numbers: Collection[str], login_in: Callable[[str], str]
) -> dict[str, Owner]:
    """Canvas's download is flat. Names that only look like its own mix several logins."""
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
    unknown: dict[str, list[str]] = defaultdict(list)
    for key, owner in found.items():
        unknown[owner.number] += [key] * (owner.number not in numbers)
    mixed = [
        keys for keys in unknown.values() if keys[1:] and len({*map(login_in, keys)} - {""}) > 1
    ]
    return {key: found[key] for key in found.keys() - {key for keys in mixed for key in keys}}


def _is_one_students(names: list[str], login_in: Callable[[str], str]) -> bool:
    """Whether a folder, and not a file in it such as jdoe.ipynb, stands for its only student."""
    logins = set()
    for name in names:
        login = login_in(name)
        logins |= {login} - {""}
        if len(logins) > 1 or login == PurePosixPath(name).stem.casefold():
            return False
    return len(logins) == 1 or len(names) == 1


def _label(path: PurePosixPath) -> str:
    return path.parts[0] if len(path.parts) > 1 else path.stem


def _is_loose(path: PurePosixPath) -> bool:
    return len(path.parts) == 1 and path.suffix.lower() != ".ipynb"
