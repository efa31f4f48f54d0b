from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from accounts import services
from accounts.models import Notification
from tests.support.services import free_port
from tests.support.site import PASSWORD


@pytest.fixture
def wants_mail(ann, client_of, settings):
    settings.EMAIL_ENABLED, settings.SITE_URL = True, "https://club.example"
    chosen = {"form": "contact", "email": "ann@example.org", "email_notifications": "on"}
    client_of(ann).post("/settings/", chosen | {"password": PASSWORD})
    return ann


def mail_a_minute_later():
    Notification.objects.update(created_at=timezone.now() - timedelta(minutes=1))
    services.mail_notifications()


def test_a_line_replaces_the_last_with_its_key_and_is_read_in_the_inbox(ann, client_of):
    services.notify(ann, "Your match is ready.", key="match")
    services.notify(ann, "It is your turn.", key="match")
    assert '<span class="site-count">1</span>' in client_of(ann).get("/").text
    assert "It is your turn." in client_of(ann).get("/inbox/").text
    assert ann.notifications.get().read


def test_mail_goes_once_and_only_to_those_who_asked(wants_mail, bob):
    services.set_email(bob.user, "bob@example.org")
    for player in (wants_mail, bob):
        services.notify(player, "It is your turn\nagainst O'Neil.", "/matches/x/")
    mail_a_minute_later()
    mail_a_minute_later()
    [sent] = mail.outbox
    assert (sent.to, sent.subject) == (["ann@example.org"], "It is your turn against O'Neil.")
    assert "https://club.example/matches/x/" in sent.body and "O'Neil" in sent.body


def test_no_mail_follows_a_line_that_was_seen_on_the_site(wants_mail):
    services.notify(wants_mail, "Your match is ready.", key="match")
    services.dismiss(wants_mail, "match")
    mail_a_minute_later()
    assert mail.outbox == []


def test_preferences_are_saved_by_page_and_by_api(ann, client_of, api_of):
    chosen = {"form": "board", "theme": "slate", "colour": "dark", "direction": "clockwise"}
    client_of(ann).post("/settings/", chosen)
    saved = api_of(ann).patch("/api/v1/me/preferences/", {"sound": True}).json()
    assert (saved["theme"], saved["sound"], saved["pip_counts"]) == ("slate", True, False)
    assert api_of(ann).patch("/api/v1/me/preferences/", {"theme": "neon"}).status_code == 400


def test_mail_waits_for_a_mail_server_that_is_down(wants_mail, settings):
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    services.notify(wants_mail, "Your match is ready.")
    mail_a_minute_later()
    settings.EMAIL_BACKEND = working
    mail_a_minute_later()
    assert [sent.subject for sent in mail.outbox] == ["Your match is ready."]
