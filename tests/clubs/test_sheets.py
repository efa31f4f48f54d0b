import io
import json
from datetime import date, datetime

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from clubs.sheets import AmbiguousDates, DateOrder, SheetError, read_results, read_roster, write_csv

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
        (b"Ann,1500\n", "header row"),
        (b"Name,Rating,Rating\nAnn,1500,1600", "two columns"),
        (b"PK\x03\x04 not a workbook", "not an .xlsx"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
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
