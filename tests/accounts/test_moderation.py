import pytest

from accounts import services
from accounts.models import Report
from common.errors import Forbidden, Invalid
from tests.support.site import PASSWORD


@pytest.fixture
def admin(person):
    admin = person("admin")
    services.make_first_administrator(admin.user)
    return admin


@pytest.fixture
def moderator(admin, cyd):
    services.set_role(admin.user, cyd.user, "moderator")
    return cyd


def test_a_report_reaches_the_moderators_who_can_close_it(ann, bob, moderator, client_of):
    client_of(ann).post("/players/bob/report/", {"text": "Stalls <b>every</b> game", "block": "on"})
    assert services.either_blocks(ann, bob)
    assert moderator.notifications.get().text == "bob has been reported."
    assert "Stalls &lt;b&gt;every" in client_of(moderator).get("/manage/reports/").text
    client_of(moderator).post(f"/manage/reports/{Report.objects.get().pk}/close/")
    assert "No reports are open" in client_of(moderator).get("/manage/reports/").text


def test_a_suspension_ends_logins_and_tokens_until_it_is_lifted(bob, moderator, client_of, api_of):
    pages, api = client_of(bob), api_of(bob)
    client_of(moderator).post("/manage/people/bob/", {"do": "suspend"})
    assert (pages.get("/settings/").status_code, api.get("/api/v1/me/").status_code) == (302, 401)
    assert (
        "suspended"
        in client_of(None).post("/signin/", {"username": "Bob", "password": PASSWORD}).text
    )
    client_of(moderator).post("/manage/people/bob/", {"do": "reinstate"})
    assert api.get("/api/v1/me/").status_code == 200


def test_a_moderator_has_no_power_over_administrators_roles_or_passwords(admin, moderator, bob):
    for overreach in (
        lambda: services.suspend(moderator.user, admin.user),
        lambda: services.set_role(moderator.user, bob.user, "moderator"),
        lambda: services.password_reset_path(moderator.user, bob.user),
        lambda: services.mute(bob.user, moderator.user, 1),
    ):
        with pytest.raises(Forbidden):
            overreach()


def test_an_administrator_cannot_leave_the_site_without_one(admin):
    with pytest.raises(Invalid, match="yourself"):
        services.set_role(admin.user, admin.user, "player")


def test_blocks_are_listed_in_settings_and_can_be_undone(ann, bob, client_of):
    client_of(ann).post("/players/bob/block/")
    assert "Unblock" in client_of(ann).get("/settings/").text
    client_of(ann).post("/players/bob/block/", {"undo": ""})
    assert not services.either_blocks(ann, bob)
