import hashlib
import hmac
import json
from io import StringIO

import pytest
from django.core import serializers
from django.core.management import CommandError, call_command

from games import services
from games.dice import rolls_of
from games.dice_statistics import statistics, summarise
from games.engine import CommittedDice, Kind, Rules
from games.services.roll_tallies import tally_rolls
from tests.support.playing import play_out, reloaded, start_match, take_turn


def record_of(api_of, match):
    return api_of(None).get(f"/api/v1/matches/{match.id}/dice/").json()


@pytest.fixture
def record(ann, bob, api_of):
    match = services.create_match([ann, bob], Rules(1), rated=True)
    promised = record_of(api_of, match)
    services.act(match.id, ann, Kind.READY, seed="Ann1")
    services.act(match.id, bob, Kind.READY)
    for __ in range(12):
        take_turn(match)
    assert record_of(api_of, match)["server_seed"] is None
    services.act(match.id, bob, Kind.RESIGN)
    record = record_of(api_of, match)
    assert (promised["commitment"], promised["rolls"]) == (record["commitment"], [])
    return record


def test_every_roll_follows_from_the_published_scheme(record):
    seed = bytes.fromhex(record["server_seed"])
    assert (len(seed), hashlib.sha256(seed).hexdigest()) == (32, record["commitment"])
    assert record["player_seeds"] == ["Ann1", "none"]
    assert len(record["rolls"]) >= 6
    for number, roll in enumerate(record["rolls"]):
        digest = hmac.new(seed, f"Ann1:none:{number}".encode(), hashlib.sha256).digest()
        assert roll == [byte % 6 + 1 for byte in digest if byte < 252][:2]


def test_bytes_that_would_favour_low_faces_are_dropped():
    digests = ((n, hmac.digest(b"s", f"none:none:{n}".encode(), "sha256")) for n in range(999))
    number, digest = next((n, d) for n, d in digests if d[0] >= 252 > max(d[1:3]))
    assert CommittedDice(b"s").roll(number) == (digest[1] % 6 + 1, digest[2] % 6 + 1)


def test_the_database_does_not_hold_the_seed_of_a_match_in_progress(ann, bob):
    match = start_match(ann, bob)
    dump = serializers.serialize("json", [match, *match.log.all()])
    services.act(match.id, bob, Kind.RESIGN)
    assert reloaded(match).server_seed not in dump


@pytest.fixture
def verify(tmp_path):
    def run(record, *options):
        path, out = tmp_path / "dice.json", StringIO()
        path.write_text(record if isinstance(record, str) else json.dumps(record))
        call_command("verify_dice", path, *options, stdout=out)
        return out.getvalue()

    return run


def test_verify_dice_passes_a_true_record(record, verify):
    assert f"All {len(record['rolls'])} rolls" in verify(
        record, "--commitment", record["commitment"]
    )


def test_verify_dice_catches_every_kind_of_tampering(record, verify):
    rolls = [list(roll) for roll in record["rolls"]]
    rolls[3][0] = rolls[3][0] % 6 + 1
    for tampered, reason in [
        ({**record, "rolls": rolls}, "Roll 3 is recorded as"),
        ({**record, "server_seed": "0" * 64}, "not the one that the commitment promised"),
        ({**record, "player_seeds": ["Ann2", "none"]}, "Roll . is recorded"),
        ({**record, "server_seed": None}, "once the match is over"),
        ({**record, "rolls": 7}, "not a list"),
        ({"rolls": []}, "not a dice record"),
        ("{", "not JSON"),
    ]:
        with pytest.raises(CommandError, match=reason):
            verify(tampered)
    with pytest.raises(CommandError, match="commitment promised"):
        verify(record, "--commitment", "f" * 64)


def test_statistics_count_each_roll_of_an_ended_match_once(ann, bob, client_of):
    match = play_out(start_match(ann, bob))
    tally_rolls()
    tally_rolls()
    rolls = rolls_of(match)
    opening = next(index for index, roll in enumerate(rolls, 1) if roll[0] != roll[1])
    assert statistics(None).rolls == len(rolls)
    assert statistics(None).doubles.seen == sum(a == b for a, b in rolls)
    assert statistics(ann).rolls + statistics(bob).rolls == len(rolls) - opening
    assert f"<dd>{statistics(ann).rolls}</dd>" in client_of(None).get("/players/ann/dice/").text


def test_statistics_tell_fair_dice_from_loaded_ones():
    fair = summarise([100] * 36)
    assert (fair.p_value, fair.mean_pips) == (pytest.approx(1), pytest.approx(49 / 6))
    assert summarise([100] * 35 + [200]).p_value < 1e-9
    # Chi-squared is 32 here; the tables give 0.0433 for 20 degrees of freedom.
    assert summarise([140] + [100] * 34 + [60]).p_value == pytest.approx(0.0433, abs=1e-4)
    assert summarise([1] * 36).p_value is None
