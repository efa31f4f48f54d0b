"""What happens to an event and its entries."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from activity.categories import Category
from moderation.services import either_blocks
from tournaments import names
from tournaments.models import Entry, Tournament
from tournaments.settings import setting_labels

from .base import (
    EntryNotice,
    EventNotice,
    ForDirectors,
    ForEntrants,
    entry_key,
    opened_key,
    owed_key,
)


class Opened(EventNotice, kind="tournament.opened"):
    category = Category.EVENTS
    sentence = _("it is open for entries.")
    ends_with_event = True

    def readers(self) -> Iterable[Player]:
        if self.subject.access == Tournament.Access.INVITED:
            return []
        members = Player.objects.filter(memberships__club=self.subject.club, user__isnull=False)
        return members.exclude(blocks__blocked=self.actor) if self.actor else members

    def key(self) -> str:
        return opened_key(self.subject)


class Entered(EntryNotice, kind="entry.entered"):
    sentence = _("%(actor)s has entered you.")

    def readers(self) -> Iterable[Player]:
        blocked = self.actor and either_blocks(self.actor, self.player)
        return [] if blocked else [self.player]


class InvitedToEnter(Entered, kind="entry.invited"):
    sentence = _("%(actor)s invites you to enter.")


class TakenOffTheList(Entered, kind="entry.removed"):
    sentence = _("%(actor)s has taken you off the list.")


class PlaceCameFree(EntryNotice, kind="entry.moved_up"):
    sentence = _("a place came free, and you are in.")


class CheckInOpened(EntryNotice, kind="entry.check_in_opened"):
    sentence = _("check-in is open. Check in, or you are left out.")


LEFT_OUT: dict[str, StrOrPromise] = {
    Entry.Status.ABSENT: _("it has started without you, as you had not checked in."),
    Entry.Status.INELIGIBLE: _("it has started without you: your rating is outside its limits."),
    Entry.Status.SHORT: _("it has started without your team, which had too few players."),
    Entry.Status.WAITING: _("it has started, and you did not get a place from the waiting list."),
}


class LeftOut(EntryNotice, kind="entry.left_out"):
    status: str

    def describe(self) -> str:
        return str(LEFT_OUT[self.status])


class DrawMade(ForEntrants, kind="tournament.started"):
    category = Category.EVENTS
    sentence = _("The draw was made for %(count)s players, with seed %(seed)s.")
    told_as = _("it has started.")
    ends_with_event = True
    logged = True
    count: int
    seed: str

    def readers(self) -> Iterable[Player]:
        playing = self.subject.members.with_status(Entry.Status.ENTERED)
        return self.entrants().filter(pk__in=playing.values("player"))


class SettingsChanged(EventNotice, kind="tournament.changed"):
    logged = True
    settings: list[str]

    def describe(self) -> str:
        return str(_("Changed: %(what)s.")) % {"what": setting_labels(self.settings)}


class DatesChanged(ForEntrants, kind="tournament.dates_changed"):
    sentence = _("its deadlines have changed.")
    ends_with_event = True

    def key(self) -> str:
        return f"{self.subject.topic}.dates"


class Cancelled(ForEntrants, kind="tournament.cancelled"):
    sentence = _("The tournament was cancelled.")
    told_as = _("cancelled.")
    logged = True


class Finished(ForEntrants, kind="tournament.finished"):
    category = Category.EVENTS
    champions: list[Player]

    def describe(self) -> str:
        text = _("won by %(champions)s.") if self.champions else _("over, with no winner.")
        return str(text) % self.words()


class PlayOffNeeded(ForDirectors, kind="tournament.play_off_needed"):
    group: int

    def key(self) -> str:
        return f"{super().key()}.{self.group}"

    def describe(self) -> str:
        return str(_("%(group)s needs a play-off.")) % {"group": names.group_name(self.group)}


class DeadlineNear(EntryNotice, kind="tournament.deadline_near"):
    ends_with_event = True
    matches: int
    seconds: int

    def key(self) -> str:
        return owed_key(self.subject, self.player.pk)

    def describe(self) -> str:
        now = timezone.now()
        left = timeuntil(now + timedelta(seconds=self.seconds), now, depth=1)
        return ngettext(
            "you have %(count)s match to play, and %(time)s left.",
            "you have %(count)s matches to play, and %(time)s left.",
            self.matches,
        ) % {"count": self.matches, "time": left}


class DeadlinePassed(EventNotice, kind="tournament.deadline_passed"):
    told_as = _("the deadline has passed. A match that nobody tried to arrange is forfeit by both.")
    logged = True
    matches: int
    players: list[Player]

    def readers(self) -> Iterable[Player]:
        return self.players

    def key(self) -> str:
        return entry_key(self.subject)

    def describe(self) -> str:
        return ngettext(
            "Both players forfeited %(count)s match that was not played by the deadline.",
            "Both players forfeited each of the %(count)s matches not played by the deadline.",
            self.matches,
        ) % {"count": self.matches}


class Withdrew(EntryNotice, kind="entry.withdrew"):
    sentence = _("%(player)s withdrew.")
    told_as = _("you were withdrawn.")
    logged = True


class DidNotTurnUp(EntryNotice, kind="entry.no_show"):
    sentence = _("%(player)s did not turn up, and is not paired again.")
    told_as = _("you did not turn up, and were withdrawn. You can come back in.")
    logged = True


class NoShowWithdrawn(ForDirectors, kind="tournament.no_show"):
    sentence = DidNotTurnUp.sentence
    player: Player


class BackIn(EntryNotice, kind="entry.reinstated"):
    sentence = _("%(player)s is back in.")
    told_as = _("you are back in.")
    logged = True
