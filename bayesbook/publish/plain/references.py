"""Citations and a list of references for a notebook, worded as on the site."""

from pathlib import Path

from pybtex.backends.plaintext import Backend
from pybtex.database import Entry, parse_file
from pybtex.richtext import Text

from bayesbook.publish.bibliography import BySurname, makers


def _authors(entry: Entry) -> str:
    names = makers(entry)
    return f"{names[0]} et al." if len(names) > 2 else " and ".join(names)


class Sources:
    def __init__(self, bibliography: Path) -> None:
        self.entries = parse_file(bibliography, encoding="utf-8").entries
        self.style = BySurname()  # once, since each searches all installed packages for plug-ins

    def _cited(self, keys: list[str]) -> list[Entry]:
        if unknown := [key for key in keys if key not in self.entries]:
            raise ValueError(f"references.bib has no entry {unknown[0]!r}")
        return self.style.sort([self.entries[key] for key in sorted(set(keys))])

    def cite(self, keys: list[str], *, in_brackets: bool) -> str:
        works = [
            (_authors(entry), Text.from_latex(entry.fields.get("year", "n.d.")))
            for entry in self._cited(keys)
        ]
        if in_brackets:
            return "(" + "; ".join(f"{authors}, {year}" for authors, year in works) + ")"
        return "; ".join(f"{authors} ({year})" for authors, year in works)

    def listing(self, keys: list[str]) -> list[str]:
        texts = (self.style.format_entry("", entry).text for entry in self._cited(keys))
        return [text.render(Backend()) for text in texts]  # by name, it would search for it too
