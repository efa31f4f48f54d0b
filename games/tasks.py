from celery import shared_task

from common import pulses
from common.tasks import every
from games import services
from games.services import challenges, readiness, roll_tallies, upkeep


# The heartbeat asks for this as soon as it is needed. Beat's runs prove that it can be done.
@every(5)
@shared_task(expires=10)
def sweep_deadlines() -> None:
    services.sweep()
    pulses.record("sweep")


@every(30)
@shared_task
def remind_absent_players() -> None:
    upkeep.remind_absent_players()


@every(30)
@shared_task
def check_presence() -> None:
    readiness.check_all_presence()


@every(30)
@shared_task
def call_off_unwanted_challenges() -> None:
    challenges.call_off_unwanted()


@every(30)
@shared_task
def tally_rolls() -> None:
    roll_tallies.tally_rolls()


@every(3600)
@shared_task
def forget_old_challenges() -> None:
    upkeep.forget_old_challenges()
