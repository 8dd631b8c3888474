"""Statuses, flags and outputs, for a few students at a time."""

import zipfile
from pathlib import Path

from bayesbook.homework.grading.examiner import Examiner
from tests.homework.helpers import (
    SAMPLES,
    SMALL,
    enter_marks,
    filled,
    grade,
    loaded,
    read_grades,
    read_rows,
    small,
    submit,
)


def test_bad_files_need_attention_until_the_lecturer_settles_them(course):
    library = "import lib\nsmooth = lambda n: lib.Dirichlet(n + 1).mean()"
    submit(
        {
            "renamed/Untitled (3).txt": small("a"),
            "blank/small.ipynb": filled(SMALL, "b"),
            "pdf.ipynb": b"%PDF-1.7",
            "nested.ipynb": b"[" * 10**6,
            "dies.ipynb": small("c", pick="import os; os._exit(0)"),
            "library.ipynb": small("d", smooth=library),
            "twin1.ipynb": small("e"),
            "twin2.ipynb": small("E "),
            "with_handout/done.ipynb": small("f"),
            "with_handout/small.ipynb": filled(SMALL, ""),
            "two/a.ipynb": small("g"),
            "two/b.ipynb": small("g", pick="pick = 'a'"),
        }
    )
    Path("in/link.ipynb").symlink_to("twin1.ipynb")
    flagged = ["pdf", "nested", "dies", "library", "twin1", "twin2", "two", "link"]
    expected = dict.fromkeys(flagged, ("needs attention", ""))
    expected |= {
        "renamed": ("graded", "8"),
        "with_handout": ("graded", "8"),
        "blank": ("graded", "0"),
    }
    assert grade() == expected
    assert "same login as twin2" in read_grades("out")["twin1"]["notes"]

    enter_marks("out/marking/attention.csv", {"twin1": "Accept", "library": "4", "pdf": "accept"})
    assert grade() == expected | {"twin1": ("graded", "8"), "library": ("graded", "4")}


def test_the_gradebook_is_checked_and_gets_only_what_is_graded(course):
    submit(
        {
            "doejane_1001_51_hw.ipynb": small("jdoe", pick="pick = 'a'"),
            "doejane_LATE_1001_52_hw-1.ipynb": small("JDoe"),
            "testzoe_1003_53_hw.ipynb": small("friend"),
            "stranger_9_54_hw.ipynb": small("stranger"),
        }
    )
    assert grade(gradebook=SAMPLES / "canvas.csv") == {
        "jdoe": ("graded", "8"),
        "rroe": ("missing", ""),
        "ztest": ("needs attention", ""),
        "stranger_9": ("needs attention", ""),
    }
    grades = read_grades("out")
    assert grades["ztest"]["notes"] == "Its login is friend, but the gradebook has ztest."
    assert "late" in grades["jdoe"]["notes"]
    assert read_rows("out/upload.csv")[1:] == [
        ["Doe, Jane", "1001", "0001", "jdoe", "Sec A", "16.00"]
    ]
    assert zipfile.ZipFile("out/feedback.zip").namelist() == ["doejane_LATE_1001_52_feedback.ipynb"]


def test_work_that_moodle_calls_late_is_noted(course):
    worksheet = (SAMPLES / "moodle.csv").read_text(encoding="utf-8")
    Path("sheet.csv").write_text(worksheet.replace("grading", "grading - 2 days late"), "utf-8")
    submit({"Jane Doe_8801_assignsubmission_file/hw.ipynb": small("jdoe")})
    assert grade(gradebook=Path("sheet.csv"))["jdoe"] == ("graded", "8")
    assert [row["notes"] for row in read_grades("out").values()] == ["late", ""]


def test_a_changed_answer_needs_a_new_mark_and_an_unchanged_one_does_not(course):
    submit({"a.ipynb": small("a", why="why = 'One.'"), "b.ipynb": small("b", why="why = 'Two.'")})
    grade()
    enter_marks("out/marking/why.csv", {"a": "2", "b": "1"})
    submit(
        {"a.ipynb": small("a", why="why = 'One.'", pick=""), "b.ipynb": small("b", why="why = '2'")}
    )
    assert grade() == {"a": ("graded", "8"), "b": ("awaiting marks", "")}
    rows = [row[:3] for row in read_rows("out/marking/why.csv")[1:]]
    assert rows == [["a", "One.", "2"], ["b", "Two.", "1"], ["b", "2", ""]]


def test_students_words_stay_text(course):
    script = "<script>alert(1)</script>"
    words = {"why": f"why = '=1+1{script}\\ud800\\0'", "mean": f"raise OSError('{script}')"}
    submit({"=<b>.ipynb": small(script, **words), "@<i>.ipynb": small(script)})
    assert set(grade()) == {"'=<b>", "'@<i>"}
    assert read_rows("out/marking/why.csv")[-1][1].startswith("'=1+1<script>")
    pages = [path.read_text(encoding="utf-8") for path in Path("out").rglob("*.html")]
    assert len(pages) == 4
    assert not any(tag in page for page in pages for tag in ("<script", "<b>", "<i>"))
    assert any("&lt;script&gt;alert(1)" in page for page in pages)


def test_hidden_inputs_follow_the_secret():
    one, again, other = (Examiner(loaded(SMALL)[0], secret) for secret in "aab")
    assert one.rules["smooth"] == again.rules["smooth"] != other.rules["smooth"]
    assert one.fingerprint == again.fingerprint != other.fingerprint
