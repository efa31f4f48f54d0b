from celery import shared_task

from activity import deliveries, mail, services
from common.tasks import enqueue, every


@every(10)
@shared_task
def find_due_deliveries() -> None:
    for receiver_id in deliveries.receivers_with_work():
        enqueue(deliver_to, receiver_id)


@shared_task
def deliver_to(receiver_id: int) -> None:
    deliveries.deliver_to(receiver_id)


@every(15)
@shared_task
def mail_notifications() -> None:
    mail.mail_notifications()


@every(6 * 3600)
@shared_task
def forget_obsolete_facts() -> None:
    services.forget_obsolete_facts()
