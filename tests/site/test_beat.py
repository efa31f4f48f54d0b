"""What beat has the workers do, over and over, on a site where nothing is happening."""

from io import BytesIO

import pytest

from accounts.services import require_player
from analysis.models import Report
from bgsite.celery import app
from bgsite.tasks import PULSE_SECONDS
from clubs.services import create_club
from common.tasks import QUEUES, SCHEDULE
from games import services as games
from games.engine import Kind, Rules
from games.imports.services import accept_upload
from games.models import Match
from tests.support.playing import start_match, win
from tests.support.statements import sqlite_steps
from tournaments import services as tournaments


def tasks_within(seconds):
    app.loader.import_default_modules()
    return [name for name, entry in SCHEDULE.items() if entry["schedule"] <= seconds]


def steps_of(task):
    with sqlite_steps() as steps:
        app.tasks[task].run()
    return len(steps)


def add_history(first, second):
    """One of each thing that beat looks after, all of it over and done with."""
    win(first, second)
    games.act(start_match(first, require_player("WorldClassBot")).id, first, Kind.RESIGN)
    games.cancel_match(games.create_match([first, second], Rules(1), rated=True))
    accept_upload(first, [("notes.mat", BytesIO(b"not a match"))])
    club = create_club(first, f"Club of {first.name}")
    event = tournaments.create_tournament(first, club, name="Cup")
    for player in (first, second):
        tournaments.enter(player, event)
    tournaments.start(first, event)
    final = Match.objects.get(leg__pairing__tournament=event)
    for player, action in (first, Kind.READY), (second, Kind.READY), (second, Kind.RESIGN):
        games.act(final.id, player, action)
    app.tasks["analysis.tasks.queue_finished_matches"].run()
    Report.objects.update(status=Report.Status.DONE)
    for task in tasks_within(60):
        app.tasks[task].run()
    event.refresh_from_db()
    assert event.status == event.Status.FINISHED


@pytest.mark.embedded_only
def test_beats_searches_for_work_do_not_grow_with_history(person):
    def after_more_history(numbers):
        for number in numbers:
            add_history(person(f"north{number}"), person(f"south{number}"))
        return {task: steps_of(task) for task in tasks_within(60)}

    before, after = after_more_history(range(2)), after_more_history(range(2, 6))
    assert after == before


def test_beat_sends_every_queue_a_task_often_enough_for_the_status_page():
    queues = {app.amqp.router.route({}, name)["queue"].name for name in tasks_within(PULSE_SECONDS)}
    assert queues == QUEUES.keys()
