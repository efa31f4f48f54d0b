from celery import shared_task

from activity import mail, services
from common.tasks import every


@every(15)
@shared_task
def mail_notifications() -> None:
    mail.mail_notifications()


@every(6 * 3600)
@shared_task
def forget_obsolete_facts() -> None:
    services.forget_obsolete_facts()
