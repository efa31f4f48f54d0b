import re

import pytest

from accounts import services as accounts
from clubs import services
from clubs.models import Club
from moderation import services as moderation
from tests.support.playing import win
from tests.support.site import PASSWORD
from tests.tournaments.desk import call

pytestmark = pytest.mark.embedded_only


@pytest.fixture
def club(ann):
    return services.create_club(ann, "Bar Point")


def join(api, player, expect=None):
    return call(api, "clubs/bar-point/members/", expect, player=player.name)


def roles(club):
    return {member.player.name: member.role for member in club.memberships.all()}


def test_anyone_joins_and_leaves_an_open_club_but_its_owner(api_of, club, ann, bob):
    assert join(api_of(bob), bob)["member"]
    call(api_of(bob), f"clubs/bar-point/members/{bob.pk}/", method="delete")
    call(api_of(ann), f"clubs/bar-point/members/{ann.pk}/", 400, "delete")
    assert roles(club) == {"ann": "owner"}


def test_a_request_waits_for_a_director(api_of, club, ann, bob, cyd):
    services.edit_club(ann, club, joining="request")
    assert not join(api_of(bob), bob)["member"]
    assert not join(api_of(bob), bob)["member"]
    assert "bob asks to join" in ann.notifications.get().text
    join(api_of(cyd), bob, 403)
    assert join(api_of(ann), bob)["member"]


def test_an_invitation_waits_for_the_player(api_of, club, ann, bob):
    services.edit_club(ann, club, joining="invitation", private=True)
    join(api_of(bob), bob, 404)
    assert not join(api_of(ann), bob)["member"]
    assert join(api_of(bob), bob)["member"]


def test_only_the_owner_changes_roles_and_no_director_removes_another(api_of, club, ann, bob, cyd):
    for player in (bob, cyd):
        services.join(club, player)
    call(api_of(ann), f"clubs/bar-point/members/{bob.pk}/", method="patch", role="director")
    call(api_of(bob), f"clubs/bar-point/members/{cyd.pk}/", 403, "patch", role="director")
    call(api_of(bob), f"clubs/bar-point/members/{ann.pk}/", 403, "delete")
    call(api_of(cyd), "clubs/bar-point/", 403, "patch", name="Mine")
    call(api_of(bob), f"clubs/bar-point/members/{cyd.pk}/", method="delete")
    call(api_of(ann), f"clubs/bar-point/members/{bob.pk}/", method="patch", role="owner")
    assert roles(club) == {"ann": "director", "bob": "owner"}


def test_a_private_club_shows_outsiders_only_its_door(client_of, club, ann, bob):
    services.edit_club(ann, club, private=True, joining="request", description="Tuesdays")
    outsider = client_of(bob)
    page = outsider.get("/clubs/bar-point/").content.decode()
    assert "Ask to join" in page
    assert "Tuesdays" not in page
    for path in ("/clubs/", "/api/v1/clubs/", "/players/ann/"):
        assert b"Bar Point" not in outsider.get(path).content, path
    for path in (
        "/clubs/bar-point/members/",
        "/clubs/bar-point/ratings/",
        "/api/v1/clubs/bar-point/",
    ):
        assert [client_of(p).get(path).status_code for p in (bob, ann)] == [404, 200]


def test_only_directors_see_a_members_address(client_of, club, ann, bob):
    services.join(club, bob)
    services.note_email(services.add_guest(club, "Ada"), "ada@example.org")
    pages = [client_of(player).get("/clubs/bar-point/members/").content for player in (ann, bob)]
    assert [b"ada@example.org" in page for page in pages] == [True, False]


def link_of(director_client):
    page = director_client.get("/clubs/bar-point/members/").text
    return re.search(r'readonly value="http://testserver([^"]+)"', page)[1]


def press_join(client, link="/clubs/bar-point/"):
    """Open a link and send the form on its page. Gives the page."""
    page = client.get(link)
    code = re.findall(r'name="invitation" value="(\w+)"', page.text)
    client.post("/clubs/bar-point/join/", {"invitation": code})
    return page


def test_ticking_private_and_nothing_else_admits_nobody_unasked(client_of, api_of, ann, bob):
    form = {"name": "Bar Point", "joining": "open", "private": "on"}
    assert "join by asking" in client_of(ann).post("/clubs/new/", form, follow=True).text
    assert "Ask to join" in press_join(client_of(bob)).text
    changed = call(api_of(ann), "clubs/bar-point/", method="patch", joining="open")
    assert changed["joining"] == "request"
    assert not join(api_of(bob), bob)["member"]


@pytest.mark.parametrize("joining", ["request", "invitation"])
def test_the_link_admits_a_newcomer_who_signs_up_on_the_way(client_of, club, ann, joining):
    services.edit_club(ann, club, private=True, joining=joining)
    link, newcomer = link_of(client_of(ann)), client_of(None)
    assert "You are invited" in newcomer.get(link).text
    to_sign_in = newcomer.post("/clubs/bar-point/join/", {"invitation": club.invitation})
    to_sign_up = to_sign_in.url.replace("signin", "signup")
    assert newcomer.post(to_sign_up, {"username": "dan", "password": PASSWORD}).url == link
    press_join(newcomer, link)
    assert roles(club) == {"ann": "owner", "dan": "member"}


def test_a_replaced_link_says_so_and_admits_nobody(client_of, api_of, club, ann, bob):
    services.edit_club(ann, club, private=True, joining="invitation")
    old = call(api_of(ann), "clubs/bar-point/invitation/", method="get")
    client_of(ann).post("/clubs/bar-point/invitation/")
    page = client_of(bob).get(old["url"])
    assert page.status_code == 404 and "out of date" in page.text and "Bar Point" not in page.text
    path = "clubs/bar-point/members/"
    call(api_of(bob), path, 404, player="bob", invitation=old["invitation"])
    new = call(api_of(ann), "clubs/bar-point/invitation/")
    assert call(api_of(bob), path, player="bob", invitation=new["invitation"])["member"]


@pytest.mark.parametrize("settings", [{}, {"private": True}, {"joining": "invitation"}])
def test_a_removed_member_comes_back_only_when_a_director_agrees(
    client_of, api_of, club, ann, bob, settings
):
    services.edit_club(ann, club, **settings)
    old = link_of(client_of(ann))
    press_join(client_of(bob), old)
    client_of(ann).post(f"/clubs/bar-point/members/{bob.pk}/", {"change": "remove"})
    assert "removed you" in bob.notifications.get().text
    for link in ("/clubs/bar-point/", old, link_of(client_of(ann))):
        press_join(client_of(bob), link)
        assert roles(club) == {"ann": "owner"}
    assert join(api_of(ann), bob)["member"]


def test_a_removed_members_link_is_no_use_under_another_name(client_of, club, ann, bob, cyd):
    services.edit_club(ann, club, private=True)
    old = link_of(client_of(ann))
    press_join(client_of(bob), old)
    services.remove(ann, club, bob)
    assert "out of date" in press_join(client_of(cyd), old).text
    assert roles(club) == {"ann": "owner"}


@pytest.mark.parametrize("change", ["refuse", "remove"])
def test_a_refused_applicant_is_told(client_of, club, ann, bob, change):
    services.edit_club(ann, club, private=True)
    services.join(club, bob)
    client_of(ann).post(f"/clubs/bar-point/members/{bob.pk}/", {"change": change})
    assert "Bar Point has refused your request" in client_of(bob).get("/inbox/").text
    assert not ann.notifications.exists()


def test_a_stale_refusal_or_withdrawal_does_not_end_a_membership(client_of, club, ann, bob):
    services.edit_club(ann, club, joining="request")
    services.join(club, bob)
    services.invite(ann, club, bob)
    client_of(ann).post(f"/clubs/bar-point/members/{bob.pk}/", {"change": "refuse"})
    client_of(bob).post("/clubs/bar-point/leave/", {"application": ""})
    assert roles(club) == {"ann": "owner", "bob": "member"}


def test_a_stale_settings_page_does_not_make_a_club_public(client_of, club, ann):
    def shown():
        page = client_of(ann).get("/clubs/bar-point/edit/").text
        return dict(re.findall(r'name="(initial-\w+)"(?: value="([^"]*)")?', page))

    stale = shown()
    services.edit_club(ann, club, private=True)
    client_of(ann).post("/clubs/bar-point/edit/", stale | {"name": "Bar", "joining": "open"})
    assert Club.objects.values_list("name", "private").get() == ("Bar", True)
    client_of(ann).post("/clubs/bar-point/edit/", shown() | {"name": "Bar", "joining": "open"})
    assert Club.objects.values_list("joining", "private").get() == ("open", False)


def test_a_clubs_past_matches_are_hidden_for_as_long_as_it_is_private(
    client_of, person, club, ann, bob, cyd
):
    match, stranger = win(bob, cyd, club=club), person("dan")

    def seen():
        clients = map(client_of, (None, stranger, ann, cyd))
        return [match.id in client.get("/players/bob/matches/").text for client in clients]

    services.edit_club(ann, club, private=True)
    assert seen() == [False, False, True, True]
    services.edit_club(ann, club, private=False)
    assert seen() == [True] * 4


def test_a_suspended_members_calendar_link_stops_working(client_of, club, ann, bob):
    services.join(club, bob)
    services.edit_club(ann, club, private=True)
    feed = f"/clubs/bar-point/calendar.ics?key={services.feed_key(club, bob)}"
    assert client_of(None).get(feed).status_code == 200
    accounts.make_first_administrator(ann.user)
    moderation.suspend(ann.user, bob.user)
    assert client_of(None).get(feed).status_code == 404


@pytest.mark.parametrize("fate", ["suspended", "deleted"])
def test_an_administrator_names_an_owner_only_for_a_club_that_has_none(
    client_of, club, ann, bob, cyd, fate
):
    accounts.make_first_administrator(cyd.user)
    services.edit_club(ann, club, private=True)
    manage, order = client_of(cyd), {"club": "bar-point", "player": "bob"}
    assert "Bar Point" not in manage.get("/manage/clubs/").text
    assert manage.post("/manage/clubs/", order).status_code == 409

    if fate == "suspended":
        manage.post("/manage/people/ann/", {"do": "suspend"})
    else:
        client_of(ann).post("/settings/delete/", {"password": PASSWORD})
    told = cyd.notifications.get()
    assert told.text == "Bar Point needs a new owner." and "Bar Point" in manage.get(told.url).text
    assert client_of(bob).post("/manage/clubs/", order).status_code == 403
    assert "No account has" in manage.post("/manage/clubs/", order | {"player": "eve"}).text
    manage.post("/manage/clubs/", order)
    assert roles(club) == {"bob": "owner"} | ({"ann": "director"} if fate == "suspended" else {})
    assert client_of(bob).get("/clubs/bar-point/edit/").status_code == 200


def test_a_club_is_not_handed_to_somebody_who_is_suspended(api_of, club, ann, bob):
    services.join(club, bob)
    accounts.make_first_administrator(ann.user)
    moderation.suspend(ann.user, bob.user)
    call(api_of(ann), f"clubs/bar-point/members/{bob.pk}/", 400, "patch", role="owner")
    assert roles(club)["ann"] == "owner"
