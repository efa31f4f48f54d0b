import io
import json
import re
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from clubs.sheets import (
    AmbiguousDates,
    DateOrder,
    SheetError,
    UnclearColumns,
    read_results,
    read_roster,
    write_csv,
)

CLEAN = 'Name,Email,Rating\nRené Aubert,rene@example.org,1610.5\n"Stone, Ada",,\n'
PEOPLE = [("René Aubert", "rene@example.org", 1610.5), ("Stone, Ada", None, None)]


def people(source):
    sheet = read_roster(source)
    assert sheet.problems == []
    return [(person.name, person.email, person.rating) for person in sheet.rows]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def days(*dates, order=None):
    text = "Date;Winner;Loser;Length\n" + "".join(f"{day};Ann;Bob;5\n" for day in dates)
    sheet = read_results(text, order)
    return [result.day for result in sheet.rows] + sheet.problems


@pytest.mark.parametrize(
    "source",
    [
        *(CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        CLEAN.replace("Aubert", "Aubert\0").encode(),
        CLEAN.replace("\n", "\r").encode(),
        "sep=;\nNAME;E-Mail Address;Elo\n"
        "René Aubert;rene@example.org;1.610,5\nStone, Ada;;-".encode(),
        "Members\n\nRating\tPhone\tPlayer\tMail\n1,610.50\t1\t René  Aubert\trene@example.org\n\n"
        "\t2\tStone, Ada\t\n\t\tTotal\t".encode(),
        "First name,Surname,Email,Rating\n"
        'René,Aubert,rene@example.org,1610.5\n"Stone,",Ada'.encode(),
        "René Aubert\trene@example.org\t1610,5\nStone, Ada\n",
        workbook([["Notes"]], [["Members"], [], ["Name", "Email", "Rating"], *PEOPLE]),
    ],
    ids=range(12),
)
def test_a_roster_reads_the_same_however_it_was_saved(source):
    assert people(source) == PEOPLE


@pytest.mark.parametrize("name", ["Zoë Åberg", "Jürgen Groß", "François Peña", "Søren O’Neil"])
def test_western_names_survive_a_windows_encoding(name):
    assert people(f"Name\n{name}\n".encode("cp1252"))[0][0] == name


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1254", ["Çağrı Işıklı", "İpek Güneş"]),
        ("cp1251", ["Мария Волкова", "Сергей Козлов"]),
        ("cp1250", ["Łukasz Dąbrowski", "Małgorzata Zając"]),
        ("cp1253", ["Νίκος Παππάς", "Ελένη Μάρκου"]),
        ("cp932", ["山田 太郎", "さとう 花子"]),
        ("utf-8", ["محمد\u200cرضا", "Ann 👩\u200d🚀"]),
    ],
)
def test_names_in_any_script_survive(encoding, names):
    assert [name for name, _, _ in people("\n".join(["Name", *names]).encode(encoding))] == names


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee,ann@example.org,1700\nBo Ek,,",
        "Ann Lee, 1,700, ann@example.org\nBo Ek, n/a",
        "Ann Lee <ann@example.org> 1700\nBo Ek",
        "Ann Lee;1700,0;ann@example.org\nBo Ek",
        '"Ann Lee",ann@example.org,"1700,0"\n"Bo Ek"',
        "Tonight:\n1. **Ann Lee** (1700) - ann@example.org\n2. Bo Ek",
        "- Ann Lee – 1700, ann@example.org\n- __Bo Ek__",
        "1\tAnn Lee\t1700\tann@example.org\n2\tBo Ek\nTotal\t1700",
        "Name\nAnn Lee,1700,ann@example.org\nBo Ek,",
        "Here you are.\n```csv\nName,Email,Elo\nAnn Lee,ann@example.org,1700\nBo Ek\n```\nBye.",
        "|#|**Name**|Email|Elo|\n|-|:-|-|-:|\n| 1 | **Ann Lee** | ann@example.org | 1,700 "
        "|\n| 2 | [Bo Ek](https://example.org) | | - |\n\nUpdated in May.",
    ],
    ids=range(11),
)
def test_what_people_paste(text):
    expected = [("Ann Lee", "ann@example.org", 1700), ("Bo Ek", None, None)]
    assert people(text) == people(text.encode()) == expected


def test_a_mails_recipients_are_people():
    assert people('"Lee, Ann" <ann@example.org>, "Ek, Bo" <bo@example.org>') == [
        ("Lee, Ann", "ann@example.org", None),
        ("Ek, Bo", "bo@example.org", None),
    ]


def test_a_number_after_a_space_is_a_rating_only_where_most_have_one():
    assert people("Ann 1700\nBo 1650") == [("Ann", None, 1700), ("Bo", None, 1650)]
    assert [p[0] for p in people("Ann 1985\n2Fast\nElo")] == ["Ann 1985", "2Fast", "Elo"]


def test_a_title_and_a_sheet_that_were_passed_over_are_named():
    titled = read_roster("Members 2026\n\nAnn,1700")
    assert (len(titled.rows), titled.notes) == (1, ["Row 1: “Members 2026” was taken for a title."])
    (note,) = read_roster(workbook([["Name"], ["Ann"]], [["Name"], ["Bo"]])).notes
    assert note == "Only the sheet “Sheet1” was read. Paste “Sheet2” separately."


def test_a_workbook_is_read_whole_whatever_size_it_declares():
    good = zipfile.ZipFile(io.BytesIO(workbook([["Name"], ["Ann"], ["Bo"], ["Cy"]])))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as bad:
        for name in good.namelist():
            bad.writestr(name, re.sub(b'ref="A1:A4"', b'ref="A1:A2"', good.read(name)))
    assert len(people(file.getvalue())) == 3


@pytest.mark.parametrize("far", ["B70000", "CU1000000", "XFD1048576"])
def test_a_colour_far_away_is_ignored_and_a_value_there_is_refused(far):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "Name", "Ann"
    book.active[far].fill = openpyxl.styles.PatternFill("solid", "FFFF00")
    book.save(file := io.BytesIO())
    assert people(file.getvalue()) == [("Ann", None, None)]
    book.active[far] = "x"
    book.save(file := io.BytesIO())
    with pytest.raises(SheetError, match="has a value"):
        read_roster(file.getvalue())


def test_results_in_a_markdown_table():
    sheet = read_results("|Date|Winner|Loser|Length|\n|:-:|-|-|-|\n|2026-03-27|**Ann**|Bo|5|\n")
    assert ([(r.row, r.winner) for r in sheet.rows], sheet.problems) == ([(3, "Ann")], [])


def test_results_without_a_column_say_which():
    with pytest.raises(SheetError, match="no column called Length"):
        read_results("Date,Winner,Loser\n2026-03-27,Ann,Bo")


def test_each_bad_row_is_named_by_its_number():
    sheet = read_roster(
        b"Title\nName,Email,Rating\nAnn,ann,1500\n\n,b@c.de,\nCy,,15\nDi,,1500,5\nEd,,"
    )
    assert [person.name for person in sheet.rows] == ["Ed"]
    assert [problem.split(":")[0] for problem in sheet.problems] == [
        "Row 3",
        "Row 5",
        "Row 6",
        "Row 7",
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "No names"),
        (b"Who,Rating\nAnn,1500\n", "no column called Name"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x01", "neither plain text"),
        ("Ann,1500,45", "columns are unclear"),
        ("Ann, ann@example.org, London", "columns are unclear"),
        (b"Name,Rating,Rating\nAnn,1500,1600", "two columns"),
        (b"PK\x03\x04 not a workbook", "not a workbook"),
        (b"\xd0\xcf\x11\xe0", "damaged"),
        ("Ann\tSmith", "columns are unclear"),
    ],
)
def test_an_unreadable_file_says_why(source, cause):
    with pytest.raises(SheetError, match=cause):
        read_roster(source)


@pytest.mark.parametrize(
    "text",
    ["2026-01-14", "14/1/2026", "01/14/2026", "14.01.2026", "14 Jan 2026", "January 14th, 2026",
     "2026/01/14 19:30", "14-Jan-26", "46036", "20260114"],
)  # fmt: skip
def test_dates_in_other_spellings(text):
    assert days(text) == [date(2026, 1, 14)]


def test_a_workbook_may_hold_real_dates_and_numbers():
    rows = [["Winner", "Loser", "Match length", "Date"], ["Ann", "Bob", 7.0, datetime(2026, 4, 3)]]
    (result,) = read_results(workbook(rows)).rows
    assert (result.day, result.length) == (date(2026, 4, 3), 7)


def test_an_ambiguous_date_is_asked_about_unless_another_row_settles_it():
    with pytest.raises(AmbiguousDates, match=r"Row 2.*3 April 2026 or 4 March 2026"):
        days("03/04/2026")
    assert days("03/04/2026", order=DateOrder.MONTH_FIRST) == [date(2026, 3, 4)]
    assert days("03/04/2026", "13/04/2026") == [date(2026, 4, 3), date(2026, 4, 13)]


def test_a_mistyped_year_is_a_bad_row():
    assert days("14/1/0226") == ["Row 2: “14/1/0226” is before 1900."]


def test_a_date_without_a_day_is_not_completed():
    assert days("March 2026") == [
        "Row 2: “March 2026” is not a date with a day, a month and a year."
    ]


def test_a_name_like_a_formula_is_exported_as_text_and_reads_back():
    data = write_csv([["Name", "Rating"], ["=SUM(A1)", 1500], ["-Ann", -3]])
    assert data.decode("utf-8-sig").splitlines()[1:] == ["'=SUM(A1),1500", "'-Ann,-3"]
    assert read_roster(data).rows[0].name == "=SUM(A1)"


def test_check_roster_prints_the_list_or_the_bad_row(tmp_path, capsys):
    file = tmp_path / "members.csv"
    file.write_text(CLEAN, encoding="cp1252")
    call_command("check_roster", file, "--json")
    assert json.loads(capsys.readouterr().out)[1] == {
        "name": "Stone, Ada",
        "email": None,
        "rating": None,
    }
    file.write_text("Name,Rating\nAnn,high")
    with pytest.raises(CommandError, match="Row 2"):
        call_command("check_roster", file)


def test_a_directors_own_files(test_data):
    names = {name for name, _, _ in people((test_data / "roster.csv").read_bytes())}
    results = read_results((test_data / "results.csv").read_bytes())
    assert (len(names), len(results.rows), results.problems) == (6, 5, [])
    assert {name for r in results.rows for name in (r.winner, r.loser)} == names


@pytest.mark.parametrize(
    "text",
    [
        "Date,Winner,Loser,Length,Score\n2026-01-14,Ann,Bo,7,7-3",
        "Date,Winner,Loser,Result\n2026-01-14,Ann,Bo,3:7",
        "Date,Winner,Loser,Length,Loser's score\n2026-01-14,Ann,Bo,7,3",
        "Date,Winner,Loser,Length,Winner score,Loser score\n2026-01-14,Ann,Bo,7,9,3",
        "Date,Loser,Points,Winner,Points\n2026-01-14,Bo,3,Ann,7",
        "Date,Player 1,Player 2,Score 1,Score 2\n2026-01-14,Bo,Ann,3,7",
        "Date,Player,Score,Player,Score\n2026-01-14,Bo,3,Ann,7",
        "Date,Player A,Score,Score,Player B,Match to\n2026-01-14,Ann,7.0,0.3E+01,Bo,0.7E+01",
        "Date,Home,Away,Score\n2026-01-14,Bo,Ann,3 – 7",
        "Date,Player 1,Player 2,Winner,Score\n2026-01-14,Bo,Ann,ann,7-3",
        "Date,Player,Opponent,Score,Opponent score\n2026-01-14,Bo,Ann,3,7",
        "Date,Player,Opponent,Result,For,Against\n2026-01-14,Bo,Ann,L,3,7",
    ],
    ids=range(12),
)
def test_a_result_with_its_score_in_each_usual_layout(text):
    (result,) = read_results(text).rows
    assert (result.winner, result.loser, result.length, result.score) == ("Ann", "Bo", 7, (7, 3))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("5,5,", "level"),
        ("5,,", "a score is missing"),
        ("9,8,7", "cannot have won"),
        ("x,1,", "points"),
    ],
)
def test_scores_that_name_no_winner_are_a_bad_row(cells, cause):
    sheet = read_results(
        f"Date,Player 1,Player 2,Score 1,Score 2,Length\n2026-01-14,Ann,Bo,{cells}"
    )
    assert cause in sheet.problems[0]


def test_a_score_that_a_spreadsheet_made_a_date_of_is_left_out_with_a_note():
    sheet = read_results("Date,Winner,Loser,Length,Score\n2026-01-14,Ann,Bo,7,07-Mar")
    assert (sheet.rows[0].score, sheet.notes) == (
        None,
        ["Row 2: “07-Mar” is no score, and is left out."],
    )


@pytest.mark.parametrize("written", ["2800", '"2,800"', "2.800", "2 800", "2800.0", "2.8E+03"])
def test_experience_in_other_spellings(written):
    assert read_roster(f"Name,Exp\nAnn,{written}").rows[0].experience == 2800


def test_columns_are_read_as_the_director_says():
    text = "Name,Rating,New rating,Town\nAnn,1500,1600,Bath"
    sheet = read_roster(text, choices={3: "rating"})
    assert [(c.role, c.example) for c in sheet.columns][1:3] == [("", "1500"), ("rating", "1600")]
    assert (sheet.rows[0].rating, read_roster(text, choices={2: ""}).rows[0].rating) == (1600, None)


def test_headings_that_mean_nothing_here_can_be_explained():
    text = "Kerho\nPäivä;Voittaja;Häviäjä\n14.1.2026;Ann;Bo"
    with pytest.raises(UnclearColumns) as caught:
        read_results(text)
    assert [column.heading for column in caught.value.columns] == ["Päivä", "Voittaja", "Häviäjä"]
    (result,) = read_results(text, choices={1: "date", 2: "winner", 3: "loser"}, length=5).rows
    assert (result.winner, result.length) == ("Ann", 5)
    assert (
        read_roster("Nimi,Luku\nAnn,1600", choices={1: "name", 2: "rating"}).rows[0].rating == 1600
    )
