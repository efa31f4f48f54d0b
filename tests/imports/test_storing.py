import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine import Rules
from games.exports import match_file
from games.formats import read_match, write_sgf
from games.imports import services
from games.models import Match
from games.transcripts import record_of_match
from ratings.queries import rating_of
from ratings.services import pull_results
from tests.formats.matches import SHORT, read
from tests.imports.files import DAMAGED, imported, variant
from tests.support.playing import play_out, reloaded, start_match


def claim(owner, *names):
    known = dict(owner.file_names.values_list("guest__name", "pk"))
    services.claim_names(owner, [known[name] for name in names], known.values())


def test_an_import_is_private_marked_and_never_rated(ann, bob, client_of):
    match = imported(ann)
    assert (match.source, match.private, match.rated) == ("imported", True, False)
    assert (match.result.winner, match.score, match.games.count()) == (ann, [3, 0], 2)
    assert str(match.result.played_at.date()) == "2024-03-09"
    # The file's "Bob" is not the site's.
    assert match.players[1].is_guest
    pull_results()
    assert rating_of(ann).value == 1500
    for path in ("/matches/{}/replay/", "/api/v1/matches/{}/export.sgf"):
        statuses = [
            client_of(who).get(path.format(match.id)).status_code for who in (ann, bob, None)
        ]
        assert statuses == [200, 404, 404]


def test_the_stored_match_is_the_files(ann, client_of):
    match = imported(ann)
    for suffix in ("mat", "sgf"):
        exported = client_of(ann).get(f"/api/v1/matches/{match.id}/export.{suffix}").content
        assert read_match(exported) == record_of_match(reloaded(match)) == read(SHORT)


def test_a_match_is_stored_once_for_each_owner(ann, bob):
    first = imported(ann)
    assert imported(ann, write_sgf(read(SHORT))) == first
    assert imported(bob) != first
    assert Match.objects.count() == 2


def test_a_match_played_here_is_not_stored_again(ann, bob):
    played = play_out(start_match(ann, bob, Rules(1)))
    assert imported(ann, match_file(played, "mat")[1]) == played


def test_a_name_is_claimed_once_for_old_matches_and_new(cyd):
    old = imported(cyd)
    assert cyd not in reloaded(old).players
    claim(cyd, "Bob")
    new = imported(cyd, variant(1))
    assert [reloaded(match).result.loser for match in (old, new)] == [cyd, cyd]
    claim(cyd, "Ann")
    assert [player.name for player in reloaded(old).players] == ["cyd", "Bob"]
    assert (reloaded(old).result.winner, reloaded(old).result.loser.name) == (cyd, "Bob")


@pytest.mark.parametrize("names", [("", ""), ("ann", "ANN")])
def test_two_players_with_one_name_get_a_seat_each(ann, names):
    match = imported(ann, SHORT.replace("Ann", names[0]).replace("Bob", names[1]))
    assert len(set(reloaded(match).players)) == 2


def test_an_unfinished_match_has_a_score_and_no_winner(ann):
    match = imported(ann, SHORT.partition(" Game 2")[0])
    assert (match.score, match.result.winner) == ([1, 0], None)


def test_only_the_owner_publishes_or_deletes(cyd, bob, client_of):
    page = f"/matches/{imported(cyd).id}"
    client_of(cyd).post(f"{page}/privacy/", {"public": ""})
    assert client_of(None).get(f"{page}/replay/").status_code == 200
    for change in ("privacy", "delete"):
        assert client_of(bob).post(f"{page}/{change}/").status_code == 403
    assert f"{page}/replay/" in client_of(cyd).get("/import/matches/").text
    client_of(cyd).post(f"{page}/delete/")
    assert not Match.objects.exists()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bad.mat").write_text(DAMAGED)
    (tmp_path / "good.xg").write_text(SHORT)
    return tmp_path


def test_check_match_gives_a_line_a_file(folder):
    out = StringIO()
    with pytest.raises(CommandError, match="2 files could not be read"):
        call_command("check_match", str(folder), "missing.mat", "--json", stdout=out)
    bad, good, missing = map(json.loads, out.getvalue().splitlines())
    assert bad["error"].startswith("Game 1, line 8: 7/4 is impossible")
    assert missing == {"file": "missing.mat", "error": "No such file or directory"}
    assert good == {
        "file": str(folder / "good.xg"),
        "players": ["Ann", "Bob"],
        "length": 3,
        "variant": "standard",
        "games": 2,
        "score": [3, 0],
        "date": "2024-03-09",
        "warnings": [],
    }


def test_import_matches_goes_on_past_a_bad_file(cyd, folder):
    out = StringIO()
    with pytest.raises(CommandError, match="1 file could not be imported"):
        call_command("import_matches", str(folder), "--owner=cyd", "--alias=bob", stdout=out)
    assert "1 stored, 0 already there, 1 failed." in out.getvalue()
    assert Match.objects.get().result.loser == cyd


def test_a_name_in_the_files_is_one_name_however_it_is_typed(cyd, client_of):
    for number, name in enumerate(("Örjan O'Dell", "o\u0308rjan O’Dell")):
        imported(cyd, variant(number).replace("Bob", name))
    [found] = client_of(cyd).get("/import/names/", {"q": "örjan"}).context["names"]
    assert (str(found), found.count) == ("Örjan O'Dell", 2)
