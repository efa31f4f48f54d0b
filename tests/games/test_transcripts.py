"""A match that was played over the board can be given its moves."""

from io import StringIO

import pytest
from django.core.management import call_command

from analysis.queries import tallies_of
from common.errors import Conflict, Invalid
from games import services
from games.engine import Ending, Rules
from games.formats import read_match
from games.formats.reader_process import ParsedMatch
from games.models import Match
from tests.analysis.engines import needs_engine
from tests.analysis.test_reports import BLUNDERING, analyse_everything
from tests.formats.matches import SHORT, read
from tests.imports.files import imported
from tests.support.playing import reloaded, start_match


def attach(match, text=SHORT):
    services.attach_transcript(match, ParsedMatch.of(read(text)))


@pytest.fixture
def over_the_board(bob, cyd):
    match = services.create_match(
        [bob, cyd], Rules(3), rated=False, source=Match.Source.OVER_THE_BOARD
    )
    services.record_result(match, bob, ending=Ending.REPORTED)
    return reloaded(match)


def test_a_transcript_gives_a_match_a_replay_and_a_download_under_its_own_names(
    over_the_board, bob, client_of
):
    page, client = over_the_board.get_absolute_url(), client_of(bob)
    replay, download = f"{page}replay/", f"/api/v1/matches/{over_the_board.id}/export.mat"
    assert replay not in client.get(page).text
    assert [client.get(path).status_code for path in (replay, download)] == [404, 404]
    attach(over_the_board)
    assert replay in client.get(page).text and client.get(replay).status_code == 200
    record = read_match(client.get(download).content)
    assert (record.players, record.games) == (("bob", "cyd"), read(SHORT).games)
    assert reloaded(over_the_board).result == over_the_board.result
    call_command("check_data", stdout=StringIO())


@needs_engine
def test_a_transcript_is_analysed_and_again_when_it_is_corrected(over_the_board):
    attach(over_the_board, BLUNDERING)
    analyse_everything()
    before = tallies_of(over_the_board)[0].blunders
    attach(over_the_board)
    assert tallies_of(over_the_board) == []
    analyse_everything()
    assert tallies_of(over_the_board)[0].blunders < before


def test_importing_the_file_of_a_transcribed_match_adds_no_copy(over_the_board, bob):
    text = SHORT.replace("Ann", "bob").replace("Bob", "cyd").replace("EventDate", "Note")
    attach(over_the_board, text)
    assert imported(bob, text) == over_the_board


@pytest.mark.parametrize(
    "text", [SHORT.replace("3 point", "5 point"), '; [Variation "NackGammon"]\n' + SHORT]
)
def test_the_moves_must_be_of_the_matchs_length_and_variant(over_the_board, text):
    with pytest.raises(Invalid, match="not of this match"):
        attach(over_the_board, text)
    assert not over_the_board.has_moves


def test_a_match_that_is_played_here_keeps_its_own_moves(ann, bob):
    with pytest.raises(Conflict):
        attach(start_match(ann, bob, Rules(3)))
