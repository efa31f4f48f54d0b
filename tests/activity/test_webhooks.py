"""What a club posts to its webhooks and chat groups, and what happens when they fail."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from standardwebhooks import Webhook, WebhookVerificationError

from accounts import registry
from activity import services as activity
from activity.models import Delivery, Fact, Receiver
from clubs import services as clubs
from tests.activity.calling import deliver
from tests.support.statements import sqlite_steps
from tests.tournaments.desk import call, in_days
from tournaments.models import Tournament
from tournaments.services import posting, progress, upkeep
from tournaments.services.disbanding import delete_club


@pytest.fixture
def ask(api_of, director, club):
    """Calls a route below the club's, as its director."""
    api = api_of(director)
    return lambda path, *more, **body: call(api, f"clubs/{club.slug}/{path}", *more, **body)


@pytest.fixture
def hook(ask, far_end):
    return ask("webhooks/", url=f"{far_end.url}/hook")


def log_of(ask, hook):
    return ask(f"webhooks/{hook['id']}/deliveries/", method="get")["results"]


def texts(far_end):
    deliver()
    return [got.json["data"]["text"] for got in far_end.received]


def test_an_event_is_posted_from_start_to_finish_and_signed(hook, ask, far_end, event, club):
    desk = event("knockout", ["Ada", "Ben", "Cat"])
    desk.beat("Cat", "Ben", score=[5, 3])
    desk.rule(["Ada", "Cat"], "forfeit", player="Cat")
    deliver()
    posts = [Webhook(hook["secret"]).verify(got.body, got.headers) for got in far_end.received]
    assert [(post["type"], post["data"]["text"]) for post in posts] == [
        ("tournament.opened", "Club night is open for entries."),
        ("tournament.started", "Club night has started."),
        ("tournament.paired", "Club night, to play:\nBen – Cat"),
        ("pairing.finished", "Club night: Cat beat Ben, 5–3."),
        ("tournament.paired", "Club night, to play:\nAda – Cat"),
        ("pairing.finished", "Club night: Ada has a walkover against Cat."),
        ("tournament.finished", "Club night is won by Ada."),
    ]
    result, shown = posts[-4], desk.pairing("Ben", "Cat")
    assert set(result) == {"type", "timestamp", "data"}
    assert (result["data"]["pairing"], result["data"]["tournament"]) == (shown["id"], desk.id)
    for name in ("players", "winner", "score", "match", "round", "flight", "length", "walkover"):
        assert result["data"][name] == shown[name]
    assert result["data"]["url"] == f"https://club.example/pairings/{shown['id']}/"

    assert hook["secret"].startswith("whsec_")
    assert hook["secret"] not in str(ask("webhooks/", method="get"))
    other = ask("webhooks/", url=far_end.url)
    with pytest.raises(WebhookVerificationError):
        Webhook(other["secret"]).verify(far_end.received[0].body, far_end.received[0].headers)


@pytest.mark.parametrize("format_", ["swiss", "round_robin", "double_elimination", "groups"])
def test_every_format_posts_each_pairing_and_each_result_once(hook, far_end, event, format_):
    desk = event(format_, list("ABCDEFGH"[: 8 if format_ == "groups" else 4])).finish()
    deliver()
    posts = [got.json for got in far_end.received]
    played = sorted(p["id"] for p in desk.state["pairings"] if p["status"] == "finished")
    paired = [p["id"] for post in posts for p in post["data"].get("pairings", ())]
    finished = [post["data"]["pairing"] for post in posts if post["type"] == "pairing.finished"]
    assert sorted(paired) == sorted(finished) == played
    assert posts[-1]["type"] == "tournament.finished"


def test_a_correction_is_posted_and_one_that_is_not_confirmed_is_not(hook, far_end, event):
    desk = event("knockout", ["Ada", "Ben", "Cat"])
    desk.beat("Ben", "Cat")
    desk.beat("Ben", "Ada")
    before = len(texts(far_end))
    desk.rule(["Ben", "Cat"], "correct", 409, winner="Cat")
    desk.rule(["Ben", "Cat"], "correct", winner="Cat", confirm=True)
    assert texts(far_end)[before:] == [
        "Club night: the result of Ada – Ben no longer stands.",
        "Club night, corrected: Cat beat Ben.",
        "Club night, to play:\nAda – Cat",
    ]


@pytest.mark.embedded_only
def test_posting_a_result_does_not_read_the_events_other_pairings(hook, event):
    def steps(size):
        pairing = event("round_robin", [f"P{n}" for n in range(size)]).model.pairings.first()
        with sqlite_steps() as counted, progress.writing(pairing.tournament):
            posting.watch([pairing.pk])
        return len(counted)

    assert steps(32) - steps(4) < 32 * 31 / 2


def test_a_deadline_posts_each_forfeit(hook, far_end, event):
    desk = event("round_robin", list("ABC"), deadline=in_days(3))
    Tournament.objects.update(deadline=timezone.now())
    upkeep.run_schedule()
    assert desk.state["status"] == "finished"
    deliver()
    assert [got.json["type"] for got in far_end.received].count("pairing.finished") == 3


def test_a_club_posts_only_its_own_and_only_the_types_chosen(ask, far_end, event, api_of, ann):
    elsewhere = clubs.create_club(ann, "Elsewhere")
    call(api_of(ann), f"clubs/{elsewhere.slug}/webhooks/", url=f"{far_end.url}/elsewhere")
    ask("webhooks/", url=far_end.url, types=["tournament.finished", "club.news"])
    event("knockout", ["Ada", "Ben"]).finish()
    ask("news/", title="For members", text="Hush", tell_members=True)
    ask("news/", title="For all", text="**Hello**", to_webhooks=True)
    assert texts(far_end) == ["Club night is won by Ada.", "The Anchor Point: For all"]
    assert far_end.received[-1].json["data"]["html"] == "<p><strong>Hello</strong></p>\n"


def test_a_failure_is_logged_and_repeated_with_its_id_and_holds_up_no_other(hook, ask, far_end):
    far_end.answers = [500]
    for __ in range(2):
        ask(f"webhooks/{hook['id']}/test/", 202)
    deliver()
    later, failed = log_of(ask, hook)
    assert (later["state"], failed["state"], failed["status"]) == ("delivered", "waiting", 500)
    deliver(after=5)
    first, __, again = far_end.received
    assert first.headers["webhook-id"] == again.headers["webhook-id"] == failed["id"]
    assert first.body == again.body
    assert [log_of(ask, hook)[1][name] for name in ("state", "attempts")] == ["delivered", 2]


def test_posts_wait_in_order_for_a_receiver_that_is_down_or_asks_for_time(hook, ask, far_end):
    far_end.stop()
    for title in "ABC":
        ask("news/", title=title, text=title, to_webhooks=True)
    for __ in range(3):
        deliver(after=60)
    assert [(row["attempts"], row["fault"]) for row in log_of(ask, hook)][1:] == [
        (0, ""),
        (3, "unreachable"),
    ]
    far_end.start()
    far_end.answers = [(429, {"Retry-After": "600"})]
    deliver(after=60)
    deliver(after=590)
    assert len(far_end.received) == 1
    deliver(after=10)
    assert [got.json["data"]["title"] for got in far_end.received] == list("AABC")


@pytest.mark.parametrize("status", [410, 500])
def test_what_was_given_up_is_sent_again_when_a_director_asks(hook, ask, far_end, status):
    far_end.answers = [status]
    ask(f"webhooks/{hook['id']}/test/", 202)
    Fact.objects.update(at=F("at") - timedelta(days=3 if status == 500 else 0))
    deliver()
    deliver(after=3600)
    assert [row["state"] for row in log_of(ask, hook)] == ["failed"]
    assert ask("webhooks/", method="get")["results"][0]["stopped"] == (status == 410)
    ask(f"webhooks/{hook['id']}/retry/", 202)
    deliver()
    assert [row["state"] for row in log_of(ask, hook)] == ["delivered"]


def test_each_chat_group_gets_its_own_call_in_which_a_title_stays_text(ask, far_end, client_of):
    url, title = far_end.url, "@everyone <!channel> **hi** [a](b)"
    ask("webhooks/", kind="discord", url=f"{url}/api/webhooks/1/s3cret")
    ask("webhooks/", kind="slack", url=f"{url}/services/s3cret")
    ask("webhooks/", kind="telegram", url=url, token="12:s3cret", room="-100")
    ask("webhooks/", kind="matrix", url=f"{url}/", token="s3cret", room="!room:example.org")
    post = ask("news/", title=title, text="Text", to_webhooks=True)
    deliver()
    matrix, discord, telegram, slack = sorted(far_end.received, key=lambda got: got.path)
    link = f"\nhttps://club.example/clubs/the-anchor-point/news/{post['id']}/"
    plain = f"The Anchor Point: {title}{link}"
    assert discord.json == {
        "content": r"The Anchor Point: @everyone \<!channel\> \*\*hi\*\* \[a\](b)" + link,
        "allowed_mentions": {"parse": []},
    }
    assert slack.json == {"text": plain.replace("<", "&lt;").replace(">", "&gt;"), "mrkdwn": False}
    assert (telegram.path, telegram.json) == (
        "/bot12:s3cret/sendMessage",
        {"chat_id": "-100", "text": plain},
    )
    room = "/_matrix/client/v3/rooms/%21room%3Aexample.org/send/m.room.message/msg_"
    assert matrix.path.startswith(room) and matrix.method == "PUT"
    assert (matrix.json["body"], matrix.headers["authorization"]) == (plain, "Bearer s3cret")
    page = client_of(Receiver.objects.first().owner.directors().get())
    shown = page.get("/clubs/the-anchor-point/webhooks/").text
    assert shown.count("HTTP 200") == 4
    assert "s3cret" not in shown + str(ask("webhooks/", method="get"))


def test_a_wrong_address_token_or_room_is_refused_with_the_reason(ask, far_end, settings):
    url = far_end.url
    assert "BotFather" in ask("webhooks/", 400, kind="telegram", url=url, token="x")["detail"]
    assert "room" in ask("webhooks/", 400, kind="matrix", url=url, token="x", room="#a:b")["detail"]
    assert "https://" in ask("webhooks/", 400)["detail"]
    hook = ask("webhooks/", url=url)
    settings.OUTGOING_ALLOW = []
    assert ask("webhooks/", 400, url=url)["code"] == "address_not_allowed"
    ask(f"webhooks/{hook['id']}/test/", 202)
    deliver()
    assert log_of(ask, hook)[0]["fault"] == "not_allowed" and not far_end.received


def test_the_page_shows_a_secret_once(client_of, director, club, far_end):
    client, path = client_of(director), f"/clubs/{club.slug}/webhooks/"
    form = {"kind": "webhook", "url": far_end.url, "types": ["pairing.finished"]}
    assert club.webhooks.count() == 0
    first = client.post(path, form, follow=True).text
    secret = club.webhooks.get().secret
    assert secret in first and secret not in client.get(path).text


def test_the_log_forgets_names_and_old_posts_and_goes_with_the_club(
    hook, ask, event, ann, bob, director, far_end
):
    event("knockout", [ann, bob]).rule([ann, bob], "forfeit", player="ann")
    registry.delete_account(bob)
    activity.forget_obsolete_facts()
    assert log_of(ask, hook)[1]["text"].startswith(f"Club night: Former player {bob.pk} has a walk")
    Fact.objects.update(at=F("at") - timedelta(days=31))
    activity.forget_obsolete_facts()
    assert not Delivery.objects.exists()
    assert not Fact.objects.filter(kind__startswith="bulletin").exists()
    other = clubs.create_club(director, "Other")
    Receiver.objects.update(owner_id=other.pk)
    delete_club(director, other)
    assert not Receiver.objects.exists()
