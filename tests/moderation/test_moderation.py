import pytest

from accounts import services
from common.errors import Forbidden, Invalid
from moderation import services as moderation
from moderation.models import Complaint
from tests.support.site import PASSWORD


@pytest.fixture
def admin(person):
    admin = person("admin")
    services.make_first_administrator(admin.user)
    return admin


@pytest.fixture
def moderator(admin, cyd):
    moderation.set_role(admin.user, cyd.user, "moderator")
    return cyd


def test_a_report_reaches_the_moderators_who_can_close_it(ann, bob, moderator, client_of):
    client_of(ann).post("/players/bob/report/", {"text": "Stalls <b>every</b> game", "block": "on"})
    assert moderation.either_blocks(ann, bob)
    assert moderator.notifications.get().text == "bob has been reported."
    assert "Stalls &lt;b&gt;every" in client_of(moderator).get("/manage/reports/").text
    client_of(moderator).post(f"/manage/reports/{Complaint.objects.get().pk}/close/")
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
        lambda: moderation.suspend(moderator.user, admin.user),
        lambda: moderation.set_role(moderator.user, bob.user, "moderator"),
        lambda: services.password_reset_path(moderator.user, bob.user),
        lambda: moderation.mute(bob.user, moderator.user, 1),
    ):
        with pytest.raises(Forbidden):
            overreach()


def test_an_administrator_cannot_leave_the_site_without_one(admin):
    with pytest.raises(Invalid, match="yourself"):
        moderation.set_role(admin.user, admin.user, "player")


def test_blocks_are_listed_in_settings_and_can_be_undone(ann, bob, client_of):
    client_of(ann).post("/players/bob/block/")
    assert "Unblock" in client_of(ann).get("/settings/").text
    client_of(ann).post("/players/bob/block/", {"undo": ""})
    assert not moderation.either_blocks(ann, bob)


def test_nobody_reads_or_closes_a_report_about_themselves(ann, admin, moderator, client_of):
    for subject, other in ((moderator, admin), (admin, moderator)):
        complaint = moderation.complain(ann, subject, "Abuses the mute")
        for path in ("/manage/reports/", f"/manage/people/{subject}/"):
            seen = [client_of(reader).get(path).text for reader in (subject, other)]
            assert ["Abuses" in page or "/players/ann/" in page for page in seen] == [False, True]
        close = f"/manage/reports/{complaint.pk}/close/"
        assert [client_of(each).post(close).status_code for each in (subject, other)] == [404, 302]


def test_somebody_who_reports_the_only_moderator_learns_that_it_waits(ann, admin, client_of):
    sent = client_of(ann).post("/players/admin/report/", {"text": "Rude"}, follow=True)
    assert "no other moderator" in sent.text


def test_an_open_report_outlasts_the_account_until_it_is_closed(ann, bob, moderator, client_of):
    moderation.close_complaint(moderator.user, moderation.complain(ann, bob, "Slow").pk)
    complaint = moderation.complain(ann, bob, "Threats", quote="I know where you live")
    client_of(bob).post("/settings/delete/", {"password": PASSWORD})
    assert Complaint.objects.get() == complaint
    assert (
        f"Former player {bob.pk}: I know where you live"
        in client_of(moderator).get("/manage/reports/").text
    )
    client_of(moderator).post(f"/manage/reports/{complaint.pk}/close/")
    assert not Complaint.objects.exists()
