"""A deck's source as slides: what it pulls from the chapter, and what it refuses."""

import base64
import io
import re

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from bayesbook.publish.slides.chapter import Chapter
from bayesbook.publish.slides.deck import deck_page

PROSE = r"""# Coins

$$ a < b, $$ (eq-first)

$$
\begin{aligned} p &= 1.5 \\ &= q. \end{aligned}
$$ (eq-second)

$$ \left\{ x \right. $$ (eq-open)
"""


def figure_cell(name, size):
    Image.new("RGB", size).save(png := io.BytesIO(), "png")
    shown = new_output("display_data", {"image/png": base64.b64encode(png.getvalue()).decode()})
    options = {"figure": {"name": name, "caption": "."}, "image": {"alt": 'A "line"'}}
    return new_code_cell("plot(rate)", outputs=[shown], metadata={"mystnb": options})


def printing(source, text, **options):
    return new_code_cell(source, outputs=[new_output("stream", text=text)], **options)


def deck(source):
    cells = [
        new_markdown_cell(PROSE),
        figure_cell("fig-wide", (60, 20)),
        figure_cell("fig-tall", (60, 60)),
        printing("rate = 0.25\nprint(rate)", "<b>0.25</b>\n"),
        printing("count = 3\nprint(count)", "one\ntwo\nthree\n"),
        new_code_cell("silent = 1"),
        printing("assert hidden", "", metadata={"tags": ["remove-input", "remove-output"]}),
    ]
    evaluated = {
        'f"{rate:.0%}"': ["'25%'", "'25%'"],
        'f"{1e3 * mean:.1f}"': ["'0.5'"],
        'f"{1e3 * mean:.2f}"': ["'0.50'"],
        "moving": ["1", "2"],
        "word": ["'<unk> *x*'"],
    }
    cells[0].metadata.user_expressions = [
        {"expression": expression, "result": {"data": {"text/plain": shown}}}
        for expression, results in evaluated.items()
        for shown in results
    ]
    chapter = Chapter(new_notebook(cells=cells), "04-coins", 4)
    return BeautifulSoup(deck_page(source, chapter, "A book"), "html.parser")


def test_headlines_pauses_questions_and_notes():
    title, question = deck("Hello\n\n## Predict: Why?\nA\n. . .\nB\n\nNotes: Wait.")("section")
    assert (title.h1.text, title.select_one(".body").text.strip()) == ("Coins", "Hello")
    assert (question["class"], question.h2.text) == (["question"], "Predict Why?")
    steps = [(step["class"], step.text.strip()) for step in question.select(".step")]
    assert steps == [(["step"], "A"), (["step", "fragment"], "B")]
    assert question.aside.text.strip() == "Wait."


def test_equations_lose_their_last_stop_and_link_to_their_numbers():
    slide = deck("## A\n{steps}`eq-second`\n{equation}`eq-first`\n{equation}`eq-open`")
    assert ["".join(div.text.split()) for div in slide.select("div.math")] == [
        r"\[\begin{aligned}p&=1.5\\&=q\end{aligned}\]",
        r"\[a<b\]",
        r"\[\left\{x\right.\]",
    ]
    link = slide("section")[1].a
    assert link.text == "Equation 4.2"
    assert link["href"] == "../chapters/04-coins.html#equation-eq-second"


def test_a_figure_keeps_its_alt_text_and_is_placed_by_its_shape():
    page = deck("## A\n{figure}`fig-wide`\n## B\n{figure}`fig-tall`")
    assert [(f["class"], f.img["alt"]) for f in page("figure")] == [
        (["wide"], 'A "line"'),
        (["tall"], 'A "line"'),
    ]


@pytest.mark.parametrize(
    ("name", "shown"),
    [("rate", "25%"), ("f'{rate:.0%}'", "25%"), ('f"{1000.0*mean:.2f}"', "0.50")],
)
def test_a_value_is_shown_as_in_the_chapter(name, shown):
    assert deck(f"## It is {{value}}`{name}`").h2.text == f"It is {shown}"


@pytest.mark.parametrize(
    ("limits", "lines"), [("", "one two three"), (" | tw", "two three"), (" | on | thr", "one two")]
)
def test_an_output_can_be_cut_to_some_of_its_lines(limits, lines):
    assert deck(f"## A\n{{output}}`count ={limits}`").pre.text.split() == lines.split()


def test_text_stays_text():
    slide = deck("## A\n<i>x</i> {value}`word`\n{code}`rate =`\n{output}`rate =`")("section")[1]
    assert slide.p.text == "<i>x</i> <unk> *x*"
    assert [pre.text.strip() for pre in slide("pre")] == ["rate = 0.25\nprint(rate)", "<b>0.25</b>"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{equation}`eq-frist`", "no equation `eq-frist`. Did you mean `eq-first`?"),
        ("{figure}`fig-none`", "no figure `fig-none`"),
        ("{explorer}`coin`", "no code cell with `coin.show(`"),
        ("{value}`rates`", "no computed value `rates`. Did you mean `rate`?"),
        ("Notes: {value}`none`", "no computed value `none`"),
        ("{value}`1 +`", "not a Python expression"),
        ("{value}`1e3 * mean`", '`f"{1e3 * mean:.2f}"` is 0.50'),
        ("{value}`moving`", "more than one value"),
        ("$x = {value}`rate`$", "does not work inside maths"),
        ("{output}`print`", "2 code cells hold `print`"),
        ("{output}`silent`", "prints nothing"),
        ("{output}`count = | five`", "no line of the output holds `five`"),
        ("{code}`hidden`", "no code cell with `hidden`"),
        ("See {figure}`fig-wide`.", "needs a line of its own"),
        ("{eval}`rate`", "no role {eval}"),
    ],
)
def test_a_mistake_is_named_with_its_slide(line, message):
    with pytest.raises(ValueError, match=f'on the slide "Here", .*{re.escape(message)}'):
        deck(f"## Here\n\n{line}\n")
