from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from analysis.evaluator import engine_installed
from games.models import Match
from ratings.queries import leaderboard
from tournaments.models import Entry, Pairing, Tournament


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.embedded_only
@pytest.mark.skipif(not engine_installed(), reason="neither Open Sage nor GNU Backgammon is here")
def test_the_demo_is_really_played_and_check_data_watches_its_bracket(db):
    run("demo", "--friendlies", "1", "--length", "1")
    assert Tournament.objects.get().is_finished
    assert [match.log.count() > 30 for match in Match.objects.all()] == [True] * 6
    assert len(leaderboard()) == 6
    assert "already" in run("demo")
    assert "all agree" in run("check_data")

    Entry.objects.filter(place=1).update(place=2)
    Pairing.objects.filter(round=3).update(winner=None)
    with pytest.raises(CommandError, match="Disagreements found: 2"):
        run("check_data")
