"""Read what a student put in a notebook: its cells, and the words and pictures saved with them."""

import base64
import contextlib
import functools
import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bayesbook.homework.student import normalise

SOURCE_CHARACTERS = 5_000_000
CELLS = 2_000
PICTURES = 2_000
PRINTED_CHARACTERS = 10_000  # of each cell
IMAGE_KINDS = ("png", "jpeg", "gif", "webp", "svg+xml")
# As Colab and some browsers paste a picture into a Markdown cell.
INLINE_PICTURE = re.compile(r"data:image/([\w.+-]{1,20});base64,([A-Za-z0-9+/=\r\n]+)")
PICTURE_LINK = re.compile(
    r"!\[([^\[\]\n]*)\]\((?:attachment:[^()\n]*)?\)|<img [^<>]{0,200}?src=(?:\"\"|'')[^<>]{0,200}>"
)


class Unreadable(ValueError):
    """A file that cannot be graded."""


@dataclass(frozen=True)
class Picture:
    """A saved plot or a pasted photograph. `kind` is its media type, after `image/`."""

    kind: str
    content: bytes = field(repr=False)

    @functools.cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:16]


@dataclass(frozen=True)
class Cell:
    """A cell as it was saved. `succeeded` says that it had run, and shown no error."""

    kind: str
    source: str
    printed: str = ""
    pictures: tuple[Picture, ...] = ()
    succeeded: bool = False

    @property
    def is_code(self) -> bool:
        return self.kind == "code"


@dataclass(frozen=True)
class Notebook:
    """The cells that are not empty."""

    cells: list[Cell]

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_code]

    @property
    def version(self) -> str:
        """A hash of what the student made, which running the notebook again does not change."""
        return version_of(self.cells)

    @property
    def digest(self) -> str:
        """A hash of all that its result depends on."""
        outputs = [(cell.kind, cell.printed, cell.succeeded) for cell in self.cells]
        return hashlib.sha256(json.dumps([self.version, outputs]).encode()).hexdigest()

    @property
    def assignment(self) -> str:
        """The name in its handout's key, or "" if that cell is gone or damaged."""
        # The name comes first, so only the start of the key is unpacked: the rest could be huge.
        packed = self._find(r"""^handout = Handout\(\s*["']((?:[A-Za-z0-9+/]{4}){1,500})""")
        try:
            start = zlib.decompressobj().decompress(base64.b64decode(packed))
            name = re.match(rb'{"format": \d+, "name": ("[^"]{1,1000}")', start)
            return json.loads(name[1]) if name else ""
        except (zlib.error, ValueError):
            return ""

    @property
    def typed_login(self) -> str:
        """The login that it seems to set, without running it."""
        return normalise(self._find(r"""^ *login *= *["']([^"'\n]+)"""))

    @property
    def passed(self) -> set[str]:
        """The answers that `check` called right, the last time that it spoke of them."""
        printed = "\n".join(cell.printed for cell in self.code if "check(" in cell.source)
        said = dict(re.findall(r"^(\w+): (\w+)", printed, re.MULTILINE))
        return {name for name, word in said.items() if word == "Right"}

    def _find(self, pattern: str) -> str:
        found = re.search(pattern, "\n".join(cell.source for cell in self.code), re.MULTILINE)
        return found[1] if found else ""


def version_of(cells: list[Cell]) -> str:
    """A hash of some cells' text and pictures."""
    made = [(cell.source, [picture.digest for picture in cell.pictures]) for cell in cells]
    return hashlib.sha256(json.dumps(made).encode()).hexdigest()


def parse(content: bytes) -> Notebook:
    """Read an `.ipynb` file, without nbformat's validation, which copied cells can fail."""
    try:
        saved = json.loads(content)["cells"]
        cells = [_cell(cell) for cell in saved[: CELLS + 1]]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise Unreadable("The file is not a Jupyter notebook.") from None
    if (
        len(cells) > CELLS
        or sum(len(cell.source) for cell in cells) > SOURCE_CHARACTERS
        or sum(len(cell.pictures) for cell in cells) > PICTURES
    ):
        raise Unreadable(
            f"It has over {CELLS:,} cells, {PICTURES:,} pictures "
            f"or {SOURCE_CHARACTERS:,} characters of text."
        )
    return Notebook([cell for cell in cells if cell.source.strip() or cell.pictures])


def _cell(saved: dict) -> Cell:
    kind, source = str(saved["cell_type"]), "".join(saved.get("source", ""))
    printed: list[str] = []
    pictures: list[Picture] = []
    succeeded = bool(saved.get("execution_count"))
    with contextlib.suppress(AttributeError, TypeError):  # odd outputs must cost no marks
        for output in saved.get("outputs", []):
            succeeded &= output.get("output_type") != "error"
            bundle = output.get("data", {"text/plain": output.get("text", "")})
            pictures += (found := list(_pictures(bundle)))
            kinds = () if found else ("text/markdown", "text/latex", "text/plain")
            printed.append("".join(next((bundle[k] for k in kinds if k in bundle), "")))
    with contextlib.suppress(AttributeError, TypeError):
        pictures += [
            p for bundle in saved.get("attachments", {}).values() for p in _pictures(bundle)
        ]
    if kind != "code":
        pictures += [_decoded(*found) for found in INLINE_PICTURE.findall(source)]
        source = PICTURE_LINK.sub(r"[Picture \1]", INLINE_PICTURE.sub("", source))
        source = source.replace("[Picture ]", "[Picture]")
    text = "\n".join(part.rstrip() for part in printed if part.strip())
    return Cell(kind, source, cut(text, PRINTED_CHARACTERS), tuple(pictures), succeeded)


def _pictures(bundle: dict[str, Any]) -> Iterator[Picture]:
    """The first of a bundle's images: the others show the same, in another format."""
    if kind := next((kind for kind in IMAGE_KINDS if f"image/{kind}" in bundle), None):
        data = "".join(bundle[f"image/{kind}"])
        yield Picture(kind, data.encode(errors="replace")) if "<" in data else _decoded(kind, data)


def _decoded(kind: str, encoded: str) -> Picture:
    """A damaged picture is an empty one, so that the marker sees that something is missing."""
    try:
        return Picture(kind, base64.b64decode(encoded))
    except ValueError:
        return Picture(kind, b"")


def cut(text: str, limit: int = 400) -> str:
    """A student's text, cut to length and fit to be saved: Python allows half a character."""
    text = text.replace("\0", "").encode(errors="replace").decode()
    return text if len(text) <= limit else f"{text[:limit]} [cut short]"


def defines(source: str, name: str) -> bool:
    """Whether a cell seems to set a name, judged by its text, which need not be valid Python."""
    targets = rf"[(\[]?(\w+ ?, ?){{0,20}}{name}( ?, ?\w+){{0,20}}[)\]]?"
    return name in source and bool(
        re.search(rf"^[ \t]*(def +{name}\b|{targets} *(=(?!=)|:))", source, re.MULTILINE)
    )
