"""Typing a match in."""

import random
from dataclasses import replace

import pytest

from analysis.models import Report, Transcription
from bots.choosing import play_match
from bots.levels import LEVELS
from games.engine import CommittedDice, How, RuleError, Rules
from games.engine.notation import write_play
from games.formats import MatchRecord, read_match, record_of, write_mat
from games.formats.transcribing import entered, undone
from games.transcripts import record_of_match
from tests.analysis.engines import needs_engine
from tests.support.playing import start_match


def typed(*entries, length=3, **terms):
    record = MatchRecord(("Ann", "Bob"), length, (), **terms)
    for entry in entries:
        record = entered(record, entry)
    return record


def entries_of(record):
    for game in record.games:
        for index, step in enumerate(game.steps):
            dice = step.dice[::-1] if step.dice and step.seat and not index else step.dice
            yield f"{dice[0]}{dice[1]} {write_play(step.moves)}" if dice else step.act


@needs_engine
def test_a_whole_match_typed_in_is_the_match_and_undoes_to_nothing():
    events = play_match(Rules(5), LEVELS[:2], CommittedDice(b"typed"), random.Random(1))
    played = record_of(Rules(5), ("Ann", "Bob"), events)
    entries = list(entries_of(played))
    record = typed(*entries, length=5)
    assert record == played
    with pytest.raises(RuleError, match="over"):
        entered(record, "31")
    for __ in entries:
        record = undone(record)
    assert record == typed(length=5)


def test_resignations_beavers_and_an_illegal_play_survive_a_file():
    record = typed("13 8/5 6/5", "d", "b", "62 24/13!", "r2", "2-1: 13/10", "w", length=0)
    assert [(game.winner, game.value) for game in record.games] == [(0, 8), (1, 1)]
    assert [step.legal for step in record.games[0].steps] == [True, True, True, False]
    assert replace(read_match(write_mat(record).encode()), site="") == record
    assert undone(record).games[-1].steps == record.games[-1].steps
    assert record.games[-1].how is How.RESIGNED


@pytest.mark.parametrize(
    "entries, cause",
    [
        (["33 8/2(2)"], "doubles"),
        (["31 8/5 6/5", "d", "21 13/10"], "answer"),
        (["31 8/5 6/5", "d", "t", "21 13/10", "21 13/10", "d"], "cube"),
        (["31 8/5 6/5", "r2", "31 8/5 6/5", "d"], "cube"),
        (["31 7/3!"], "no checker"),
        (["31 6/1!"], "Both players"),
        (["hello"], "Type a roll"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(entries, cause):
    record = typed(*entries[:-1])
    with pytest.raises(RuleError, match=cause):
        entered(record, entries[-1])


@needs_engine
def test_a_draft_is_saved_and_becomes_an_analysed_match(ann, bob, api_of):
    api, terms = (
        api_of(ann),
        {"first": "ann", "second": "Bo", "length": 1, "played_on": "2020-05-06"},
    )
    path = f"/api/v1/transcriptions/{api.post('/api/v1/transcriptions/', terms).json()['id']}/"
    offered = api.get(f"{path}plays/?dice=13").json()
    assert (offered["seat"], offered["plays"][0]["text"], len(offered["plays"])) == (
        1,
        "8/5 6/5",
        16,
    )
    entry = {"text": "13 8/5 6/5", "version": 0}
    assert [api.post(f"{path}entries/", entry).status_code for __ in range(2)] == [200, 409]
    assert api.get(path).json()["on_turn"] == 0
    assert api.post(f"{path}entries/", {"text": "r1"}).json()["over"]
    assert api.post(f"{path}undo/").json()["on_turn"] == 0

    start_match(ann, bob)
    unranked = api.get(f"{path}plays/?dice=31").json()["plays"]
    assert unranked[0]["text"].startswith("24"), "The order would be the engine's advice."

    api.post(f"{path}entries/", {"text": "w1"})
    match = Report.objects.get(pk=api.post(f"{path}finish/").json()["match"]).match
    assert (match.result.winner, record_of_match(match).date) == (ann, "2020-05-06")
    assert not Transcription.objects.exists()
