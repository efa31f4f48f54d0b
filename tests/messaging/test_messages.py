"""Messages between members, and an event's chat."""

import pytest

from accounts import registry
from accounts import services as accounts
from clubs import services as clubs
from messaging.models import Message
from moderation import services as moderation
from moderation.models import Complaint
from tests.tournaments.desk import call
from tests.tournaments.outputs import inbox


@pytest.fixture
def write(api_of, club, ann, bob):
    for member in (ann, bob):
        clubs.join(club, member)

    def write(author, to, text="Tuesday?", expect=None):
        return call(api_of(author), f"players/{to}/messages/", expect, text=text)

    return write


def test_members_write_to_each_other_and_reading_clears_the_notice(
    write, ann, bob, director, api_of, client_of
):
    write(director, ann, "Welcome")
    write(bob, ann, "Monday?")
    write(bob, ann, " Or <b>Tuesday</b>\u202e?\r\n\r\nhttps://example.org/x ")
    assert inbox(ann)[0] == "bob wrote to you: “Or <b>Tuesday</b>? https://example.org/x”"
    assert len(inbox(ann)) == 2

    def listed():
        rows = call(api_of(ann), "me/conversations/", method="get")["results"]
        return [(row["player"], row["unread"]) for row in rows]

    page = client_of(ann)
    page.get("/messages/bob/", headers={"X-Live-Update": "hidden"})
    assert listed() == [("bob", True), ("dora", True)]
    shown = page.get("/messages/bob/").text
    assert "&lt;b&gt;Tuesday" in shown and 'href="https://example.org/x"' in shown
    assert listed() == [("bob", False), ("dora", True)]
    page.post("/messages/dora/", {"text": "Thanks"})
    assert listed() == [("dora", False), ("bob", False)]
    assert call(api_of(director), "players/bob/messages/", method="get")["results"] == []


def test_strangers_the_blocked_and_the_muted_cannot_write(write, ann, bob, cyd, director):
    assert "one of your clubs" in write(cyd, ann, expect=403)["detail"]
    moderation.block(ann, bob)
    write(bob, ann, expect=403)
    write(ann, bob, expect=403)
    accounts.make_first_administrator(cyd.user)
    moderation.mute(cyd.user, ann.user, 1)
    assert write(ann, director, expect=403)["code"] == "muted"
    write(director, ann, "\u200b", expect=400)
    write(director, ann, "x" * 2001, expect=400)
    assert not Message.objects.exists()


def test_a_flood_is_refused_and_the_page_keeps_what_was_typed(
    write, ann, bob, rate_limits, client_of, monkeypatch
):
    monkeypatch.setattr("common.limits.time.time", lambda: 2e9)
    for __ in range(10):
        write(ann, bob)
    write(ann, bob, expect=429)
    shown = client_of(ann).post("/messages/bob/", {"text": "Not lost"}).text
    assert "too often" in shown and "Not lost</textarea>" in shown


def test_a_report_quotes_a_message_only_for_somebody_who_could_read_it(
    write, ann, bob, director, client_of
):
    link = f"/players/bob/report/?message={write(bob, ann, 'Rude')['id']}"
    assert link in client_of(ann).get("/messages/bob/").text
    for reporter in (ann, director):
        client_of(reporter).post(link, {"text": "Look"})
    assert [each.quote for each in Complaint.objects.order_by("id")] == ["Rude", ""]


def test_a_chat_rings_once_hides_the_blocked_and_a_director_can_remove_a_line(
    event, ann, bob, cyd, api_of, client_of
):
    desk = event("round_robin", [ann, bob, cyd])
    path = f"tournaments/{desk.id}/chat/"
    moderation.block(cyd, ann)
    first, __ = (call(api_of(ann), path, text=text) for text in ("Rude", "Sorry"))

    def told(player):
        return [line for line in inbox(player) if "chat" in line]

    def read(player):
        return [line["text"] for line in call(api_of(player), path, method="get")["results"]]

    assert (told(bob), told(cyd)) == (["Club night: ann wrote in the chat: “Rude”"], [])
    assert (read(bob), read(cyd)) == (["Sorry", "Rude"], [])
    assert f"/{path}" in client_of(bob).get(f"/tournaments/{desk.id}/").text
    call(api_of(bob), f"{path}{first['id']}/", 403, method="delete")
    call(desk.api, f"{path}{first['id']}/", method="delete")
    assert (read(bob), told(bob)) == (["Sorry"], [])
    desk.entry(ann, "disqualify", confirm=True)
    call(api_of(ann), path, 403, text="Again")


def test_messages_are_in_ones_data_and_go_with_the_account(write, event, ann, bob, api_of):
    path = f"tournaments/{event('knockout', [ann, bob]).id}/chat/"
    write(ann, bob, "My number is 555")
    write(bob, ann, "Thanks")
    call(api_of(bob), path, text="Good luck, Ann!")
    data = registry.export_data(ann)
    assert [data[part][0]["text"] for part in ("messages_sent", "messages_received")] == [
        "My number is 555",
        "Thanks",
    ]
    registry.delete_account(ann)
    assert [each.text for each in Message.objects.all()] == [f"Good luck, Former player {ann.pk}!"]
    assert "555" not in str(inbox(bob))
