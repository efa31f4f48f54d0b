"""One tap in the lobby."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts import presence
from accounts import services as accounts
from games.models import Match, OpenChallenge
from moderation import services as moderation
from players.quick_pairing import Terms, look_again, pair
from ratings.models import Rating
from tests.support.playing import start_match

FIVE = Terms(5, "standard")


@pytest.fixture
def waiting(person):
    """Makes a player who is on the site, and has tapped."""

    def make(name, rating=1500, terms=FIVE):
        player = person(name)
        Rating.objects.create(player=player, value=rating)
        presence.arrive(player.pk, "")
        return pair(player, terms)

    return make


def wait(seconds):
    OpenChallenge.objects.update(created_at=timezone.now() - timedelta(seconds=seconds))


def test_the_second_to_tap_goes_to_a_rated_match_with_the_first(waiting, ann, client_of):
    first = waiting("first")
    assert "1 waiting" in client_of(ann).get("/play/").text
    answer = client_of(ann).post("/play/pair/", {"terms": "5 standard"})
    match = Match.objects.get()
    assert answer.url == f"/matches/{match.pk}/?ready=1"
    assert (match.players, match.rated, match.length) == ([first.challenger, ann], True, 5)
    assert look_again(first.challenger, first.pk).match == match
    assert not OpenChallenge.objects.filter(match=None).exists()


def test_the_nearest_rating_is_preferred(waiting):
    waiting("low", 1380)
    near = waiting("near", 1600)
    assert waiting("newcomer", 1500).match.players[0] == near.challenger


def test_distant_ratings_are_paired_after_a_wait(waiting, api_of):
    waiting("strong", 1900)
    own = waiting("weak", 1400)
    path, api = f"/api/v1/quick-pairing/{own.pk}/", api_of(own.challenger)
    assert api.post(path).json()["match"] is None
    wait(20)
    assert api.post(path).json()["match"] == Match.objects.get().pk


def test_another_tap_changes_the_terms_and_the_same_tap_keeps_ones_place(waiting):
    own = waiting("first")
    assert pair(own.challenger, FIVE) == own
    assert pair(own.challenger, Terms(1, "speed")) == OpenChallenge.objects.get() != own


@pytest.mark.parametrize("why", ["terms", "gone", "blocked", "program", "playing"])
def test_nobody_is_paired_with_one_who_cannot_or_would_not_play(waiting, ann, bob, why):
    other = waiting("other", terms=Terms(5, "speed") if why == "terms" else FIVE).challenger
    if why == "gone":
        presence.leave_all()
    elif why == "blocked":
        moderation.block(other, ann)
    elif why == "program":
        accounts.mark_as_bot(other)
    elif why == "playing":
        start_match(other, bob, FIVE.rules)
    assert pair(ann, FIVE).match is None


def test_looking_keeps_a_challenge_from_running_out(waiting):
    own = waiting("first")
    OpenChallenge.objects.update(expires_at=timezone.now() + timedelta(minutes=1))
    look_again(own.challenger, own.pk)
    assert OpenChallenge.objects.get().expires_at > timezone.now() + timedelta(minutes=9)


@pytest.mark.scaled_only
def test_two_who_look_at_once_get_one_match(transactional_db, waiting):
    def look(offer):
        try:
            return look_again(offer.challenger, offer.pk).match_id
        finally:
            connection.close()

    offers = [waiting("strong", 1900), waiting("weak", 1400)]
    wait(60)
    with ThreadPoolExecutor(2) as threads:
        assert set(threads.map(look, offers)) == {Match.objects.get().pk}
