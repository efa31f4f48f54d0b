"""Choosing between the inbox, mail and push, and what then reaches each."""

import json
import re
from urllib.parse import urlsplit

import pytest
from django.core import mail
from django.test import Client
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid02

from accounts import presence
from accounts import services as accounts
from activity import services as activity
from activity.mail import mail_notifications
from activity.models import Delivery, Notification
from activity.notices import KINDS
from clubs import services as clubs
from games import services as games
from games.engine import Rules
from moderation import services as moderation
from tests.activity.calling import deliver
from tests.activity.test_inbox import mail_a_minute_later, notify
from tests.support.receivers import Browser


@pytest.fixture
def phone(ann, api_of, far_end):
    browser = Browser(f"{far_end.url}/push/ann")
    assert api_of(ann).post("/api/v1/me/devices/", browser.subscription).status_code == 201
    return browser


def challenge(challenger, player):
    return games.challenge(challenger, player, Rules(7), rated=False)


def test_a_push_is_encrypted_for_the_browser_and_signed_by_the_site(
    phone, far_end, ann, bob, client
):
    match = challenge(bob, ann)
    deliver()
    deliver(after=3600)
    [got] = far_end.received
    message = phone.read(got)
    assert (message["text"], message["url"]) == (
        "bob challenges you (7 points).",
        match.get_absolute_url(),
    )
    assert (got.headers["content-encoding"], got.headers["ttl"]) == ("aes128gcm", "86400")
    signed = got.headers["authorization"]
    assert Vapid02.verify(signed)
    claims, key = re.fullmatch(r"vapid t=.+\.(.+)\..+,k=(.+)", signed).groups()
    assert key == client.get("/api/v1/push-key/").json()["key"]
    claims = json.loads(urlsafe_base64_decode(claims))
    assert (claims["aud"], claims["sub"]) == (far_end.url, "https://club.example")
    assert not Delivery.objects.exists()


def test_a_push_is_repeated_with_its_id_until_the_subscription_is_over(phone, far_end, ann, bob):
    far_end.answers = [503, 410]
    challenge(bob, ann)
    deliver()
    deliver(after=5)
    first, second = map(phone.read, far_end.received)
    assert first == second and first["id"]
    assert not ann.devices.exists()


def test_what_is_read_or_taken_back_in_time_is_not_pushed(phone, far_end, ann, bob, cyd):
    games.cancel_match(challenge(bob, ann))
    activity.mark_read(ann)
    presence.arrive(ann.pk, "")
    match = challenge(cyd, ann)
    deliver()
    activity.mark_read(ann, match.topic)
    deliver(after=60)
    assert not far_end.received and not Delivery.objects.exists()


@pytest.mark.parametrize("channel", ["inbox", "mail", "push"])
def test_a_kind_can_go_by_any_one_channel_alone(
    wants_mail,
    phone,
    far_end,
    ann,
    bob,
    client_of,
    api_of,
    channel,
):
    client_of(ann).post("/settings/notifications/", {channel: ["matches"]})
    assert api_of(ann).get("/api/v1/me/channels/").json()["matches"][channel]
    challenge(bob, ann)
    notify(ann, "Of a kind that is wanted nowhere")
    inbox = api_of(ann).get("/api/v1/me/notifications/").json()["results"]
    if channel != "inbox":
        assert "site-count" not in client_of(ann).get("/inbox/").text
    deliver()
    mail_a_minute_later()
    told = {"inbox": len(inbox), "mail": len(mail.outbox), "push": len(far_end.received)}
    assert told == dict.fromkeys(told, 0) | {channel: 1}


def test_a_phone_is_quiet_about_club_business_until_it_is_asked_for(phone, far_end, ann, api_of):
    notify(ann, "First")
    chosen = api_of(ann).patch("/api/v1/me/channels/", {"clubs": {"push": True}}).json()
    assert chosen["clubs"] == {"inbox": True, "mail": True, "push": True}
    notify(ann, "Second")
    deliver()
    assert [phone.read(got)["text"] for got in far_end.received] == ["Second"]


def test_a_subscription_needs_a_public_address_and_real_keys(ann, api_of, far_end, settings):
    def answer(**changes):
        body = Browser(far_end.url).subscription | changes
        return api_of(ann).post("/api/v1/me/devices/", body).json()

    assert "not the keys" in answer(keys={"p256dh": "AAAA", "auth": "é"})["detail"]
    settings.OUTGOING_ALLOW = []
    assert answer()["code"] == "address_not_allowed"


def test_pushes_end_on_signing_out_a_new_password_or_a_suspension(
    phone, far_end, ann, bob, cyd, client_of
):
    shared = client_of(ann)
    shared.post("/api/v1/me/devices/", Browser(far_end.url).subscription, format="json")
    assert ann.devices.count() == 2
    shared.post("/signout/")
    assert ann.devices.get().url == phone.subscription["endpoint"]

    challenge(bob, ann)
    accounts.make_first_administrator(cyd.user)
    moderation.suspend(cyd.user, ann.user)
    deliver()
    assert not far_end.received
    accounts.shut_out_others(ann.user)
    assert not ann.devices.exists()


def test_a_browser_belongs_to_whoever_subscribed_with_it_last(phone, ann, bob, api_of):
    api_of(bob).post("/api/v1/me/devices/", phone.subscription)
    assert (ann.devices.count(), bob.devices.count()) == (0, 1)


@pytest.fixture
def letter(wants_mail):
    notify(wants_mail, "Welcome")
    mail_a_minute_later()
    return mail.outbox.pop()


def unsubscribe_link(letter):
    return urlsplit(letter.message()["List-Unsubscribe"].strip("<>")).path


def test_one_click_stops_all_mail_and_only_looking_stops_none(letter, ann, bob):
    link, mail_program = unsubscribe_link(letter), Client(enforce_csrf_checks=True)
    assert letter.message()["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert f"https://club.example{link}" in letter.body
    assert "Stop all notices" in mail_program.get(link).text
    assert mail_program.post(link.replace(f"/{ann.pk}-", f"/{bob.pk}-")).status_code == 404
    assert accounts.preferences_of(ann)["email_notifications"]

    challenge(bob, ann)
    assert mail_program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    mail_a_minute_later()
    assert mail.outbox == []


def test_the_link_can_stop_just_that_kind_of_mail(letter, ann, bob, client):
    notify(ann, "Already waiting")
    client.post(unsubscribe_link(letter), {"only": ""})
    notify(ann, "Later")
    challenge(bob, ann)
    mail_a_minute_later()
    assert [sent.subject for sent in mail.outbox] == ["bob challenges you (7 points)."]


def test_a_mail_that_is_sent_again_has_the_same_id(letter):
    Notification.objects.update(mail_due=True, mail_tried_at=None)
    mail_notifications()
    assert mail.outbox[0].message()["Message-ID"] == letter.message()["Message-ID"]


def test_only_what_needs_an_answer_from_an_entrant_rings_their_phone(
    phone, far_end, ann, bob, club, event
):
    clubs.join(club, ann)
    desk = event("knockout", [ann, bob], days_per_round=7)
    deliver()
    desk.rule([ann, bob], "messages", api=desk.api, text="Any news?")
    deliver()
    assert [phone.read(got)["kind"] for got in far_end.received][-2:] == [
        "pairing.paired",
        "pairing.message",
    ]
    quiet = {kind for kind, notice in KINDS.items() if notice.category == "events"}
    assert quiet == {"tournament.opened", "tournament.started", "tournament.finished"}
    assert not quiet & {phone.read(got)["kind"] for got in far_end.received}
