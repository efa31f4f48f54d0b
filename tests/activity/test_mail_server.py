"""Mail, sent to a real SMTP server."""

import ssl
from contextlib import ExitStack
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from django.core.mail import send_mail
from django.db.models import F
from django.utils import timezone

from accounts import services as accounts
from activity.mail import RETRY_AFTER, mail_notifications
from activity.models import Fact, Notification
from bgsite import environment
from tests.activity.test_inbox import notify
from tests.support.services import free_port


class Postmaster:
    """Takes every mail, except that it gives the `replies` for ann's at each step."""

    def __init__(self):
        self.replies, self.delivered, self.refusals = {}, [], 0

    def reply(self, step, address):
        if address.startswith("ann@") and step in self.replies:
            self.refusals += 1
            return f"{self.replies[step]} No"
        return None

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.reply("RCPT", address) or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        [address] = envelope.rcpt_tos
        if refusal := self.reply("DATA", address):
            return refusal
        self.delivered.append(address.partition("@")[0])
        return "250 OK"


@pytest.fixture
def mail_server(settings, monkeypatch):
    """Starts one, and sets the site up from an EMAIL_URL with this scheme."""

    def start(scheme="smtp", **options):
        server = Controller(Postmaster(), "127.0.0.1", free_port(), server_hostname="x", **options)
        server.start()
        running.callback(server.stop)
        monkeypatch.setenv("EMAIL_URL", f"{scheme}://localhost:{server.port}")
        for name, value in environment.email().items():
            setattr(settings, name, value)
        return server.handler

    with ExitStack() as running:
        yield start


@pytest.fixture
def waiting(ann, bob):
    """A mail for ann is due, and behind it one for bob."""
    for player in (bob, ann):
        accounts.set_email(player.user, f"{player.name}@example.org")
        accounts.set_preferences(player, email_notifications=True)
        notify(player, "It is your turn.")
    Notification.objects.update(mail_due=True)
    Fact.objects.update(at=timezone.now() - timedelta(minutes=1))


def mail_again_later():
    Notification.objects.update(mail_tried_at=F("mail_tried_at") - RETRY_AFTER)
    mail_notifications()


@pytest.mark.parametrize("step", ["RCPT", "DATA"])
@pytest.mark.parametrize(("code", "in_the_end"), [(554, ["bob"]), (450, ["bob", "ann"])])
def test_a_refusal_holds_up_no_other_mail_and_only_a_4xx_is_tried_again(
    waiting, mail_server, step, code, in_the_end
):
    postmaster = mail_server()
    postmaster.replies = {step: code}
    mail_notifications()
    mail_notifications()
    assert (postmaster.delivered, postmaster.refusals) == (["bob"], 1)
    postmaster.replies = {}
    mail_again_later()
    mail_again_later()
    assert postmaster.delivered == in_the_end


def test_a_server_that_is_closing_loses_no_mail(waiting, mail_server):
    postmaster = mail_server()
    postmaster.replies = {"RCPT": 421}
    mail_notifications()
    assert postmaster.delivered == []
    postmaster.replies = {}
    mail_again_later()
    assert postmaster.delivered == ["ann", "bob"]


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl", "smtps"])
def test_each_scheme_encrypts_in_its_own_way_and_checks_the_certificate(
    mail_server, tls, monkeypatch, scheme
):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tls.certificate, tls.key)
    starttls = {"tls_context": context, "require_starttls": True}
    postmaster = mail_server(
        scheme, **starttls if scheme == "smtp+tls" else {"ssl_context": context}
    )
    letter = ("Hello", "", "club@example.org", ["bob@example.org"])
    with pytest.raises(OSError):
        send_mail(*letter)
    monkeypatch.setenv("SSL_CERT_FILE", str(tls.certificate))
    send_mail(*letter)
    assert postmaster.delivered == ["bob"]
