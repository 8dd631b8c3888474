"""What the marker reads, and what the student gets back."""

import json
import zipfile
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell

from bayesbook.homework.formats import notebooks
from bayesbook.homework.grading import pipeline
from bayesbook.homework.grading.examiner import Examiner
from bayesbook.homework.sandbox.pool import Sandboxes
from tests.homework.helpers import (
    SAMPLES,
    SMALL,
    as_bytes,
    encoded,
    enter_marks,
    filled,
    grade,
    loaded,
    plot,
    read_rows,
    small,
    submit,
    under,
    zipped,
)


def page(path):
    return BeautifulSoup(Path(path).read_bytes(), "html.parser")


def answers():
    return {s.h2.span.text: s for s in page("out/answers/why.html").select("section")}


def pictures(images):
    return [Path("out/answers", image["src"]).read_bytes() for image in images]


def test_the_marker_sees_formulas_plots_and_numbers(course):
    notebook = small("jdoe", why=r"why = r'It is $\frac{a}{b}$.'")
    photograph = new_markdown_cell("![](attachment:a.jpg)")
    photograph.attachments = {"a.jpg": {"image/jpeg": encoded(b"photograph")}}
    under(under(notebook, 1, plot(b"earlier")), 5, plot(b"plot"), photograph)
    submit({"jdoe.ipynb": notebook})
    grade()
    answer = answers()["jdoe"]
    assert answer.select_one("blockquote mfrac").text == "ab"
    assert r"$\frac{a}{b}$" in answer.find("summary", string="As typed").parent.text
    assert pictures(answer.select("blockquote img")) == [b"plot", b"photograph"]
    assert pictures(answer.select("details img")) == [b"earlier"]
    assert "my.heads = 33" in answer.text


def typed_in_the_question(notebook):
    [cell] = [cell for cell in notebook.cells if "### Question 5" in cell.source]
    cell.source += " Because of that."
    return notebook


def without_headings(notebook):
    notebook.cells = [cell for cell in notebook.cells if "### Question" not in cell.source]
    notebook.cells.insert(-2, new_markdown_cell("Because of that."))
    return notebook


def test_all_that_is_under_a_question_reaches_the_marker(course):
    words, said = "Because of that.", new_output("stream", name="stdout", text="Because of that.")
    below = small("below", why="why = 'See below.'")
    below.cells[-2:-2] = [new_code_cell("mean = mean"), new_markdown_cell(f"## Mine\n{words}")]
    handed_in = {
        "comment": small("comment", why=f'why = r"""\n\n"""\n# {words}'),
        "only_comment": small("only_comment", why=f"# {words}"),
        "beside": small("beside", why=f"why = 'Yes.'  # {words}"),
        "below": below,
        "broken": small("broken", why=f'why = """{words} "this""""'),
        "renamed": small("renamed", why=f"answer = '{words}'"),
        "raw": under(small("raw"), 5, new_raw_cell(words)),
        "printed": under(small("printed"), 5, new_code_cell("print(1)", outputs=[said])),
        "question": typed_in_the_question(small("question")),
        "headless": without_headings(small("headless")),
    }
    submit({f"{login}.ipynb": notebook for login, notebook in handed_in.items()})
    submit({"blank.ipynb": small("blank", why="why = '  '")})
    assert grade() == dict.fromkeys(handed_in, ("awaiting marks", "")) | {"blank": ("graded", "8")}
    for login, text, *_ in read_rows("out/marking/why.csv")[1:]:
        assert words in text
        assert words in answers()[login].blockquote.text
        assert "Why?" not in text


def test_a_students_line_that_the_handout_also_has_is_kept(course):
    submit({"jdoe.ipynb": under(small("jdoe"), 5, new_markdown_cell("Why? Because.\nTen points."))})
    grade()
    assert read_rows("out/marking/why.csv")[1][1] == "Why? Because.\nTen points."


def test_words_out_of_place_get_a_row_but_are_not_called_the_answer(course):
    notebook = small("jdoe")
    notebook.cells.append(new_markdown_cell("Because of that."))
    submit({"jdoe.ipynb": notebook})
    assert grade() == {"jdoe": ("awaiting marks", "")}
    assert read_rows("out/marking/why.csv")[1][1].startswith("[Nothing under this question.")
    assert not answers()["jdoe"].blockquote
    assert "Because of that." in answers()["jdoe"].details.text


def test_words_in_code_out_of_place_get_a_row_but_an_answers_own_comments_do_not(course):
    def ending(login, cell):
        (notebook := small(login)).cells.append(cell)
        return notebook

    strays = {
        "above": under(small("above"), 4, new_code_cell("# Because.")),
        "inside": small("inside", pick="pick = 'b'\n# Q5: because"),
        "string": ending("string", new_code_cell("mine = 'Because it is so.'")),
        "printed": ending("printed", new_code_cell("print('Because it is so.')")),
        "picture": ending("picture", plot(b"photograph")),
    }
    submit({f"{login}.ipynb": notebook for login, notebook in strays.items()})
    submit({"tidy.ipynb": small("tidy", pick="# The second is the right one.\npick = 'b'")})
    assert grade() == dict.fromkeys(strays, ("awaiting marks", "")) | {"tidy": ("graded", "8")}


def test_an_answer_that_points_elsewhere_is_marked_again_when_that_changes(course):
    for words, status in [("No idea.", "graded"), ("Because.", "awaiting marks")]:
        notebook = small("a", why="why = 'See the end.'")
        notebook.cells.append(new_markdown_cell(words))
        submit({"a.ipynb": notebook})
        if not Path("out").exists():
            grade()
            enter_marks("out/marking/why.csv", {"a": "0"})
        assert grade()["a"][0] == status


def test_latex_in_a_string_without_r_is_shown_as_it_was_meant(course):
    submit({"a.ipynb": small("a", why=r'why = "$\theta \neq \frac{a}{b}$"')})
    grade()
    assert answers()["a"].blockquote.text.strip() == "θ≠ab"
    assert read_rows("out/marking/why.csv")[1][1] == r"$\theta \neq \frac{a}{b}$"


def test_one_questions_markdown_is_not_the_answer_to_the_others(bubblewrap):
    assignment, _ = loaded("beta_binomial")
    number = 1 + [question.name for question in assignment.questions].index("disagreement")
    notebook = under(filled("beta_binomial", "jdoe"), number, new_markdown_cell("Hers."))
    with Sandboxes(assignment, bubblewrap) as sandboxes:
        result = Examiner(assignment, "").examine(notebooks.parse(as_bytes(notebook)), sandboxes)
    assert result.written == {"mle_derivation": "", "disagreement": "Hers.", "forecast_review": ""}


@pytest.mark.parametrize(
    "form", ["![a](data:image/jpeg;base64,{})", '<img src="data:image/jpeg;base64,{}">']
)
def test_a_large_photograph_pasted_as_inline_data_is_shown(course, form):
    photograph = bytes(range(256)) * 2**14
    cell = new_markdown_cell(form.format(encoded(photograph)))
    submit({"jdoe.ipynb": under(small("jdoe"), 5, cell)})
    assert grade() == {"jdoe": ("awaiting marks", "")}
    assert pictures(answers()["jdoe"].select("blockquote img")) == [photograph]
    assert len(read_rows("out/marking/why.csv")[1][1]) < 100


def test_a_plot_with_no_words_is_marked_and_not_given_zero(course):
    submit(
        {"a.ipynb": under(small("a"), 5, plot(b"1")), "b.ipynb": under(small("b"), 4, plot(b"2"))}
    )
    assert [status for status, _ in grade().values()] == ["awaiting marks", "graded"]
    assert pictures(page("out/answers/why.html").select("img")) == [b"1"]

    enter_marks("out/marking/why.csv", {"a": "2"})
    for content, status in [(b"1", "graded"), (b"another", "awaiting marks")]:
        submit({"a.ipynb": under(small("a"), 5, plot(content))})
        assert grade()["a"][0] == status


def test_a_document_beside_the_notebook_is_put_before_the_marker(course):
    submit({"amy/hw.ipynb": small("amy"), "amy/proof.pdf": b"%PDF", "amy/p2.JPG": b"photograph"})
    assert grade() == {"amy": ("awaiting marks", "")}
    assert "p2.JPG, proof.pdf" in read_rows("out/marking/why.csv")[1][1]
    link = answers()["amy"].find("a", string="proof.pdf")
    assert Path("out/answers", link["href"]).read_bytes() == b"%PDF"
    assert pictures(answers()["amy"].select("img")) == [b"photograph"]


def test_an_export_of_the_notebook_is_no_cause_for_attention(course):
    submit({"a/hw.ipynb": small("a"), "a/hw.html": b'<body class="jp-Notebook">'})
    assert grade() == {"a": ("awaiting marks", "")}


def test_correcting_a_questions_words_keeps_its_marks(course):
    submit({"a.ipynb": under(small("a"), 5, new_markdown_cell("Because."))})
    grade()
    enter_marks("out/marking/why.csv", {"a": "2"})
    Path("small.py").write_text(SMALL.read_text().replace('"Why?"', '"But why?"'))
    [student] = pipeline.grade("small.py", Path("in"), Path("out"))
    assert student.score == 10


def test_feedback_shows_the_students_own_work_and_whose_the_comment_is(course):
    notebook = small("jdoe", why="why = 'Mine.'", pick="pick = 'a'", pair="pair = 1, 2.5")
    submit({"jdoe.ipynb": under(notebook, 1, plot(b"plot"))})
    grade()
    enter_marks("out/marking/why.csv", {"jdoe": "1"}, "Go on.")
    grade()
    mean, pair, smooth, pick, why = page("out/feedback/jdoe_feedback.html").select("section")
    assert mean.img["src"] == f"data:image/png;base64,{encoded(b'plot')}"
    assert "Your answer: [1, 2.5]" in pair.text
    assert "return (counts + 1)" in smooth.text
    assert [option.text.strip() for option in pick.select("li")] == ["(a) This.", "(b) That."]
    assert [line.text for line in why.select("p")][1:] == [
        "Mine.",
        "The marker's comment",
        "Go on.",
    ]


def test_canvas_feedback_opens_under_the_name_of_the_students_own_file(course):
    why = r"why = r'From $5 to $20, and $\frac{a}{b}$.'"
    submit({"doejane_1001_51_hw.ipynb": small("jdoe", why=why)})
    submit({"testzoe_1003_53_hw.zip": zipped({"hw/hw.ipynb": small("ztest")})})
    submit({"roerichard_1002_52_hw.pdf": b"%PDF"})
    options = {"gradebook": SAMPLES / "canvas.csv", "column": "4711"}
    grade(**options)
    enter_marks("out/marking/why.csv", {"jdoe": "2"})
    enter_marks("out/marking/attention.csv", {"rroe": "3"})
    grades = pipeline.grade(SMALL, Path("in"), Path("out"), **options)
    assert "Canvas cannot return" in grades[1].obstacle
    with zipfile.ZipFile("out/feedback.zip") as feedback:
        assert feedback.namelist() == [
            "doejane_1001_51_feedback.ipynb",
            "testzoe_1003_53_feedback.zip",
        ]
        notebook, archive = map(feedback.extract, feedback.namelist())
    nbformat.validate(notebook := nbformat.read(notebook, as_version=4))
    text = BeautifulSoup(notebook.cells[0].source, "html.parser").text
    assert "10 out of 10" in text and r"and $\frac{a}{b}$." in text
    assert zipfile.ZipFile(archive).namelist() == ["feedback.html"]


@pytest.mark.parametrize(
    "outputs", [None, 3, [3], [{"data": 3}], [{"data": {"image/png": [3]}}], [{"data": None}]]
)
def test_odd_outputs_do_not_make_a_notebook_unreadable(outputs):
    notebook = json.loads(as_bytes(small("jdoe")))
    notebook["cells"][3]["outputs"] = outputs
    assert not any(cell.pictures for cell in notebooks.parse(json.dumps(notebook).encode()).cells)


def test_a_damaged_picture_is_empty():
    cell = new_code_cell("pass", outputs=[new_output("display_data", {"image/png": "é"})])
    [read] = notebooks.parse(as_bytes({"cells": [cell]})).cells
    assert [picture.content for picture in read.pictures] == [b""]
