"""Looking up, listing and showing the hypotheses of a number game by name."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from html import escape
from itertools import islice

from lib.number_game._hypotheses import Space

MAX_LISTED = 1_000_000


class ByName(Mapping[str, float]):
    """A read-only dictionary with a number for each hypothesis, worked out when it is asked for."""

    def __init__(self, space: Space, value: Callable[[str], float]) -> None:
        self._space, self._value = space, value

    def __getitem__(self, name: str) -> float:
        try:
            return float(self._value(name))
        except ValueError as unknown:
            raise KeyError(str(unknown)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._space)

    def __len__(self) -> int:
        return self._space.n_hypotheses

    def __repr__(self) -> str:
        shown = [f"{name!r}: {self[name]:.4g}" for name in islice(self, 50)]
        hidden = self._space.n_hypotheses - len(shown)
        rest = [f"... {hidden:,} more"] if hidden else []
        return "{" + ", ".join(shown + rest) + "}"


def listable(count: int) -> int:
    """Refuse to name more hypotheses than anyone could read."""
    if count > MAX_LISTED:
        raise ValueError(
            f"that would list {count:,} hypotheses, and the most is {MAX_LISTED:,}: "
            "ask for the best few with top(10)"
        )
    return count


def html_table(summary: str, rows: Iterable[tuple[str, int, float, float, float]]) -> str:
    """Lay out hypotheses with their size, prior, likelihood and posterior, for a notebook."""
    heads = ("most probable", "size", "prior", "likelihood", "posterior")
    head = "".join(f"<th>{text}</th>" for text in heads)
    body = "".join(
        f"<tr><td>{escape(name)}</td><td>{size}</td><td>{prior:.3g}</td>"
        f"<td>{likelihood:.3g}</td><td>{posterior:.3f}</td></tr>"
        for name, size, prior, likelihood, posterior in rows
    )
    return (
        f'<p>{summary}</p><table class="dataframe">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
