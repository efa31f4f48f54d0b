from datetime import timedelta

from django.core import mail
from django.utils import timezone

from accounts import services
from accounts.models import Player
from activity import services as activity
from activity.mail import RETRY_AFTER, mail_notifications
from activity.models import Fact, Notification
from activity.notices import Notice
from games.notices import YourTurn
from tests.support.playing import start_match
from tests.support.services import free_port


class Note(Notice, kind="test.note"):
    sentence = "%(text)s"
    to: Player
    address: str
    topic: str

    def readers(self):
        return [self.to]

    def key(self):
        return self.topic

    def url(self):
        return self.address


def notify(player, text, url="", key=""):
    activity.record(Note(to=player, text=text, address=url, topic=key))


def mail_a_minute_later():
    Fact.objects.update(at=timezone.now() - timedelta(minutes=1))
    mail_notifications()


def test_a_line_replaces_the_last_with_its_key_and_is_read_in_the_inbox(ann, client_of):
    notify(ann, "Your match is ready.", key="match")
    notify(ann, "It is your turn.", key="match")
    assert '<span class="site-count">1</span>' in client_of(ann).get("/").text
    assert "It is your turn." in client_of(ann).get("/inbox/").text
    assert ann.notifications.get().read


def test_mail_goes_once_and_only_to_those_who_asked(wants_mail, bob):
    services.set_email(bob.user, "bob@example.org")
    for player in (wants_mail, bob):
        notify(player, "It is your turn\nagainst O'Neil.", "/matches/x/")
    mail_a_minute_later()
    mail_a_minute_later()
    [sent] = mail.outbox
    assert (sent.to, sent.subject) == (["ann@example.org"], "It is your turn against O'Neil.")
    assert "https://club.example/matches/x/" in sent.body and "O'Neil" in sent.body


def test_no_mail_follows_a_line_that_was_seen_on_the_site(wants_mail):
    notify(wants_mail, "Your match is ready.", key="match")
    activity.mark_read(wants_mail, "match")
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
    notify(wants_mail, "Your match is ready.")
    mail_a_minute_later()
    settings.EMAIL_BACKEND = working
    Notification.objects.update(mail_tried_at=timezone.now() - RETRY_AFTER)
    mail_a_minute_later()
    assert [sent.subject for sent in mail.outbox] == ["Your match is ready."]


def test_a_line_is_worded_when_it_is_read_and_goes_with_its_subject(ann, bob):
    match = start_match(ann, bob)
    activity.record(YourTurn(subject=match, to=ann, opponent=bob))
    Player.objects.filter(pk=bob.pk).update(name="Robert")
    assert ann.notifications.get().text == "It is your turn against Robert."
    match.delete()
    assert not Fact.objects.exists()


def test_a_fact_is_forgotten_once_no_inbox_has_it(ann):
    notify(ann, "Your match is ready.", key="match")
    notify(ann, "It is your turn.", key="match")
    activity.forget_obsolete_facts()
    assert Fact.objects.get().text == "It is your turn."
