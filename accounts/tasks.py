from celery import shared_task
from django.core.management import call_command

from accounts import services
from common.tasks import every


@every(6 * 3600)
@shared_task
def forget_old_logins() -> None:
    call_command("clearsessions")


@every(6 * 3600)
@shared_task
def forget_held_names() -> None:
    services.forget_held_names()
