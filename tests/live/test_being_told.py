"""Mail, push, webhooks and /ws/me/ from the running site, to real receivers on loopback."""

import asyncio
import re
import signal
import sqlite3
import ssl
from contextlib import closing
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from threading import Event

import psycopg
from aiosmtpd.controller import Controller
from standardwebhooks import Webhook

from tests.support.receivers import Browser, Receiver
from tests.support.services import free_port, wait_for
from tests.support.site import PASSWORD, Socket


class Postbox:
    """Keeps each mail, and says that it has only once `answering` is set."""

    def __init__(self, answering):
        self.letters, self.answering = [], answering

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        await asyncio.to_thread(self.answering.wait, 60)
        return "250 OK"


def backdate(site, *columns):
    """As if a minute had passed, for `table.column`."""
    then = (datetime.now(UTC) - timedelta(minutes=1)).strftime("%Y-%m-%d %H:%M:%S")
    url, file = site.env.get("DATABASE_URL"), site.folder / "data" / "bgsite.sqlite3"
    with closing(psycopg.connect(url) if url else sqlite3.connect(file, timeout=30)) as database:
        for table, column in (each.split(".") for each in columns):
            value = f"'{then}+00'" if url else f"'{then}'"
            database.execute(f"UPDATE {table} SET {column} = {value} WHERE {column} > {value}")
        database.commit()


def test_nothing_is_lost_to_a_crash_in_mid_call_or_a_receiver_that_is_down(new_site, tls, request):
    answering, context = Event(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tls.certificate, tls.key)
    postbox, starttls = Postbox(answering), {"tls_context": context, "require_starttls": True}
    smtp = Controller(postbox, "127.0.0.1", free_port(), server_hostname="x", **starttls)
    smtp.start()
    request.addfinalizer(smtp.stop)
    request.addfinalizer(answering.set)
    env = {
        "EMAIL_URL": f"smtp+tls://localhost:{smtp.port}",
        "SSL_CERT_FILE": str(tls.certificate),
        "BGSITE_OUTGOING_ALLOW": "127.0.0.1",
    }
    with new_site(env=env) as site, Receiver() as slow, Receiver(tls) as quick, Receiver() as push:
        director, player = site.person(), site.person()
        contact = {"email": "player@example.org", "email_notifications": "on", "password": PASSWORD}
        player.submit("/settings/", form="contact", **contact)
        phone = Browser(push.url)
        player.post("me/devices/", **phone.subscription)
        every_way = {name: {"push": True} for name in player.get("me/channels/")}
        player.api.patch("me/channels/", json=every_way)
        club = director.post("clubs/", name="Bar Point")["slug"]
        player.post(f"clubs/{club}/members/", player=player.name)
        hooks = {
            each: director.post(f"clubs/{club}/webhooks/", url=each.url) for each in (slow, quick)
        }

        push.stop()
        slow.answers = [lambda handler: answering.wait(60)] * 9
        director.post(f"players/{player.name}/messages/", text="Are you coming?")
        news = {"title": "Cup night", "text": "At eight", "tell_members": True, "to_webhooks": True}
        director.post(f"clubs/{club}/news/", **news)
        cup = director.post("tournaments/", club=club, name="Cup", mode="over_the_board")["id"]
        for who in ({"player": player.name}, {"guest": "Gil"}):
            director.post(f"tournaments/{cup}/entries/", **who)
        director.post(f"tournaments/{cup}/start/")
        [final] = director.get(f"tournaments/{cup}/")["pairings"]
        director.post(f"pairings/{final['id']}/result/", winner=player.name)

        def has_all(receiver):
            return "tournament.finished" in [got.json["type"] for got in receiver.received]

        wait_for(lambda: has_all(quick), what="the quick receiver, while the slow one hangs")
        backdate(site, "activity_fact.at")
        wait_for(
            lambda: postbox.letters and slow.received, what="a mail and a post to be under way"
        )
        site.stop(signal.SIGKILL)

        slow.answers = []
        answering.set()
        push.start()
        waits = ("receiver.not_before", "delivery.due_at", "notification.mail_tried_at")
        backdate(site, *(f"activity_{each}" for each in waits))
        site.start()
        inbox = {line["text"] for line in player.get("me/notifications/")["results"]}
        assert {"Bar Point: Cup night", f"Cup: won by {player.name}."} < inbox
        wait_for(lambda: {phone.read(got)["text"] for got in push.received} == inbox, what="push")
        wait_for(lambda: {m["Subject"].strip() for m in postbox.letters} == inbox, what="mail")
        wait_for(lambda: has_all(slow), what="the slow receiver")

    def posts(receiver):
        """By id, so that a repeat counts once if it has the same."""
        webhook = Webhook(hooks[receiver]["secret"])
        found = {
            g.headers["webhook-id"]: webhook.verify(g.body, g.headers) for g in receiver.received
        }
        return sorted(post["type"] for post in found.values())

    assert posts(slow) == posts(quick) and len(slow.received) > len(posts(slow))
    assert {"tournament.started", "pairing.finished", "club.news"} < set(posts(slow))
    assert (
        len({mail["Message-ID"] for mail in postbox.letters}) == len(inbox) < len(postbox.letters)
    )


def test_a_program_hears_its_inbox_and_a_read_only_token_cannot_act_on_a_socket(site):
    north, south = site.person(), site.person()
    page = south.submit("/settings/tokens/", read_only="").text
    reader = {"Authorization": "Bearer " + re.search(r"ro_\w{64}", page)[0]}
    with Socket(site, "/ws/me/", reader) as socket:
        state = north.challenge(south, length=5)
        heard = socket.next()
    [line] = south.get("me/notifications/")["results"]
    assert (heard["type"], heard["kind"]) == ("activity", "match.challenged")
    assert all(heard[name] == line[name] for name in ("kind", "text", "url", "category"))

    with Socket(site, f"/ws/matches/{state['id']}/?room=1", reader) as socket:
        socket.next("state")
        for message in ({"action": "cancel"}, {"type": "chat", "text": "Hi"}, {"type": "away"}):
            socket.send(**message)
            assert socket.next("error")["code"] == "read_only"
        with north.socket(state, "?room=1") as theirs:
            assert theirs.next("presence")["players"].count(True) == 1
        socket.send(type="sync")
        assert socket.next("state")["status"] == "waiting"
