"""An import that is too large to store within a request."""

import re

import pytest
from django.utils import timezone

from club_records.imports import jobs, results
from club_records.models import ImportJob
from clubs.services import create_club
from games.models import Result
from ratings import audit

ROWS = 300
SHEET = "Date,Winner,Loser,Length,Event\n" + "".join(
    f"2020-01-{1 + n % 28:02},Winner {n % 20},Loser {n % 7},5,{'The winter league ' * 3}\n"
    for n in range(ROWS)
)


@pytest.fixture
def club(ann):
    return create_club(ann, "Anchor")


@pytest.fixture
def send(ann, club, client_of):
    def send(text=SHEET):
        answer = client_of(ann).post("/clubs/anchor/import/results/", {"text": text, "store": "1"})
        return lambda: " ".join(client_of(ann).get(answer.url).text.split())

    return send


def stop_after(steps, monkeypatch):
    store, left = results.store_past_matches, iter(range(steps))

    def store_or_stop(*arguments):
        if next(left, None) is None:
            raise SystemExit
        return store(*arguments)

    monkeypatch.setattr(results, "store_past_matches", store_or_stop)
    with pytest.raises(SystemExit):
        jobs.run_next()
    monkeypatch.undo()


def test_a_worker_stores_it_and_keeps_no_copy_of_the_file(send, bob, client_of):
    page = send()
    assert "Reading the file" in page()
    assert not Result.objects.exists()
    jobs.run_next()
    assert "300 results were added." in page()
    job = ImportJob.objects.get()
    assert (job.text, bytes(job.file)) == ("", b"")
    assert client_of(bob).get(job.get_absolute_url()).status_code == 404


def test_one_that_is_cut_short_is_taken_up_again_and_stores_each_row_once(send, monkeypatch):
    page = send()
    stop_after(3, monkeypatch)
    stored = Result.objects.count()
    assert 0 < stored < ROWS
    assert "of 300 rows are stored" in page()
    jobs.run_next()
    assert Result.objects.count() == stored
    ImportJob.objects.update(held_until=timezone.now())
    jobs.run_next()
    assert Result.objects.count() == ROWS
    assert "results were added" in page()
    assert list(audit.disagreements()) == []


def test_one_that_always_stops_the_worker_is_given_up(send, monkeypatch):
    page = send()
    for __ in range(5):
        stop_after(0, monkeypatch)
        ImportJob.objects.update(held_until=timezone.now())
    jobs.run_next()
    assert "kept being interrupted" in page()


def test_a_refusal_is_shown_on_its_page(send):
    page = send(SHEET.replace("2020-01-", "1/2/20"))
    jobs.run_next()
    assert "Which day is" in page()
    assert not Result.objects.exists()


def test_one_that_stalls_and_is_taken_over_stores_nothing_twice(send, monkeypatch):
    page, update = send(), jobs._update

    def stall(job, **columns):
        monkeypatch.undo()
        update(job, held_until=timezone.now())
        jobs.run_next()

    monkeypatch.setattr(jobs, "_update", stall)
    jobs.run_next()
    assert (Result.objects.count(), "300 results were added" in page()) == (ROWS, True)


def test_its_preview_comes_a_page_at_a_time(ann, club, client_of):
    def rows(page):
        text = (
            client_of(ann).post("/clubs/anchor/import/results/", {"text": SHEET, "page": page}).text
        )
        return [int(row) for row in re.findall(r'<td class="place">(\d+)', text)]

    assert [*rows(1), *rows(2), *rows(3)] == list(range(2, ROWS + 2))
    assert len(rows(1)) == 100
