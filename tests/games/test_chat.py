import pytest

from accounts import services as accounts
from common.errors import Forbidden, Invalid, NotFound, TooMany
from games import services
from games.engine import Kind
from games.services.chat import lines_for
from moderation import services as moderation
from moderation.models import Complaint
from tests.support.playing import start_match


@pytest.fixture
def match(ann, bob):
    return start_match(ann, bob)


def read(match, reader):
    return [line["text"] for line in lines_for(match.id, reader)]


def test_each_room_keeps_to_itself_until_the_end(match, ann, bob, cyd):
    services.say(match.id, ann, "Good luck")
    services.say(match.id, cyd, "Hit it!")
    assert (read(match, bob), read(match, cyd)) == (["Good luck"], ["Hit it!"])
    services.act(match.id, ann, Kind.RESIGN)
    assert (read(match, bob), read(match, cyd)) == (["Good luck", "Hit it!"], ["Hit it!"])


def test_a_player_cannot_read_the_spectators_by_signing_out(match, ann, cyd):
    services.say(match.id, cyd, "Hit it!")
    assert read(match, None) == []
    services.act(match.id, ann, Kind.RESIGN)
    assert read(match, None) == ["Hit it!"]


def test_a_line_sent_again_with_its_key_is_said_once(match, ann, bob):
    for key in ("one", "one", "two"):
        services.say(match.id, ann, "Well played", key)
    assert read(match, bob) == ["Well played"] * 2


def test_a_blocked_players_lines_are_hidden_from_the_blocker(match, ann, bob):
    moderation.block(bob, ann)
    services.say(match.id, ann, "Lucky")
    assert (read(match, bob), read(match, ann)) == ([], ["Lucky"])


def test_a_muted_player_cannot_chat_until_unmuted(match, ann, cyd):
    accounts.make_first_administrator(cyd.user)
    moderation.mute(cyd.user, ann.user, days=1)
    with pytest.raises(Forbidden, match="muted"):
        services.say(match.id, ann, "Hello")
    moderation.mute(cyd.user, ann.user, days=0)
    assert services.say(match.id, ann, " Hello\n\0again ").text == "Hello again"


def test_a_stranger_cannot_chat_in_a_private_match(ann, bob, cyd):
    with pytest.raises(NotFound):
        services.say(start_match(ann, bob, private=True).id, cyd, "Hello")


@pytest.mark.parametrize("text", ["", " \n", "x" * 301])
def test_a_line_has_a_length(match, ann, text):
    with pytest.raises(Invalid, match="1 to 300"):
        services.say(match.id, ann, text)


def test_flooding_is_stopped(match, ann, rate_limits):
    with pytest.raises(TooMany):
        for __ in range(21):
            services.say(match.id, ann, "Again")


def test_a_report_quotes_only_a_line_that_the_reporter_could_read(match, ann, bob, cyd, client_of):
    line = services.say(match.id, ann, "Something rude")
    for reporter in (bob, cyd):
        client_of(reporter).post(f"/players/ann/report/?line={line.pk}", {"text": "Rude"})
    assert [report.quote for report in Complaint.objects.order_by("id")] == ["Something rude", ""]
