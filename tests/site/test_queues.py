"""Which work may share a queue with the clocks."""

from collections import defaultdict

from bgsite.celery import app
from common.tasks import QUEUES, SLOW_QUEUE


def test_only_prompt_work_is_on_the_queues_of_clocks_and_tournaments():
    app.loader.import_default_modules()
    tasks = defaultdict(set)
    for name in app.tasks:
        tasks[app.amqp.router.route({}, name)["queue"].name].add(name)
    assert tasks.keys() == QUEUES.keys()
    assert tasks["play"] == {
        "games.tasks.sweep_deadlines",
        "games.tasks.check_presence",
        "bots.tasks.requeue_overdue_turns",
    }
    assert tasks["tournaments"] == {
        "tournaments.tasks.pull_results",
        "tournaments.tasks.run_schedule",
    }
    assert {"activity.tasks.mail_notifications", "ratings.tasks.pull_results"} <= tasks[SLOW_QUEUE]
