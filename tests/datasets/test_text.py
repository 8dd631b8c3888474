"""The tokeniser keeps a word whole in any script that puts spaces between words."""

import unicodedata

import pytest

from lib.datasets import tokenise


@pytest.mark.parametrize(
    "words",
    [
        ["पानी", "ठंडा", "है"],
        ["தண்ணீர்", "குளிர்"],
        ["مَاءٌ", "بَارِدٌ"],
        ["שָׁלוֹם", "עוֹלָם"],
        ["می\N{ZERO WIDTH NON-JOINER}خواهم", "آب"],
        ["ශ්\N{ZERO WIDTH JOINER}රී", "ලංකා"],
        ["nước", "lạnh", "l'été", "१०वीं"],
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_combining_marks_stay_in_their_word(words, form):
    expected = [unicodedata.normalize("NFC", word) for word in words]
    text = unicodedata.normalize(form, " ".join(words))
    assert tokenise(text) == expected
    assert tokenise(f"{text}!", punctuation=True) == [*expected, "!"]


def test_marks_that_come_from_lower_case_or_stand_alone():
    assert tokenise("İzmir") == ["i\N{COMBINING DOT ABOVE}zmir"]
    assert tokenise("love ❤\N{VARIATION SELECTOR-16} co\N{SOFT HYPHEN}operate") == [
        "love",
        "cooperate",
    ]
