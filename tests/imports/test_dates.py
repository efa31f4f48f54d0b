"""The day of an imported match: read, settled, asked for, or unknown."""

from io import StringIO

import pytest
from django.core.management import call_command

from games.imports import services
from games.models import Match, Transcript
from games.transcripts import record_of_match
from tests.formats.matches import SHORT, read
from tests.imports.files import imported, upload
from tests.support.playing import reloaded


def dated(date, opponent="Bob", site=""):
    text = SHORT.replace("2024.03.09", date).replace("Bob", opponent)
    return f'; [Site "{site}"]\n{text}'


def uploaded(owner, *texts):
    accepted = upload(owner, **{str(n): text.encode() for n, text in enumerate(texts)})
    while services.read_waiting_files():
        pass
    return accepted


def day_against(name):
    return str(Match.objects.get(seats__player__name=name).result.played_on)


@pytest.mark.parametrize(
    ("others", "day"),
    [
        ([("25/04/2021", "")], "2021-04-03"),
        ([("04/25/2021", "Elsewhere")], "2021-03-04"),
        ([("04/25/2021", "Elsewhere"), ("25/04/2021", "Club")], "2021-04-03"),
        ([("04/25/2021", ""), ("25/04/2021", "")], "None"),
        ([("2021.04.25", "Club"), ("04/04/2021", "Club")], "None"),
    ],
)
def test_a_doubtful_date_follows_its_site_and_then_its_upload(ann, others, day):
    texts = [dated(date, f"P{n}", site) for n, (date, site) in enumerate(others)]
    uploaded(ann, dated("03/04/2021", site="Club"), *texts)
    assert day_against("Bob") == day


def test_the_owner_is_asked_once_for_each_site(ann, bob, client_of):
    accepted, client = uploaded(ann, dated("03/04/2021", site="Club")), client_of(ann)
    for path in (accepted.get_absolute_url(), "/import/matches/"):
        page = client.get(path).text
        assert all(words in page for words in ("3 April 2021", "4 March 2021", "date unknown"))
    answer = {"site": "Club", "upload": accepted.pk, "order": "month-first"}
    client_of(bob).post("/import/dates/", answer)
    assert day_against("Bob") == "None"
    assert "3 April 2021" not in client.post("/import/dates/", answer, follow=True).text
    uploaded(ann, dated("05/06/2021", "Cyd", "Club"), dated("05/06/2021", "Dan", "Elsewhere"))
    uploaded(ann, dated("05/06/2021", "Eve", "Elsewhere"))
    assert [day_against(name) for name in ("Bob", "Cyd", "Eve")] == [
        "2021-03-04",
        "2021-05-06",
        "None",
    ]


@pytest.mark.parametrize("date", ["", "2099.01.01"])
def test_an_unknown_date_is_in_no_page_or_download(ann, client_of, date):
    match, client = imported(ann, dated(date)), client_of(ann)
    assert "date unknown" in client.get(f"/matches/{match.id}/replay/").text
    for suffix, tag in (("mat", "EventDate"), ("sgf", "DT[")):
        file = client.get(f"/api/v1/matches/{match.id}/export.{suffix}")
        assert tag not in file.text
        assert f'"ann-bob-{match.id}.{suffix}"' in file["Content-Disposition"]


def test_a_copy_or_the_owner_can_give_the_date(ann, bob, client_of):
    match = imported(ann, dated(""))
    assert imported(ann, dated("2020.02.02")) == match
    assert day_against("Bob") == "2020-02-02"
    services.set_private(ann, match, False)
    for who, date, status in (
        (bob, "", 403),
        (ann, "x", 400),
        (ann, "2099-01-01", 400),
        (ann, "2019-05-06", 302),
    ):
        assert (
            client_of(who).post(f"/matches/{match.id}/date/", {"date": date}).status_code == status
        )
    assert "2019.05.06" in client_of(ann).get(f"/api/v1/matches/{match.id}/export.mat").text
    assert {seat.played_at for seat in match.seats.all()} == {reloaded(match).result.played_at}


def test_the_command_says_how_to_settle_a_date(ann, tmp_path):
    (tmp_path / "m.mat").write_text(dated("03.04.2021"))
    out = StringIO()
    call_command("import_matches", str(tmp_path), "--owner=ann", stdout=out)
    assert (day_against("Bob"), "--dates day-first" in out.getvalue()) == ("None", True)
    call_command("import_matches", str(tmp_path), "--owner=ann", "--dates=day-first", stdout=out)
    assert day_against("Bob") == "2021-04-03"


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_keeps_the_moves_and_finds_the_imports_dated_by_their_upload(ann):
    for opponent, date in {"Bob": "2021.04.03", "Cyd": "", "Dan": "2099.01.01"}.items():
        imported(ann, dated(date, opponent, "Club"))
    Match.objects.update(date_known=True)
    ann.imports.update(site="")
    call_command("migrate", "imports", "0002", verbosity=0)
    assert not Transcript.objects.exists()
    call_command("migrate", verbosity=0)
    assert {record_of_match(match).games for match in Match.objects.all()} == {read(SHORT).games}
    assert [day_against(name) for name in ("Bob", "Cyd", "Dan")] == ["2021-04-03", "None", "None"]
    assert ann.imports.filter(site="Club").count() == 3
