"""What players hear while they arrange a match. Each line goes once its pairing is decided."""

from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.categories import Category
from tournaments.models import Availability, Tournament

from .base import EntryNotice, PairingNotice, deadline_key, owed_key, thread_key, time_key
from .pairings import DecisionNotice

NAMED_OPPONENTS = 8


def written_for(reader: Player | None, moment: str, tournament: Tournament) -> str:
    """In the reader's zone if that is known, and else in the event's. It names the zone."""
    own = Availability.objects.filter(player=reader).first() if reader else None
    zone = ZoneInfo((own and own.time_zone) or tournament.time_zone)
    return date_format(datetime.fromisoformat(moment).astimezone(zone), gettext("D j M, H:i T"))


class ArrangingNotice(PairingNotice):
    """Its sentence can also have `%(opponent)s`, and `%(time)s` for `moment`."""

    ends_with_event = True
    moment: str = ""

    def key(self) -> str:
        return time_key(self.pairing)

    def describe(self) -> str:
        return self._worded(str(self.sentence), None)

    def line_for(self, reader: Player) -> str:
        told = self._worded(str(self.told_as or self.sentence), reader)
        return f"{self.subject}: {told} {self.text}".strip()

    def _worded(self, sentence: str, reader: Player | None) -> str:
        opponent = self.opponent_of(reader) or ""
        time = self.moment and written_for(reader, self.moment, self.subject)
        return sentence % (self.words() | {"opponent": opponent, "time": time})


class Paired(ArrangingNotice, kind="pairing.paired"):
    sentence = _("%(pairing)s is to be played by %(time)s.")
    told_as = _("you play %(opponent)s. Agree a time, and play by %(time)s.")
    silent_side: int | None = None
    """That of a player who has had one notice of several new opponents."""

    def readers(self) -> Iterable[Player]:
        return [player for side, player in enumerate(self.players) if side != self.silent_side]


class PairedWithMany(EntryNotice, kind="entry.paired"):
    ends_with_event = True
    opponents: list[Player]
    """The first few."""
    matches: int
    newest: int = 0
    """The highest id among those pairings."""

    def key(self) -> str:
        return owed_key(self.subject, self.player.pk)

    def url(self) -> str:
        return reverse("tournaments:fixtures")

    def describe(self) -> str:
        if len(self.opponents) < NAMED_OPPONENTS:
            return gettext("you play %(opponents)s. Agree a time with each.") % self.words()
        return ngettext(
            "you have %(count)s match to arrange.",
            "you have %(count)s matches to arrange.",
            self.matches,
        ) % {"count": self.matches}


class TimesOffered(ArrangingNotice, kind="pairing.times_offered"):
    sentence = _("%(actor)s offers times for your match, the first on %(time)s.")


class TimeAgreed(ArrangingNotice, kind="pairing.time_agreed"):
    sentence = _("%(pairing)s will be played on %(time)s.")
    told_as = _("%(actor)s has agreed to play you on %(time)s.")


class MatchInADay(ArrangingNotice, kind="pairing.reminder"):
    sentence = _("your match against %(opponent)s is on %(time)s.")


class MatchSoon(ArrangingNotice, kind="pairing.starting_soon"):
    sentence = _("your match against %(opponent)s is about to start, on %(time)s.")


class TimeMissed(ArrangingNotice, kind="pairing.time_missed"):
    sentence = _("your match against %(opponent)s did not start on %(time)s. Agree another time.")


class MessageLeft(PairingNotice, kind="pairing.message"):
    category = Category.MESSAGES
    quotes_actor = True

    def readers(self) -> Iterable[Player]:
        return [
            each for each in self.players if not each.blocks.filter(blocked=self.actor).exists()
        ]

    def key(self) -> str:
        return thread_key(self.pairing)

    def url(self) -> str:
        return f"{super().url()}#thread"

    def describe(self) -> str:
        words = {"actor": self.actor, "text": Truncator(" ".join(self.text.split())).chars(120)}
        return gettext("%(actor)s wrote about your match: “%(text)s”") % words

    def details(self) -> str:
        return "" if self.text in self.describe() else self.text

    def line_for(self, reader: Player) -> str:
        return f"{self.subject}: {self.describe()}"


class DeadlineNotice(ArrangingNotice):
    def key(self) -> str:
        return deadline_key(self.pairing)


class StillToArrange(DeadlineNotice, kind="pairing.deadline_near"):
    sentence = _("your match against %(opponent)s has no time yet, and its deadline is %(time)s.")


class Overdue(DeadlineNotice, kind="pairing.overdue"):
    sentence = _("%(pairing)s is past its deadline, and waits for a director’s ruling.")

    def readers(self) -> Iterable[Player]:
        return [*self.players, *self.subject.club.directors()]


class WonAtTheDeadline(DecisionNotice, kind="pairing.won_at_deadline"):
    sentence = _(
        "%(winner)s wins at the deadline, having tried to arrange the match. %(loser)s did not try."
    )
    logged = True
