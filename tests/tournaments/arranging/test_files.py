"""Handing in the file of a match that was played elsewhere."""

from dataclasses import replace

import pytest

from analysis.models import Report
from analysis.services.queue import queue_finished_matches
from games.formats import read_match, write_mat
from games.formats.reader_process import ParsedMatch
from games.models import Match
from games.transcripts import record_of_match
from tests.support.playing import play_out, start_match
from tests.tournaments.arranging.weeks import file_of, played
from tournaments.models import HandedInFile
from tournaments.services.arranging import files


@pytest.fixture
def read_here(monkeypatch):
    """Spares each file a process of its own."""
    monkeypatch.setattr(
        files, "read_in_child_process", lambda data: [ParsedMatch.of(read_match(data[0]))]
    )


def winner_of(record):
    return ["ann", "bob"][record.winner]


def test_swapping_seats_gives_the_match_that_the_other_side_would_write():
    for seed in range(3):
        swapped = played(seed).with_seats_swapped()
        assert read_match(write_mat(swapped).encode()).games == swapped.games
        assert swapped.score == played(seed).score[::-1]


@pytest.mark.parametrize("me", ["Lefty", "righty "])
def test_a_confirmed_file_is_the_result_with_its_moves(
    me, cup, do, arrange, clock, client_of, ann, bob, cyd
):
    arrange(cup, ann, bob, 1)
    clock.to(1)
    sent = replace(played(), players=("Lefty", "Righty"))
    record = sent if me == "Lefty" else sent.with_seats_swapped()
    report = do(ann, cup, "file", file=file_of(sent), me=me)["report"]
    assert (report["winner"], report["score"]) == (winner_of(record), list(record.score))
    path = f"/pairings/{cup.pairing_id([ann])}/file/"
    assert read_match(client_of(bob).get(path).content).games == record.games
    assert client_of(cyd).get(path).status_code == 403
    match = Match.objects.get(pk=do(bob, cup, "result", winner=report["winner"])["match"])
    stored = record_of_match(match)
    assert (stored.players, stored.games) == (("ann", "bob"), record.games)
    assert match.result.attested and match.result.rated and not HandedInFile.objects.exists()
    assert client_of(cyd).get(match.get_absolute_url(), follow=True).status_code == 200
    queue_finished_matches()
    assert Report.objects.filter(match=match).exists()


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda record: played(length=1), "wrong_length"),
        (lambda record: replace(record, games=record.games[:-1]), "unfinished"),
        (lambda record: replace(record, games=record.games[1:]), "incomplete"),
        (lambda record: replace(record, players=("X", "Y")), "unknown_name"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_with_the_reason(change, code, cup, do, read_here, ann):
    record = next(each for seed in range(9) if len((each := played(seed)).games) > 1)
    assert do(ann, cup, "file", 400, file=file_of(change(record)))["code"] == code
    assert cup.pairing(ann)["report"] is None


def test_what_is_no_match_file_is_refused(cup, do, ann):
    assert "base64" in do(ann, cup, "file", 400, file="?")["detail"]
    assert do(ann, cup, "file", 400, file="SGVsbG8=")["code"] == "unreadable"


def test_a_match_counts_once_whatever_its_names(event, cup, do, read_here, ann, bob):
    other = event("knockout", [ann, bob], days_per_round=7, match_length=3)
    again = {"file": file_of(replace(played().with_seats_swapped(), players=("A", "B"))), "me": "A"}
    do(ann, cup, "file", file=file_of(played()))
    assert do(ann, other, "file", 409, **again)["code"] == "already_used"
    assert do(bob, cup, "file", file=file_of(played()))["status"] == "finished"
    assert do(ann, other, "file", 409, **again)["code"] == "already_used"


def test_a_friendly_played_on_the_site_cannot_be_handed_in(event, do, read_here, ann, bob):
    friendly = record_of_match(play_out(start_match(ann, bob)))
    desk = event("knockout", [ann, bob], days_per_round=7, match_length=1)
    assert do(ann, desk, "file", 409, file=file_of(friendly))["code"] == "already_used"


def test_moves_count_only_with_the_result_that_they_show(cup, do, read_here, ann, bob):
    loser = ["bob", "ann"][played().winner]
    do(ann, cup, "file", file=file_of(played()))
    assert do(bob, cup, "result", winner=loser)["report"]["disputed"]
    cup.rule([ann], "result", winner=loser)
    assert not cup.match(ann).has_moves and not HandedInFile.objects.exists()


def test_a_file_needs_the_opponents_word_even_after_their_own_report(cup, do, read_here, ann, bob):
    do(bob, cup, "result", winner=winner_of(played()))
    answer = do(ann, cup, "file", file=file_of(played()))
    assert (answer["status"], answer["report"]["by"], answer["has_file"]) == ("ready", "ann", True)


def test_an_event_may_forbid_play_elsewhere(event, do, ann, bob):
    desk = event("knockout", [ann, bob], days_per_round=7, play_elsewhere=False, match_length=3)
    do(ann, desk, "file", 409, file=file_of(played()))
    do(ann, desk, "result", 403, winner="ann")
