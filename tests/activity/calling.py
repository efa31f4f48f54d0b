"""Doing the work of the queue `outgoing`, in the test's own thread."""

from datetime import timedelta

from django.db.models import F

from activity import deliveries
from activity.models import Delivery, Receiver


def deliver(after=0):
    """As it would be so many seconds from now."""
    Delivery.objects.update(due_at=F("due_at") - timedelta(seconds=after))
    Receiver.objects.update(not_before=F("not_before") - timedelta(seconds=after))
    for pk in deliveries.receivers_with_work():
        deliveries.deliver_to(pk)
