"""Gradebooks, marking sheets, archives and the course settings."""

import csv
import io
import itertools
import re
import shutil
import struct
import subprocess
import zipfile
from collections import Counter

import pytest

from bayesbook.homework.formats import course, gradebooks, marking, submissions, tables
from bayesbook.homework.formats.notebooks import Unreadable
from tests.homework.helpers import SAMPLES, read_rows

CANVAS = (SAMPLES / "canvas.csv").read_text(encoding="utf-8")
MOODLE = (SAMPLES / "moodle.csv").read_text(encoding="utf-8")
SHEET = (SAMPLES / "marking-1.csv").read_text(encoding="utf-8-sig")
GERMAN = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Gruppe;Bewertung;Bestwertung;Änderbar;Zuletzt geändert
Teilnehmer/in8801;Jane Doe;jdoe@example.edu;Abgegeben;7;;20,00;Ja;-
"""
SPLIT_NAMES = """\
\ufeffLastName;FirstName;ID;SIS Login ID;Section;Homework 1 (4711);Quiz (12)
;;;;;Manual Posting;
    Points Possible;;;;;20,00;5,00
Doe;Jane;1001;jdoe;A;;4,50
"""


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "file.csv").write_bytes(text.encode())
        return tmp_path / "file.csv"

    return write


@pytest.mark.parametrize(
    ("text", "column", "upload"),
    [
        (
            CANVAS,
            None,
            ["Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (4711)"]
            + ['"Doe, Jane",1001,0001,jdoe,Sec A,15.00'],
        ),
        (
            MOODLE,
            None,
            ["Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)"]
            + ["Participant 8801,Jane Doe,jdoe@example.edu,15.00,20.00,-"],
        ),
        (
            GERMAN,
            None,
            ["ID;Vollständiger Name;E-Mail-Adresse;Bewertung;Bestwertung;Zuletzt geändert"]
            + ["Teilnehmer/in8801;Jane Doe;jdoe@example.edu;15,00;20,00;-"],
        ),
        *(
            (
                SPLIT_NAMES,
                column,
                ["\ufeffLastName;FirstName;ID;SIS Login ID;Section;Homework 1 (4711)"]
                + ["Doe;Jane;1001;jdoe;A;15,00"],
            )
            for column in ("homework 1", "4711")
        ),
    ],
)
def test_an_upload_holds_nothing_that_could_change_another_grade(file, text, column, upload):
    book = gradebooks.read(file(text), column)
    assert book.entries[0].logins == ("jdoe",)
    assert book.upload({book.entries[0]: 0.75}).splitlines() == upload


def test_an_export_whose_header_was_sorted_to_the_end_is_read_whole(file):
    header, *rows = CANVAS.splitlines()
    book = gradebooks.read(file("\n".join([*rows, header])))
    assert ([entry.number for entry in book.entries], book.maximum) == (
        ["1001", "1002", "1003"],
        20,
    )


def test_an_excused_student_and_an_unchanged_grade_stay_out_of_the_upload(file):
    book = gradebooks.read(file(CANVAS))
    assert len(book.upload(dict.fromkeys(book.entries[1:], 7.5 / 20)).splitlines()) == 1


@pytest.mark.parametrize(("modified", "cell"), [("-", "0.00"), ("2 March 2027 9:15", "0.000001")])
def test_moodle_is_given_a_zero_that_it_will_not_skip(file, modified, cell):
    """Its importer skips a row if `record == new`, and in PHP a null grade equals 0."""
    book = gradebooks.read(file(MOODLE.replace('AM",-', f'AM",{modified}')))
    assert book.upload({book.entries[0]: 0}).endswith(f",{cell},20.00,{modified}\r\n")


@pytest.mark.parametrize(
    ("status", "draft"),
    [
        ("Draft (not submitted) - Assignment is overdue by: 2 days", True),
        ("Entwurf (nicht abgegeben)", True),
        ("下書き (未提出)", True),
        ("Submitted for grading - Extension granted (1 week)", False),
    ],
)
@pytest.mark.parametrize("heading", ["Status", "Statut"])
def test_a_moodle_draft_is_known_in_any_language(file, status, draft, heading):
    text = MOODLE.replace("Submitted for grading", status).replace("Status", heading)
    assert [entry.draft for entry in gradebooks.read(file(text)).entries] == [draft, False]


@pytest.mark.parametrize("text", [CANVAS, MOODLE])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: "Spring term\n\n" + text.replace("\n", "\n\n"),
        lambda text: "Course,Made up,Term,Spring\n" + text,
        lambda text: text.replace(",", "\t").replace("\n", "\r"),
        lambda text: text.replace("\n", ",,\r\n").upper(),
    ],
)
def test_an_untidy_export_reads_like_a_clean_one(file, text, change):
    def essence(book):
        return [(e.number, e.logins, e.excused) for e in book.entries], book.column, book.maximum

    assert essence(gradebooks.read(file(change(text)))) == essence(gradebooks.read(file(text)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SPLIT_NAMES, "--column .* 'Quiz"),
        (CANVAS.replace("Points Possible", ""), "Points Possible"),
        (CANVAS.replace("1002", "1001"), "row 4: the number 1001"),
        (CANVAS.replace("1002", "1.0E+3"), "row 4: the ID"),
        (CANVAS.replace("20.00", '"1,000"'), "row 2: the maximum"),
        (CANVAS.replace('"Doe, Jane"', "Doe, Jane"), "row 3: there are more cells"),
        (MOODLE.replace("Maximum Grade", "Scale").replace("20.00", "Pass"), "not on a scale"),
        (
            MOODLE.replace("Status,Grade", "Grade removed,Status").replace("7.50", "Late"),
            "no column",
        ),
        (MOODLE.replace(",-,-,", ',-,-,"Fine'), "never closed"),
        ("name,grade\nJane,3", "not a Canvas gradebook"),
    ],
)
def test_a_doubtful_export_is_refused_with_the_cause(file, text, message):
    with pytest.raises(ValueError, match=message):
        gradebooks.read(file(text))


def test_a_sheet_of_format_1_gives_its_marks_however_it_was_sorted(file):
    rows = list(csv.reader(io.StringIO(SHEET)))
    for order in itertools.permutations(rows):
        assert marking.read(file(tables.render(order)), 2) == {
            "v1-1b59af56664c823c": marking.Mark(1.5, "Nearly."),
            "v1-875139503935d446": marking.Mark(0, ""),
            "v1-36323a433def320f": None,
        }


def test_a_new_sheet_starts_with_its_header_and_is_read_wherever_that_ends_up(tmp_path):
    items = [marking.Item(f"a{number}", f"a{number}", "Words.", "") for number in range(100)]
    marking.exchange(path := tmp_path / "why.csv", items, 2)
    header, *rows = read_rows(path)
    assert header == ["student", "text", "mark", "comment", "id"]
    path.write_text(tables.render(sorted([header, *([*r[:2], "1", *r[3:]] for r in rows)])))
    assert [mark.points for mark in marking.exchange(path, items, 2).values()] == [1] * 100


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("words", ["p(x;=1+1;θ)", "a,+1\t-2|@b", "x\n=1+1", 'x;"=1+1"', "x; =1"])
def test_no_separator_finds_a_formula_in_a_students_words(tmp_path, separator, words):
    marking.exchange(path := tmp_path / "why.csv", [marking.Item("a", "a", words, "")], 2)
    cells = re.split(f"[{separator}\n]", path.read_text("utf-8"))
    assert not any(cell.lstrip('" ').startswith(tuple("=+-@")) for cell in cells)
    assert read_rows(path)[1][1].replace("\u2060", "") == words


def test_new_rows_follow_the_markers_layout_and_nothing_else_changes(file):
    old, new = marking.Item("a", "a", "Old.", ""), marking.Item("b", "b", "=HYPERLINK(1)", "")
    text = f"ID;Mark;My notes;Text\n{old.id};1,5;x;Old."
    path = file(text)
    for _ in range(2):
        assert marking.exchange(path, [old, new], 2)[old.id].points == 1.5
        assert path.read_bytes().decode() == f"{text}\r\n{new.id};;;'=HYPERLINK(1)\r\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1.5", "2.5", "row 4: the mark '2.5' should be a number from 0 to 2"),
        ("1.5", "-1", "row 4: the mark"),
        ("1.5", "nan", "row 4: the mark"),
        ("1.5", "accept", "row 4: the mark"),
        ("1.5", "1,5", "more cells"),
        ("Nearly.", '"Nearly.', "row 4"),
        ("v1-", "v3-", "newer bayesbook"),
        ("v1-", "", "damaged"),
    ],
)
def test_a_doubtful_mark_is_refused_with_its_row(file, old, new, message):
    with pytest.raises(ValueError, match=message):
        marking.read(file(SHEET.replace(old, new)), 2)


def zipped(tmp_path, *names):
    with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, "{}")
    return tmp_path / "in.zip"


def labels(source, numbers=()):
    with submissions.collect(source, numbers) as found:
        return {submission.label: len(submission.files) for submission in found}


def test_files_are_grouped_by_student(tmp_path):
    canvas = [
        "doe_j_1001_51_hw_2_3_x.ipynb",
        "doe_j_LATE_1001_52_hw-1.ipynb",
        "a_2_1002_53_hw.ipynb",
    ]
    assert labels(zipped(tmp_path, *canvas), {"1002"}) == {"doe_j_1001": 2, "a_2_1002": 1}
    plain = ["hw/jdoe/a.ipynb", "hw/jdoe/b.pdf", "hw/rroe.ipynb", "hw/.DS_Store", "__MACOSX/hw/x"]
    assert labels(zipped(tmp_path, *plain)) == {"jdoe": 2, "rroe": 1}
    gradescope = ["export/submission_metadata.yml", "export/submission_7/hw.ipynb"]
    gradescope.append("export/submission_8/hw.ipynb")
    assert labels(zipped(tmp_path, *gradescope)) == {"submission_7": 1, "submission_8": 1}


@pytest.mark.parametrize(
    "expected",
    [
        {f"{who}/hw1_2027_01_15_final.ipynb": who for who in ("amy", "bob", "cy")},
        {f"export/submission_{n}/hw_{n}_15_1_2027_a.ipynb": f"submission_{n}" for n in (7, 8)},
        {f"hw1_2027_1_15_{who}.ipynb": f"hw1_2027_1_15_{who}" for who in ("amy", "bob")},
        {f"{n}_1{i}_12_2027_x.ipynb": f"{n}_1{i}_12_2027_x" for i, n in enumerate(["amy", "bob"])},
        {"amy_103_link.html": "amy_103", "bob_LATE_104_text.html": "bob_104"},
        {"all/hw1/amy_103_55_hw_2027_01_15_a.ipynb": "amy_103"},
        {"amy.ipynb": "amy", "Amy - page 2.jpg": "amy", "amyb.pdf": "amyb"},
        {"a/b/amy/hw.ipynb": "amy", "a/b/bob/hw.ipynb": "bob"},
    ],
    ids=lambda expected: next(iter(expected)),
)
def test_dates_and_numbers_in_a_name_do_not_change_whose_file_it_is(tmp_path, expected):
    assert labels(zipped(tmp_path, *expected)) == Counter(expected.values())


@pytest.mark.parametrize(
    "name", ["../x.ipynb", "a/../../x", "/x.ipynb", "..\\x.ipynb", "C:x.ipynb"]
)
def test_an_entry_that_points_outside_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="points outside its folder"):
        labels(zipped(tmp_path, "fine.ipynb", name))


def claiming(path, size):
    """Rewrite the unpacked size that each entry of a zip declares."""
    first, *entries = path.read_bytes().split(b"PK\1\2")
    entries = [entry[:20] + struct.pack("<I", size) + entry[24:] for entry in entries]
    path.write_bytes(b"PK\1\2".join([first, *entries]))
    return path


def test_an_archive_past_the_limit_is_refused_unread(tmp_path):
    with pytest.raises(ValueError, match="unpacks to more than 4 GB"):
        labels(claiming(zipped(tmp_path, "a", "b"), 3 * 2**30))


def test_an_entry_that_understates_its_size_or_is_too_large_is_unreadable(tmp_path, monkeypatch):
    with (
        submissions.collect(claiming(zipped(tmp_path, "a"), 1)) as [found],
        pytest.raises(Unreadable),
    ):
        found.files[0].read()
    monkeypatch.setattr(submissions, "FILE_BYTES", 1)
    with (
        submissions.collect(zipped(tmp_path, "a")) as [found],
        pytest.raises(Unreadable, match="larger"),
    ):
        found.files[0].read()


def test_the_secret_is_made_once_and_kept_out_of_git(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert course.secret(tmp_path) == course.secret(tmp_path) != course.secret(tmp_path / "other")
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=tmp_path) == b""
    assert (tmp_path / course.FOLDER).stat().st_mode & 0o077 == 0


def test_stored_course_settings_of_format_1_still_open(tmp_path):
    (tmp_path / course.FOLDER).mkdir()
    path = shutil.copy(SAMPLES / "course-1.json", tmp_path / course.FOLDER / "course.json")
    assert course.secret(tmp_path) == "made-up"
    path.write_text('{"format": 2}')
    with pytest.raises(ValueError, match="newer bayesbook"):
        course.secret(tmp_path)
