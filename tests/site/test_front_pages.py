"""What the home page, the lobby and a club's page tell their reader."""

import pytest

from clubs import services as clubs
from clubs.services.news import post_news
from tests.support.playing import start_match
from tournaments import services as tournaments


@pytest.fixture
def club(ann, bob):
    club = clubs.create_club(ann, "The Bar Point")
    clubs.join(club, bob)
    return club


def new_on(page):
    return page.text.partition("Since you last looked")[2].partition("</ul>")[0]


def test_home_marks_what_happened_in_my_clubs_since_i_last_looked(club, ann, bob, cyd, client_of):
    client = client_of(bob)
    post_news(ann, club, "New boards", "Six of them.")
    post_news(cyd, clubs.create_club(cyd, "Elsewhere"), "Not for bob", "No.")
    client.get("/", headers={"X-Live-Update": "visible"})
    page = client.get("/")
    assert "New boards" in new_on(page) and "Not for bob" not in page.text

    tournaments.create_tournament(ann, club, name="Spring Cup")
    page = client.get("/")
    assert "Spring Cup is open for entries" in new_on(page)
    assert "New boards" in page.text and "New boards" not in new_on(page)
    assert "Nothing new since you last looked" in client.get("/").text


def test_home_follows_a_match_from_owing_it_to_its_champion(club, ann, bob, client_of):
    cup = tournaments.create_tournament(ann, club, name="Cup", mode="over_the_board")
    for player in (ann, bob):
        tournaments.enter(player, cup)
    tournaments.start(ann, cup)
    assert "Your match against bob" in client_of(ann).get("/").text
    assert "Your match against ann" in client_of(bob).get("/").text

    result = f"/api/v1/pairings/{cup.pairings.get().pk}/result/"
    client_of(bob).post(result, {"winner": "bob"}, format="json")
    assert "bob has reported your result" in client_of(ann).get("/").text
    client_of(ann).post(result, {"winner": "bob"}, format="json")
    page = client_of(bob).get("/")
    assert "bob beat ann" in new_on(page) and "bob won Cup" in new_on(page)
    assert "Your match against" not in page.text


def test_the_lobby_offers_the_events_that_the_reader_can_enter(club, ann, bob, cyd, client_of):
    def offered(reader):
        page = client_of(reader).get("/play/").text
        return {access for access in events if f"For {access}" in page}

    events = {
        access: tournaments.create_tournament(ann, club, name=f"For {access}", access=access)
        for access in ("anyone", "members", "invited")
    }
    assert (offered(None), offered(cyd)) == ({"anyone"}, {"anyone"})
    assert offered(bob) == {"anyone", "members"}
    tournaments.enter(bob, events["anyone"])
    assert offered(bob) == {"members"}


def test_a_live_board_is_drawn_for_all_but_its_players_and_never_a_private_one(
    club, ann, bob, cyd, client_of
):
    public = start_match(bob, cyd)
    private = start_match(ann, cyd, private=True)
    for path in ("/play/", club.get_absolute_url()):
        page = client_of(None).get(path).text
        assert f'data-match="{public.pk}"' in page and private.pk not in page
        assert "data-match" not in client_of(bob).get(path).text
