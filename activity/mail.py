"""Mailing inbox lines to those who have asked for that."""

import logging
from datetime import datetime, timedelta
from email.utils import parseaddr
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import Truncator

from accounts.languages import in_language_of
from accounts.services import branding, preferences_of
from activity.choices import unsubscribe_path
from activity.models import Notification, NotificationQuerySet
from common.links import mail_url
from common.prepared import prepared

logger = logging.getLogger(__name__)

# Somebody who is on the site sees it there first, and then gets no mail.
MAIL_AFTER = timedelta(seconds=30)
MAIL_UNTIL = timedelta(days=1)
# Long enough for the usual greylisting.
RETRY_AFTER = timedelta(minutes=5)
# A new line is tried sooner, in case the server or the site was only restarting.
FRESH_FOR = timedelta(minutes=5)
RETRY_FRESH_AFTER = timedelta(seconds=45)
SERVER_CLOSING = 421


def _due(now: datetime, made_by: datetime) -> NotificationQuerySet:
    return Notification.objects.filter(
        Q(mail_tried_at=None)
        | Q(mail_tried_at__lte=now - RETRY_AFTER)
        | Q(mail_tried_at__lte=now - RETRY_FRESH_AFTER, fact__at__gte=now - FRESH_FOR),
        mail_due=True,
        fact__at__lte=made_by,
    )


@prepared
def _lines_due(now: datetime, made_by: datetime) -> QuerySet[Notification]:
    return _due(now, made_by).for_wording().select_related("player__user")


def mail_notifications() -> None:
    """Mail the lines that are still unread. One that fails for now is tried again for a day."""
    now = timezone.now()
    for line in _lines_due(now, now - MAIL_AFTER):
        # It stays due until the server has answered, so a crash in between loses no mail.
        if not _due(now, now - MAIL_AFTER).filter(pk=line.pk).update(mail_tried_at=timezone.now()):
            continue
        try:
            settled = line.fact.at < now - MAIL_UNTIL or _send(line)
        except OSError as error:
            # The server cannot be reached, or refuses the site itself. The rest would fare alike.
            logger.warning("Could not use the mail server: %s", error)
            return
        if settled:
            Notification.objects.filter(pk=line.pk).update(mail_due=False)


def _send(line: Notification) -> bool:
    """Say whether that is the end of it. By RFC 5321, a 4xx is for now and a 5xx for good."""
    user = line.player.user
    if not (user and user.email and preferences_of(line.player)["email_notifications"]):
        return True
    try:
        with in_language_of(line.player):
            _letter(line, user.email).send()
    except (SMTPRecipientsRefused, SMTPDataError) as refusal:
        if isinstance(refusal, SMTPDataError):
            code = refusal.smtp_code
        else:
            [(code, __)] = refusal.recipients.values()
        if code == SERVER_CLOSING:
            raise
        logger.warning("The mail server answered %s to a mail for %s", code, user)
        return code >= 500
    except UnicodeError:
        logger.warning("The address of %s cannot be written in a mail", user)
    return True


def _letter(line: Notification, address: str) -> EmailMessage:
    notice, sender = line.fact.notice, branding().sender
    unsubscribe = mail_url(unsubscribe_path(line.player, notice.category))
    context = {"line": line, "details": notice.details(), "unsubscribe": unsubscribe}
    body = render_to_string("activity/mail.txt", context | {"site": mail_url("")})
    domain = parseaddr(sender)[1].rpartition("@")[2].encode("idna").decode()
    headers = {
        # The same in every attempt, so that a mail program can drop a repeat.
        "Message-ID": f"<{line.fact.at:%Y%m%d%H%M%S%f}.{line.pk}@{domain}>",
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    subject = Truncator(" ".join(line.text.split())).chars(120)
    return EmailMessage(subject, body, sender, [address], headers=headers)
