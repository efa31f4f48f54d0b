"""Attaching a transcript to its pairing."""

import pytest

from analysis.models import Report
from analysis.services import transcriptions
from games.models import Match
from games.transcripts import record_of_match
from tests.analysis.engines import needs_engine
from tests.tournaments.desk import call

pytestmark = needs_engine


def typed_in(owner, first="bob", second="ann", ending="r3"):
    """The first player wins 3–0."""
    draft = transcriptions.start_transcription(owner, first, second, 3)
    for entry in ("31 8/5 6/5", "42 8/4 6/4", "65 24/13", ending):
        draft = transcriptions.add_entry(draft, entry)
    return transcriptions.finish_transcription(draft)


@pytest.fixture
def pairing(event, director, ann, bob, api_of):
    desk = event(field=[ann, bob], mode="over_the_board", match_length=3)
    [pairing] = desk.state["pairings"]
    call(api_of(director), f"pairings/{pairing['id']}/result/", winner="bob", score=[3, 0])
    return pairing["id"]


def test_moves_join_a_result_from_over_the_board(pairing, director, ann, bob, client_of, api_of):
    assert (
        "/transcribe/?first=ann&amp;second=bob" in client_of(ann).get(f"/pairings/{pairing}/").text
    )
    imported = typed_in(ann)
    assert (
        f'<option value="{pairing}">' in client_of(ann).get(f"/matches/{imported.id}/replay/").text
    )
    client_of(ann).post(f"/matches/{imported.id}/attach/", {"pairing": pairing})
    match = Match.objects.get()
    record = record_of_match(match)
    assert (record.players, record.score, record.starter) == (("ann", "bob"), (0, 3), 1)
    assert Report.objects.get().match == match
    assert bob.notifications.filter(fact__kind="pairing.moves_attached")

    call(api_of(director), f"pairings/{pairing}/transcript/", method="delete")
    assert not (Match.objects.get().has_moves or Report.objects.exists())
    call(api_of(director), f"pairings/{pairing}/transcript/", match=typed_in(director, "B", "A").id)
    assert record_of_match(Match.objects.get()) == record


@pytest.mark.parametrize(
    "terms, code",
    [({"first": "ann", "second": "bob"}, "wrong_result"), ({"ending": "r1"}, "unfinished")],
)
def test_moves_that_do_not_fit_the_result_are_refused(pairing, ann, api_of, terms, code):
    imported = typed_in(ann, **terms)
    refusal = call(api_of(ann), f"pairings/{pairing}/transcript/", 400, match=imported.id)
    assert refusal["code"] == code and ann.imports.exists()


def test_before_the_result_the_moves_are_handed_in(event, ann, bob, api_of):
    [pairing] = event(field=[ann, bob], match_length=3, days_per_round=7).state["pairings"]
    call(api_of(ann), f"pairings/{pairing['id']}/transcript/", match=typed_in(ann).id)
    confirmed = call(api_of(bob), f"pairings/{pairing['id']}/result/", winner="bob")
    assert record_of_match(Match.objects.get(pk=confirmed["match"])).score == (0, 3)
