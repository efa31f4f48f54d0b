import pytest

from accounts import presence
from accounts import services as accounts
from accounts.registry import erase_player
from common.errors import Conflict, Forbidden, Invalid, NotFound
from games import queries, services
from games.engine import Kind, Rules, TimeControl
from games.forms import TermsForm
from games.models import Match, OpenChallenge
from games.services.challenges import call_off_unwanted
from moderation import services as moderation
from tests.support.playing import reloaded, start_match, win

FORM = {"length": 5, "clock": "standard", "rated": "on", "cube": "on"}
DAILY = TimeControl(0, 86400)


@pytest.mark.parametrize(
    ("fields", "clock"),
    [
        ({}, TimeControl(600, 12)),
        ({"clock": "speed"}, TimeControl(120, 10)),
        ({"clock": "casual"}, TimeControl(900, 20)),
        ({"clock": "custom", "minutes": 2.5, "delay": 8}, TimeControl(150, 8)),
        ({"clock": "correspondence", "days": 3}, TimeControl(0, 3 * 86400)),
        ({"clock": "none"}, None),
    ],
)
def test_each_clock_on_the_form(fields, clock):
    form = TermsForm(FORM | fields)
    assert form.is_valid()
    assert form.terms["rules"].clock == clock


def test_the_form_keeps_what_was_typed_and_says_what_to_fix(ann, client_of):
    typed = FORM | {"who": "named", "opponent": "zed", "clock": "correspondence", "days": ""}
    page = client_of(ann).post("/challenges/new/", typed).text
    assert "no player called zed" in page and 'value="zed"' in page and "needs a number" in page


def test_a_field_that_the_page_hides_does_not_hold_the_form_up(ann, client_of):
    typed = FORM | {"who": "lobby", "days": 9, "minutes": "soon"}
    assert client_of(ann).post("/challenges/new/", typed).status_code == 302


def test_a_named_challenge_waits_on_every_page_of_the_opponent(ann, bob, client_of):
    response = client_of(ann).post("/challenges/new/", FORM | {"who": "named", "opponent": "Bob"})
    assert response.url == f"/matches/{Match.objects.get().id}/?ready=1"
    for path in ("/", "/clubs/", "/waiting/"):
        assert "ann challenges you" in client_of(bob).get(path).text


def test_the_lobby_lists_by_length_and_clock_what_can_be_played_now(ann, bob, cyd):
    presence.arrive(ann.pk, "")
    slow = services.open_challenge(ann, Rules(3), rated=True)
    long = services.open_challenge(ann, Rules(7), rated=True)
    fast = services.open_challenge(ann, Rules(3, clock=TimeControl(120, 10)), rated=True)
    services.open_challenge(ann, Rules(1), rated=True, listed=False)
    services.open_challenge(bob, Rules(1), rated=True)
    by_post = services.open_challenge(bob, Rules(9, clock=DAILY), rated=True)
    assert queries.lobby_challenges(cyd) == [fast, slow, long, by_post]
    moderation.block(ann, cyd)
    assert queries.lobby_challenges(cyd) == [by_post]


def test_a_challenge_by_link_goes_to_the_first_to_accept(ann, bob, cyd, client_of):
    link = client_of(ann).post("/challenges/new/", FORM | {"who": "link"}).url
    assert "Sign up to play" in client_of(None).get(link).text
    client_of(bob).post(f"{link}accept/")
    assert Match.objects.get().players == [ann, bob]
    assert "data-follow" in client_of(ann).get(link).text
    with pytest.raises(Conflict, match="already accepted"):
        services.accept_open_challenge(cyd, OpenChallenge.objects.get().id)


def test_only_its_maker_withdraws_an_open_challenge(ann, bob):
    offer = services.open_challenge(ann, Rules(3), rated=True)
    with pytest.raises(Forbidden):
        services.withdraw_open_challenge(bob, offer.id)
    with pytest.raises(Invalid, match="your own"):
        services.accept_open_challenge(ann, offer.id)
    services.withdraw_open_challenge(ann, offer.id)
    assert not OpenChallenge.objects.exists()


def test_open_challenges_through_the_api(ann, bob, api_of):
    terms = {"length": 3, "clock": {"reserve": 0, "delay": 86400}}
    made = api_of(ann).post("/api/v1/challenges/", terms).json()
    assert api_of(bob).get("/api/v1/challenges/").json()["results"] == [made]
    state = api_of(bob).post(f"/api/v1/challenges/{made['id']}/accept/").json()
    assert api_of(ann).get(f"/api/v1/challenges/{made['id']}/").json()["match"] == state["id"]


def test_a_block_stops_challenges_both_ways(ann, bob):
    moderation.block(bob, ann)
    for one, other in ((ann, bob), (bob, ann)):
        with pytest.raises(Invalid, match="cannot play"):
            services.challenge(one, other, Rules(1), rated=True)


@pytest.mark.parametrize("obstacle", ["blocked", "blocking", "suspended", "deleted"])
def test_no_challenge_made_before_an_obstacle_can_be_accepted_after_it(ann, bob, cyd, obstacle):
    accounts.make_first_administrator(cyd.user)
    offer = services.open_challenge(ann, Rules(1), rated=True)
    waiting = [
        services.challenge(ann, bob, Rules(1), rated=True),
        services.rematch(ann, win(ann, bob).id),
    ]
    for match in waiting:
        services.act(match.id, ann, Kind.READY)
    in_an_event = services.create_match([ann, bob], Rules(1), rated=True, event_url="/cup/")
    unrelated = services.challenge(cyd, bob, Rules(1), rated=True)
    {
        "blocked": lambda: moderation.block(bob, ann),
        "blocking": lambda: moderation.block(ann, bob),
        "suspended": lambda: moderation.suspend(cyd.user, ann.user),
        "deleted": lambda: erase_player(ann, "Former player"),
    }[obstacle]()

    with pytest.raises(NotFound if obstacle == "deleted" else Invalid):
        services.accept_open_challenge(bob, offer.id)
    for match in waiting:
        with pytest.raises(Invalid, match="cannot play"):
            services.act(match.id, bob, Kind.READY)
    call_off_unwanted()
    assert [reloaded(match).status for match in waiting] == ["cancelled"] * 2
    for match in (in_an_event, unrelated):
        assert services.act(match.id, bob, Kind.READY)["status"] == "waiting"


def test_both_players_asking_for_a_rematch_get_one_match_on_the_same_terms(ann, bob):
    match = win(ann, bob, 7)
    again = services.rematch(bob, match.id)
    assert services.rematch(ann, match.id) == again
    assert (again.length, again.rated, again.commitment != match.commitment) == (7, True, True)
    services.act(again.id, ann, Kind.CANCEL)
    assert services.rematch(ann, match.id) != again


def test_there_is_no_rematch_before_the_end(ann, bob):
    with pytest.raises(Invalid):
        services.rematch(ann, start_match(ann, bob).id)
