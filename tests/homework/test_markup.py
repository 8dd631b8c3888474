"""Nothing that a student types is lost, changed or run when it is shown."""

import random
import re

import pytest
from bs4 import BeautifulSoup

from bayesbook.homework import catalogue
from bayesbook.homework.authoring import Written
from bayesbook.homework.grading import formulas, markup
from tests.homework.helpers import loaded


def shown(text):
    return BeautifulSoup(markup.prose(text), "html.parser")


@pytest.mark.parametrize(
    ("latex", "lines"),
    [
        (r"$$\begin{aligned} a &= b \\ &= c \end{aligned}$$", ["a=b", "=c"]),
        (r"\begin{align} a &= b \\ &= c \\ \end{align}", ["a=b", "=c"]),
        (r"$$ a = b \\ c = d $$", ["a=b", "c=d"]),
        ("$$\na &= b \\\\\nc &= d\n$$", ["a=b", "c=d"]),
        (r"$a = b \\ c = d$", ["a=b", "c=d"]),
        (r"\[ a = b \\[2pt] c = d \]", ["a=b", "c=d"]),
    ],
)
def test_a_derivation_keeps_its_lines(latex, lines):
    assert [row.text for row in shown(latex).select("mtr") if row.text] == lines


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("$90% sure$", ["90%sure"]),
        ("$5 and then $20", []),
        ("5$ and 20$", []),
        (r"A 95$\%$ interval for $x$, 2$y$ and 10$^{3}$", ["%", "x", "y", "3"]),
        ("$0 < x < 1 $.", ["0<x<1"]),
        (r"\$5 and \$6", []),
        ("It costs $5 and $x$ is small", ["x"]),
        ("$ x $, $2y$ and $1/2$", ["x", "2y", "1/2"]),
        (r"\(a\), \\(b\\) and \[c\]", ["a", "b", "c"]),
        ("`$a$` and $b_1 * c_2 * d$", ["b1∗c2∗d"]),
        ("| a | b |\n|---|---|\n| $p(x|y)$ | 2 |", ["p(x|y)"]),
    ],
)
def test_formulas_are_told_from_prices_and_code(text, maths):
    assert [formula.text for formula in shown(text).select("math")] == maths


@pytest.mark.parametrize(
    "text",
    [
        " a + 1\n-------\n n + 2",
        "n    mean\n1    0.5\n10   0.58",
        "x = a + b\n  = c",
        "k\tp\n1\t0.5",
    ],
)
def test_what_was_laid_out_by_hand_keeps_its_spacing(text):
    assert shown(f"So:\n\n{text}\n\nand so on.").pre.text == text


def test_markdown_is_set_as_in_jupyter():
    page = shown("\n    **Yes**, *because*:\n\n    - one\n    - two\n\n    a|b\n    -|-\n    1|2")
    assert [tag.text for tag in page.select("strong, em, li, td")] == [
        "Yes",
        "because",
        "one",
        "two",
        "1",
        "2",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "a*b*c and x_1_2 and (a+b)*(c+d)*e and x**2 + y**2",
        "> 0 for all n",
        "# heads / # tosses",
        "[1]: Murphy",
        "p(a|b) | c\n---|---\n1 | 2 | 3",
        r"$\def\a{\a\a}\a$",
        r"$\nosuchcommand{x} + y$",
        r"$$\left(a = b \\ c = d\right)$$",
        "$" + "{" * 1600 + "}" * 1600 + "$",
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_sound_markup_stays_as_typed(text):
    assert shown(text).text.strip() == text


@pytest.mark.parametrize(
    "opening", [r"\sqrt{", "x^{", r"\left(", r"\hat", r"\(", r"\[", "$1 ", "`"]
)
def test_deep_nesting_does_not_stop_the_run(opening):
    assert shown("$" + opening * (2900 // len(opening)) + "x$ end").text.strip().endswith("end")


def test_no_word_is_ever_lost():
    signs = ["$", "$$", "%", r"\\", "|", "*", "_", "`", "\n", "\n\n", "&", "#", "<", r"\(", r"\)"]
    signs += ["{", "}", "[", "](", ")", "\n-|-\n", "\n- ", "```", "^", "\n---\n"]
    rng = random.Random(0)
    for _ in range(1500):
        text = " ".join(f"{rng.choice(signs)} w{index}x" for index in range(10))
        kept = re.sub(r"\s", "", shown(text).text)
        assert all(f"{index}x" in kept for index in range(10)), text


@pytest.mark.parametrize(
    "text",
    [
        r"$\text{<script>alert(1)</script>}$",
        r"$\text{&lt;img src=x&gt;}$",
        r"$\href{https://example.com}{x}$ $\style{position:fixed}{x}$",
        "![](https://example.com/x.png) <img src=x> [x](https://example.com)",
        r"$<script>\frac$",
        r'$\text{"><img src=x>}$',
    ],
)
def test_a_students_formula_brings_no_markup_of_its_own(text):
    for page in (markup.prose(text), formulas.for_jupyter(str(markup.prose(text)))):
        tags = BeautifulSoup(page, "html.parser").find_all()
        assert all(t.name in ("p", "span", "code", "div") or t.name.startswith("m") for t in tags)
        assert not any({"href", "style", "src"} & set(tag.attrs) for tag in tags)


@pytest.mark.parametrize("name", catalogue.names())
def test_every_question_is_set_and_every_rubric_is_a_list_of_its_points(name):
    for question in loaded(name)[0].questions:
        assert "$" not in markup.markdown(question.text)
        if isinstance(question, Written):
            parts = markup.rubric(question.rubric)
            assert sum(float(points or 0) for points, _ in parts) == question.points, parts
