"""Nothing handed in goes unread, and no run loses what an earlier one had."""

import json
import shutil
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from tests.homework.helpers import (
    RIGHT,
    SAMPLES,
    enter_marks,
    grade,
    plot,
    read_grades,
    read_rows,
    small,
    submit,
    under,
    zipped,
)

FIRST_RELEASE_ENDING = (
    " LaTeX. The marker sees those words and the plots that are saved in the notebook, "
    "but nothing that you print."
)
GRADED, ATTENTION = ("graded", "8"), ("needs attention", "")


def test_a_later_upload_is_never_passed_over(course):
    draft = {"pick": "", "pair": ""}
    together = (
        "mean, pair = (my.heads + 1) / (my.heads + my.tails + 2), (my.heads + 1, my.tails + 1)"
    )
    submit({f"{who}_10{n}_5{n}_hw.ipynb": small(who, **draft) for n, who in enumerate("abcde")})
    submit(
        {
            "a_100_60_hw.zip": zipped({"hw/hw.ipynb": small("a"), "__MACOSX/._hw": b"x"}),
            "b_101_61_hw.py": b"pick = 'b'",
            "c_102_62_hw.ipynb": small("c", mean=together, pair=""),
            "d_103_63_hw.ipynb": small("d", mean=""),
            "e_104_64_hw.zip": b"not a zip",
            "f_105_link.html": b"<a href='https://example.com'>",
        }
    )
    expected = {"a_100": GRADED, "c_102": GRADED}
    assert grade() == expected | dict.fromkeys(["b_101", "d_103", "e_104", "f_105"], ATTENTION)
    assert "b_101_61_hw.py" in read_grades("out")["b_101"]["notes"]


def test_a_zip_that_unpacks_to_too_much_needs_attention(course):
    submit({"a.zip": zipped({f"{n}.txt": b"" for n in range(1001)}), "b.ipynb": small("b")})
    assert grade() == {"a": ATTENTION, "b": GRADED}


def test_a_moodle_draft_is_not_final(course):
    worksheet = (SAMPLES / "moodle.csv").read_text(encoding="utf-8")
    draft = worksheet.replace("Submitted for grading", "Draft (not submitted)")
    Path("sheet.csv").write_text(draft, "utf-8")
    submit({"Jane Doe_8801_assignsubmission_file/hw.ipynb": small("jdoe")})
    assert grade(gradebook=Path("sheet.csv"))["jdoe"] == ATTENTION
    assert "draft" in read_grades("out")["jdoe"]["notes"]


def test_a_run_with_only_the_late_work_keeps_the_rest_of_the_class(course):
    options = {"gradebook": SAMPLES / "canvas.csv", "column": "4711"}
    Path("in.zip").write_bytes(zipped({"doejane_1001_51_hw.ipynb": small("jdoe", why="why = 'A'")}))
    grade("in.zip", **options)
    enter_marks("out/marking/why.csv", {"jdoe": "2"})
    Path("in.zip").unlink()
    submit({"testzoe_LATE_1003_53_hw.ipynb": small("ztest")}, "late")
    expected = {"jdoe": ("graded", "10"), "rroe": ("missing", ""), "ztest": GRADED}
    assert grade("late", **options) == expected
    assert len(list(Path("out/feedback").iterdir())) == 2
    assert len(zipfile.ZipFile("out/feedback.zip").namelist()) == 2
    assert [row[5] for row in read_rows("out/upload.csv")[1:]] == ["20.00", "16.00"]


@pytest.mark.parametrize("names", [("a/hw.ipynb",) * 2, ("a_1_51_hw.ipynb", "a_1_52_hw.ipynb")])
def test_an_old_download_does_not_undo_a_resubmission(course, names):
    submit({names[0]: small("a", pick="")}, "first")
    submit({names[1]: small("a")}, "second")
    shutil.copytree("first", "copy", copy_function=shutil.copyfile)
    scores = [score for run in ("first", "second", "copy") for _, score in grade(run).values()]
    assert scores == ["6", "8", "8"]
    assert "since replaced" in Path("out/grades.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "labels"), [("{}", ["dan", "eve"]), ("hw", ["late", "late (eve)"])]
)
def test_two_late_students_under_one_name_do_not_replace_each_other(course, name, labels):
    for login in ("dan", "eve", "eve"):
        Path("in.zip").write_bytes(zipped({f"late/{name.format(login)}.ipynb": small(login)}))
        grades = grade("in.zip")
    assert grades == dict.fromkeys(labels, GRADED)
    assert len(list(Path("out/feedback").iterdir())) == 2


@pytest.mark.parametrize(
    "names", [("b/hw.ipynb", "b/q.png"), ("b_1_902_hw.ipynb", "b_1_903_q.png")]
)
def test_mending_a_notebook_keeps_the_photograph_that_came_with_it(course, names):
    submit({names[0]: small(""), names[1]: b"photograph", "c.ipynb": small("c")})
    submit({names[0]: small("b")}, "mended")
    statuses = [next(iter(grade(run).values()))[0] for run in ("in", "mended", "in")]
    assert statuses == ["needs attention", "awaiting marks", "awaiting marks"]


def test_a_grade_changed_by_hand_since_our_upload_stays(course):
    submit({"doejane_1001_51_hw.ipynb": small("jdoe"), "testzoe_1003_53_hw.ipynb": small("ztest")})
    grade(gradebook=SAMPLES / "canvas.csv", column="4711")
    export = (SAMPLES / "canvas.csv").read_text("utf-8")
    Path("again.csv").write_text(export.replace("Sec A,,", "Sec A,19,"), "utf-8")
    for _ in range(2):
        grade(gradebook=Path("again.csv"), column="4711")
        assert [row[3] for row in read_rows("out/upload.csv")[1:]] == ["ztest"]
    assert "19 was entered after ours" in read_grades("out")["jdoe"]["notes"]


def test_removing_a_students_kept_files_removes_the_student(course):
    submit({"a.ipynb": small("a"), "trial.ipynb": small("trial")})
    grade()
    shutil.rmtree("out/received/trial")
    assert grade("in/a.ipynb") == {"a": GRADED}


def test_installing_a_missing_package_runs_the_notebook_again(course, monkeypatch):
    (packages := course / "site-packages").mkdir()
    monkeypatch.setattr(sys, "path", [*sys.path, str(packages)])
    submit({"a.ipynb": small("a", pick="import made_up\npick = 'b'")})
    assert grade() == {"a": ATTENTION}
    (packages / "made_up.py").touch()
    assert grade() == {"a": GRADED}


def test_a_score_lasts_as_long_as_the_work_that_it_was_given_for(course):
    submit({"a.ipynb": small("a"), "b.ipynb": small("a"), "c.pdf": b"%PDF"})
    grade()
    enter_marks("out/marking/attention.csv", {"a": "4", "c": "5"})
    submit({"b.ipynb": small("b"), "c.pdf": b"%PDF, again"})
    assert grade() == {"a": ("graded", "4"), "b": GRADED, "c": ATTENTION}


def first_release_class():
    """The notebooks that samples/output-1 was graded and marked from."""

    def done(login, **answers):
        notebook = nbformat.read(SAMPLES / "handout-1.json", as_version=4)
        notebook.cells[0].source = notebook.cells[0].source.replace(" LaTeX.", FIRST_RELEASE_ENDING)
        for cell in notebook.cells:
            cell.source = cell.source.replace('login = ""', f"login = {login!r}")
            for name, source in (RIGHT | answers).items():
                if cell.source.startswith((f"{name} = ", f"def {name}(")):
                    cell.source = source
        return notebook

    library = "import lib\nsmooth = lambda n: lib.Dirichlet(n + 1).mean()"
    return {
        "plain.ipynb": done("plain", why='why = """\n=Because,\nyou see.\n"""'),
        "pictured.ipynb": under(done("pictured", why="why = 'Look.'"), 5, plot(b"plot")),
        "markdown.ipynb": under(done("markdown"), 5, new_markdown_cell("Because.")),
        "accepted.ipynb": done("accepted", smooth=library),
        "scored.ipynb": done("scored", pick="import os; os._exit(0)"),
        "blank.ipynb": done("blank"),
        "paper.pdf": b"%PDF",
    }


def test_an_output_folder_of_format_1_keeps_every_grade(course):
    shutil.copytree(SAMPLES / "output-1", "out")
    assert json.loads(Path("out/.assignment.json").read_text())["format"] == 1
    before = {name: (row["status"], row["score"]) for name, row in read_grades("out").items()}
    assert {status for status, _ in before.values()} == {"graded"}
    submit({"late.ipynb": small("late")}, "late")
    with pytest.raises(ValueError, match="7 students who are not in this download"):
        grade("late")
    submit(first_release_class())
    assert grade() == before
    assert "Nearly." in Path("out/feedback/plain_feedback.html").read_text("utf-8")
    assert len(read_rows("out/marking/why.csv")) == len(
        read_rows(SAMPLES / "output-1/marking/why.csv")
    )
    assert grade("late") == before | {"late": GRADED}


def test_a_mark_of_format_1_is_asked_for_again_if_its_marker_did_not_see_everything(course):
    shutil.copytree(SAMPLES / "output-1", "out")
    notebooks = first_release_class()
    for name in ("plain", "pictured", "markdown"):
        under(notebooks[f"{name}.ipynb"], 5, new_markdown_cell("And there is more."))
    submit(notebooks)
    grades = grade()
    assert grades["plain"] == grades["markdown"] == ("awaiting marks", "")
    assert grades["pictured"] == ("graded", "10")  # it had full marks
