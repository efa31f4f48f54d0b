from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import presence
from accounts.models import Player, SiteSettings
from bots.visiting import forget_old_visitors
from common.errors import Forbidden
from common.limits import Limit
from games import audit, queries
from games import services as games
from games.engine import Kind
from games.models import Match
from games.services.roll_tallies import tally_rolls
from ratings.services import pull_results
from tests.analysis.engines import needs_engine
from tests.support.playing import play_out, reloaded, take_turn
from tests.support.site import PASSWORD

pytestmark = [needs_engine, pytest.mark.django_db]


def sit_down(client):
    """The match that the front page's button leads to, begun as its page begins it."""
    match = Match.objects.get(pk=client.post("/bots/visit/").url.split("/")[2])
    if match.status == "waiting":
        games.act(match.id, match.players[0], Kind.READY)
    return reloaded(match)


def resign(match):
    games.act(match.id, match.players[0], Kind.RESIGN)


def visitors():
    return Player.objects.filter(kind="visitor")


def test_a_visitor_plays_one_unrated_game_against_the_easiest_bot_without_cube_or_clock(client):
    match = sit_down(client)
    rules = match.state.rules
    assert [player.name for player in match.players] == ["Visitor", "BeginnerBot"]
    assert (rules.length, rules.cube, rules.clock, match.rated) == (1, False, None, False)
    assert client.get(match.get_absolute_url()).context["seat"] == 0
    assert Client().get(match.get_absolute_url()).context["seat"] is None


def test_a_visitor_comes_back_to_their_game_and_then_plays_another(client):
    first = sit_down(client)
    assert first.get_absolute_url() in client.get("/").text
    assert sit_down(client) == first
    resign(first)
    assert sit_down(client) != first
    assert visitors().count() == 1


def test_signing_up_keeps_finished_games_and_their_rolls(client):
    match = play_out(sit_down(client))
    tally_rolls()
    rolls = match.players[0].roll_tally.counts
    client.post("/signup/", {"username": "newcomer", "password": PASSWORD})
    player = Player.objects.get(name="newcomer")
    assert [seat.match for seat in queries.history(player, player)] == [match]
    assert player.roll_tally.counts == rolls
    assert not visitors() and not list(audit.disagreements())


def test_signing_in_keeps_a_game_in_progress(client, ann):
    match = sit_down(client)
    while match.to_act.is_bot:
        match = take_turn(match)
    client.post("/signin/", {"username": "ann", "password": PASSWORD})
    assert reloaded(match).to_act == ann
    assert take_turn(match).sequence > match.sequence


def test_somebody_with_an_account_gets_the_same_game_as_themselves(ann, client_of):
    SiteSettings.objects.create(visitors_play=False)
    assert sit_down(client_of(ann)).players[0] == ann


def test_a_visitor_has_none_of_an_accounts_rights(client):
    match = sit_down(client)
    for page in ("/settings/", "/inbox/", "/challenges/new/", "/clubs/new/"):
        assert client.get(page).url.startswith("/signin/")
    challenge = {"opponent": "ExpertBot", "length": 1}
    assert client.post("/api/v1/matches/", challenge, "application/json").status_code == 401
    with pytest.raises(Forbidden, match="Sign in"):
        games.say(match.id, match.players[0], "hello")


def test_a_visitor_is_in_no_list(client):
    match = sit_down(client)
    presence.arrive(match.players[0].pk, match.topic)
    assert "Visitor" not in Client().get("/play/").text
    resign(match)
    assert "Visitor" not in Client().get("/players/BeginnerBot/").text
    assert Client().get("/players/Visitor/").status_code == 404


@pytest.mark.parametrize("closed", [{"visitors_play": False}, {"invitation": "code"}])
def test_a_closed_site_lets_a_game_finish_but_starts_none(client, closed):
    match = sit_down(client)
    SiteSettings.objects.create(**closed)
    assert sit_down(client) == match
    resign(match)
    assert "/bots/visit/" not in client.get("/").text + client.get(match.get_absolute_url()).text
    assert client.post("/bots/visit/").url.startswith("/signin/")
    assert Match.objects.count() == 1


def test_an_address_starts_only_so_many_games(rate_limits, monkeypatch):
    monkeypatch.setattr("bots.visiting.GAMES", Limit("visitors-games", 2, 10**9))
    assert [Client().post("/bots/visit/").status_code for __ in range(3)] == [302, 302, 429]
    assert visitors().count() == 2


def test_a_visitor_who_stays_away_for_a_month_is_deleted_with_their_games():
    old, recent = sit_down(Client()), sit_down(Client())
    resign(old)
    pull_results()
    long_ago = timezone.now() - timedelta(days=31)
    visitors().update(created_at=long_ago)
    Match.objects.filter(pk=old.pk).update(updated_at=long_ago)
    forget_old_visitors()
    assert list(Match.objects.all()) == [recent]
    assert list(visitors()) == [recent.players[0]]
