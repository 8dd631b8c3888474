"""The one tokeniser of the book."""

import re
import unicodedata

_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # Persian and Sinhala spell with them


def tokenise(text: str, *, punctuation: bool = False) -> list[str]:
    """Split text into lower-case words and numbers.

    An apostrophe inside a word stays, and a hyphen splits it. Accents and vowel signs belong to
    their word, however they are encoded. Text written without spaces is not split into words.

    Parameters
    ----------
    text
        Any string.
    punctuation
        Whether to keep the marks ``. , ; : ? !`` as tokens of their own.

    Examples
    --------
    >>> tokenise("Fellow-citizens, we've 1,200 ships.")
    ['fellow', 'citizens', "we've", '1,200', 'ships']
    >>> tokenise("Yes, we can.", punctuation=True)
    ['yes', ',', 'we', 'can', '.']
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be one string, but got {type(text).__name__}")
    text = text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = unicodedata.normalize("NFC", text.replace("\N{SOFT HYPHEN}", ""))
    # Python's \w leaves out combining marks, and has no class for them, so list this text's own.
    marks = "".join(sorted(c for c in set(text) if unicodedata.category(c).startswith("M")))
    rest = rf"[^\W_]*(?:[{marks}{_JOINERS}][^\W_]*)*"
    number, word = rf"\d+(?:[.,]\d+)*{rest}(?:'s\b)?", rf"[^\W_]{rest}(?:'[^\W_]{rest})*"
    return re.findall(f"{number}|{word}" + ("|[.,;:?!]" if punctuation else ""), text)
