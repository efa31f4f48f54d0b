import pytest

from clubs import services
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
    door = outsider.get("/clubs/bar-point/").content.decode()
    assert "Ask to join" in door
    assert "Tuesdays" not in door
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
