"""How a work is listed, on the site and in readers' notebooks alike."""

from pybtex.database import Entry, Person
from pybtex.style.formatting.plain import Style


def surname(person: Person) -> str:
    return " ".join(map(str, person.rich_prelast_names + person.rich_last_names))


def makers(entry: Entry) -> list[str]:
    return [surname(person) for person in entry.persons.get("author") or entry.persons["editor"]]


def _sort_key(entry: Entry) -> tuple[list[str], str]:
    """pybtex's own order puts a name in braces, such as an institution's, after Z."""
    return [name.casefold() for name in makers(entry)], entry.fields.get("year", "")


class BySurname(Style):
    """Surnames first and in order, because a citation gives nothing else to look for."""

    def __init__(self) -> None:
        super().__init__(name_style="lastfirst", abbreviate_names=True)
        self.sort = lambda entries: sorted(entries, key=_sort_key)
