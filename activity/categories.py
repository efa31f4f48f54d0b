"""The kinds of notice among which a person chooses, and the ways in which they can be told."""

from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Category(TextChoices):
    MATCHES = "matches", _("Challenges and my matches")
    FIXTURES = "fixtures", _("My pairings, deadlines and rulings")
    EVENTS = "events", _("Events that open, start and end")
    MESSAGES = "messages", _("Messages to me")
    CHAT = "chat", _("The chat of my events")
    NEWS = "news", _("Club news")
    CLUBS = "clubs", _("Memberships, results to confirm and reports")


class Channels(NamedTuple):
    inbox: bool = True
    mail: bool = True
    push: bool = False


# Mail and push also wait until a person turns them on. A phone rings only for what needs an answer.
USUAL: dict[str, Channels] = {
    Category.MATCHES: Channels(push=True),
    Category.FIXTURES: Channels(push=True),
    Category.EVENTS: Channels(),
    Category.MESSAGES: Channels(push=True),
    Category.CHAT: Channels(mail=False),
    Category.NEWS: Channels(),
    Category.CLUBS: Channels(),
}
