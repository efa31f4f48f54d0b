"""Telling players things: in their inbox, on their open page, and by mail if they wish."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import Truncator

from accounts.models import Notification, Player, Preferences
from common import live
from common.links import mail_url

from .branding import branding

logger = logging.getLogger(__name__)

# Somebody who is on the site sees it there first, and then gets no mail.
MAIL_AFTER = timedelta(seconds=30)
MAIL_UNTIL = timedelta(days=1)


def notify(player: Player, text: str, url: str = "", key: str = "") -> None:
    """Put a line in a player's inbox. It replaces any earlier one with the same `key`."""
    if player.user_id is None:
        return
    wants_mail = Preferences.objects.filter(player=player, email_notifications=True)
    values = {
        "text": text,
        "url": url,
        "read": False,
        "created_at": timezone.now(),
        "mail_due": settings.EMAIL_ENABLED and wants_mail.exists(),
    }
    if key:
        Notification.objects.update_or_create(player=player, key=key, defaults=values)
    else:
        Notification.objects.create(player=player, **values)
    live.publish(f"live.player.{player.pk}", {"type": "notification", "text": text, "url": url})
    live.nudge(f"player.{player.pk}")


def dismiss(player: Player, key: str) -> None:
    """Mark a line as read, because the player has dealt with what it was about."""
    _mark_read(player, key=key)


def read_inbox(player: Player) -> None:
    _mark_read(player)


def _mark_read(player: Player, **which: str) -> None:
    unread = player.notifications.filter(read=False, **which)
    if unread.exists() and unread.update(read=True, mail_due=False):
        live.nudge(f"player.{player.pk}")


def mail_notifications() -> None:
    """Mail the lines that are still unread. One that cannot be sent is tried again for a day."""
    now = timezone.now()
    due = Notification.objects.filter(mail_due=True, created_at__lte=now - MAIL_AFTER)
    for line in due.select_related("player__user"):
        user = line.player.user
        claimed = due.filter(pk=line.pk).update(mail_due=False)
        if not claimed or user is None or not user.email or line.created_at < now - MAIL_UNTIL:
            continue
        context = {"line": line, "site": mail_url("")}
        subject = Truncator(" ".join(line.text.split())).chars(120)
        try:
            send_mail(
                subject,
                render_to_string("accounts/mail/notification.txt", context),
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
