"""A pairing's private thread."""

import pytest

from accounts import registry
from accounts.models import User
from moderation import services as moderation
from moderation.models import Complaint
from tests.tournaments.arranging.weeks import at, written
from tests.tournaments.desk import call
from tests.tournaments.outputs import inbox
from tournaments.models import ThreadMessage


@pytest.fixture
def read(cup, api_of, ann):
    path = f"pairings/{cup.pairing_id([ann])}/messages/"

    def lines(reader):
        found = call(api_of(reader), path, method="get")["results"]
        return [(line["author"], line["text"]) for line in found]

    return lines


def test_the_players_and_the_director_read_it_as_text(
    cup, do, read, client_of, director, ann, bob, cyd
):
    text = "<b>Friday</b>\nor Sunday?"
    do(ann, cup, "messages", text=text)
    assert "<b>Friday</b> or Sunday?" in inbox(bob)[0]
    assert read(bob) == read(director) == [("ann", text)]
    path = f"/pairings/{cup.pairing_id([ann])}/"
    shown = client_of(bob).get(path).text
    assert "&lt;b&gt;Friday" in shown and "directors can read it" in shown
    assert not bob.notifications.filter(fact__kind="pairing.message", read=False).exists()
    assert "Sunday" not in client_of(cyd).get(path).text


def test_a_block_ends_the_messages_but_not_the_arranging(
    cup, do, read, arrange, director, ann, bob
):
    do(ann, cup, "messages", text="Rude")
    moderation.block(bob, ann)
    assert do(ann, cup, "messages", 403, text="Ruder")["code"] == "blocked"
    assert (read(bob), read(director)) == ([], [("ann", "Rude")])
    assert arrange(cup, ann, bob, 1)["scheduled_at"]


def test_a_muted_player_can_only_offer_times_and_keeps_their_draft(cup, do, client_of, ann):
    User.objects.filter(player=ann).update(muted_until=at(1))
    assert do(ann, cup, "messages", 403, text="Hello")["code"] == "muted"
    path = f"/pairings/{cup.pairing_id([ann])}/messages/"
    shown = client_of(ann).post(path, {"text": "My long letter"}, follow=True).text
    assert "muted you" in shown and "My long letter" in shown
    do(ann, cup, "propose", times=[written(at(2))])


def test_messages_are_limited(cup, do, rate_limits, monkeypatch, ann):
    monkeypatch.setattr("common.limits.time.time", lambda: 0)
    for text in (" \u200b", "x" * 1001):
        do(ann, cup, "messages", 400, text=text)
    for number in range(21):
        do(ann, cup, "messages", 201 if number < 20 else 429, text="Hello")


def test_only_a_reader_of_a_message_can_quote_it_in_a_report(cup, do, client_of, ann, bob, cyd):
    pk = do(ann, cup, "messages", text="Rude")["id"]
    for reporter in (bob, cyd):
        client_of(reporter).post(f"/players/ann/report/?thread={pk}", {"text": "Look"})
    assert list(Complaint.objects.order_by("id").values_list("quote", flat=True)) == ["Rude", ""]


def test_a_substitute_starts_with_nothing_said_or_agreed(cup, do, read, arrange, ann, bob, cyd):
    do(ann, cup, "messages", text="Between us")
    arrange(cup, ann, bob, 1)
    cup.entry(bob, "substitute", player="cyd")
    assert (read(cyd), cup.pairing(cyd)["scheduled_at"]) == ([], None)
    assert any("you play ann" in line for line in inbox(cyd))


def test_messages_are_exported_and_erased_with_their_author(cup, do, ann, bob):
    do(ann, cup, "messages", text="My number is 555")
    do(bob, cup, "messages", text="Thanks, Ann")
    assert [each["text"] for each in registry.export_data(ann)["pairing_messages"]] == [
        "My number is 555"
    ]
    registry.delete_account(ann)
    assert [each.text for each in ThreadMessage.objects.all()] == [f"Thanks, {ann.name}"]
    assert "555" not in " ".join(inbox(bob))
