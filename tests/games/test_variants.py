"""Nackgammon, wherever a match can be made or read."""

import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from analysis.services import find_problem
from bots import services as bots
from games.engine import VARIANTS, Kind, Rules
from games.formats import read_match, write_mat
from games.models import Match, OpenChallenge
from games.services import act
from games.transcripts import record_of_match
from ratings.queries import rating_of
from ratings.services import pull_results
from tests.analysis.engines import needs_engine
from tests.analysis.test_reports import analyse_everything
from tests.formats.matches import SHORT, random_match
from tests.imports.files import imported
from tests.support.playing import play_out, reloaded, start_match, take_turn

NACKGAMMON = Rules(1, variant="nackgammon")
OPENING = VARIANTS["nackgammon"].opening
TERMS = {"length": 1, "variant": "nackgammon"}
FORM = TERMS | {"clock": "none", "cube": "on"}


def test_every_game_of_a_nackgammon_match_starts_with_four_checkers_at_the_back():
    __, record = random_match(1, Rules(7, variant="nackgammon"))
    checkers = {point: count for point, count in enumerate(OPENING.mine) if count}
    assert checkers == {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
    assert len(record.games) > 1
    assert {game.steps[0].position for game in record.games} == {OPENING}


def test_a_challenge_names_its_variant_and_is_standard_otherwise(ann, bob, api_of, client_of):
    def challenge(**terms):
        return api_of(ann).post("/api/v1/matches/", {"opponent": "bob", "length": 1, **terms})

    state = challenge(variant="nackgammon").json()
    assert (state["variant"], state["position_id"], state["pips"]) == (
        "nackgammon",
        OPENING.id,
        [194, 194],
    )
    assert "Nackgammon, 1 point" in client_of(bob).get("/inbox/").text
    assert "Nackgammon" in client_of(bob).get(f"/matches/{state['id']}/").text
    assert challenge().json()["variant"] == "standard"
    assert challenge(variant="hypergammon").status_code == 400


def test_an_open_challenge_keeps_its_variant(ann, bob, api_of):
    offer = api_of(ann).post("/api/v1/challenges/", TERMS).json()
    state = api_of(bob).post(f"/api/v1/challenges/{offer['id']}/accept/").json()
    assert offer["variant"] == state["variant"] == "nackgammon"


def test_the_challenge_form_offers_the_variant(ann, client_of):
    page = client_of(ann).post(reverse("games:challenge"), FORM | {"who": "link"}, follow=True)
    assert OpenChallenge.objects.get().rules.variant == "nackgammon"
    assert "Nackgammon" in page.text


def test_a_nackgammon_match_is_rated_exported_and_played_again(ann, bob, api_of):
    match = play_out(start_match(ann, bob, NACKGAMMON))
    pull_results()
    assert {round(rating_of(player).value) for player in (ann, bob)} == {1490, 1510}
    record = read_match(api_of(ann).get(f"/api/v1/matches/{match.id}/export.mat").content)
    assert (record.variant, list(record.score), record.warnings) == ("nackgammon", match.score, ())
    again = api_of(ann).post(f"/api/v1/matches/{match.id}/rematch/").json()
    assert again["variant"] == "nackgammon"
    call_command("check_data", stdout=StringIO())


@needs_engine
def test_a_bot_and_the_tutor_play_nackgammon(ann, client_of):
    client = client_of(ann)
    client.post(reverse("bots:list"), FORM | {"bot": "BeginnerBot", "tutored": "on"})
    match = Match.objects.get()
    act(match.id, ann, Kind.READY)
    while (match := reloaded(match)).to_act != ann or not match.state.game.dice:
        if match.to_act == ann:
            take_turn(match)
        else:
            bots.take_turn(match.id, match.state.decision)
    hint = client.get(f"/matches/{match.id}/tutor/{match.state.decision}/").json()
    act(match.id, ann, Kind.PLAY, match.state.decision, play=hint["best"])
    assert record_of_match(reloaded(match)).games[0].steps[0].position == OPENING


@needs_engine
def test_an_imported_nackgammon_match_has_a_replay_a_report_and_practice(ann, client_of):
    text = '; [Variation "Nackgammon"]\n' + SHORT.replace("31: 8/5 6/5", "31: 6/3 6/5")
    match = imported(ann, text)
    analyse_everything()
    page = client_of(ann).get(f"/matches/{match.id}/replay/")
    first = page.context["data"]["games"][0]["steps"][0]
    assert (match.variant, first["position"]["board"][0]) == ("nackgammon", OPENING.mine)
    assert first["play"]["grade"] == "blunder" and "Nackgammon" in page.text
    assert find_problem(ann, page.context["data"]["problems"]["1-1"]).diagram.position == OPENING


@pytest.mark.parametrize("variant", VARIANTS)
def test_check_match_names_the_variant(tmp_path, variant):
    (tmp_path / "m.mat").write_text(write_mat(random_match(0, Rules(1, variant=variant))[1]))
    call_command("check_match", tmp_path / "m.mat", "--json", stdout=(out := StringIO()))
    assert json.loads(out.getvalue())["variant"] == variant
