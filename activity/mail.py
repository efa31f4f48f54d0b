"""Mailing inbox lines to those who have asked for that."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import Truncator

from accounts.services import branding
from activity.models import Notification
from common.links import mail_url

logger = logging.getLogger(__name__)

# Somebody who is on the site sees it there first, and then gets no mail.
MAIL_AFTER = timedelta(seconds=30)
MAIL_UNTIL = timedelta(days=1)


def mail_notifications() -> None:
    """Mail the lines that are still unread. One that cannot be sent is tried again for a day."""
    now = timezone.now()
    due = Notification.objects.filter(mail_due=True, fact__at__lte=now - MAIL_AFTER)
    for line in due.for_wording().select_related("player__user"):
        user = line.player.user
        claimed = due.filter(pk=line.pk).update(mail_due=False)
        if not claimed or user is None or not user.email or line.fact.at < now - MAIL_UNTIL:
            continue
        context = {"line": line, "site": mail_url("")}
        subject = Truncator(" ".join(line.text.split())).chars(120)
        try:
            send_mail(
                subject,
                render_to_string("activity/mail.txt", context),
                branding().sender,
                [user.email],
            )
        except SMTPRecipientsRefused:
            logger.warning("The mail server refused the address of %s", user)
        except OSError as error:
            logger.warning("Could not mail a notification: %s", error)
            Notification.objects.filter(pk=line.pk, read=False).update(mail_due=True)
            # Waiting out a dead server for every line would take a thread from the clocks.
            return
