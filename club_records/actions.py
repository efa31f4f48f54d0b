"""What can be done to a guest, to a claim to be one, to a result and to a batch."""

from django.urls import reverse
from django.utils.translation import gettext as _

from club_records import guests
from club_records.imports import tasks, undoing
from club_records.models import Batch
from club_records.results import friendlies, mending
from club_records.results.reading import ClubResult, find_result
from clubs.actions.fields import CONFIRM, VERSION, Day, Field, Score, Text, Values
from clubs.actions.table import Action, Subject
from clubs.models import Membership
from common.tasks import enqueue

_REASON = Text(longest=1000, help="Members can read it in the club's log.")
_ANY_REASON = Text(longest=1000, help=_REASON.help, required=False)

GUEST = Subject(
    "guest",
    "guests/<number:pk>/",
    guests.find_guest,
    page=lambda member: reverse("club_records:guest", args=[member.player_id]),
)
GUEST.offer("claim", guests.claim)
GUEST.offer("rename", guests.rename_guest, name=Text())


@GUEST.register
class MergeGuest(Action[Membership]):
    __doc__ = guests.merge_guest.__doc__
    name = "merge"
    fields = {"into": Field(help="A member's name."), "reason": _ANY_REASON, "confirm": CONFIRM}

    def run(self, body: Values) -> None:
        words = {"guest": self.subject.player.name}
        target = guests.merge_guest(self.actor, self.subject, **self.values(body))
        self.message = _("%(guest)s has been merged into this player.") % words
        self.onward = reverse("club_records:member", args=[self.subject.club.slug, target.pk])


@GUEST.register
class AnonymiseGuest(Action[Membership]):
    __doc__ = guests.anonymise.__doc__
    name = "anonymise"
    fields = {"confirm": CONFIRM}

    def run(self, body: Values) -> None:
        guests.anonymise(self.actor, self.subject, **self.values(body))
        self.message = _("The guest is now %(name)s.") % {"name": self.subject.player}
        self.onward = reverse("clubs:members", args=[self.subject.club.slug])


CLAIM = Subject(
    "claim",
    "claims/<number:pk>/",
    guests.find_claim,
    page=lambda claim: claim.club.get_absolute_url(),
)
CLAIM.offer("grant", guests.grant_claim, confirm=CONFIRM)
CLAIM.offer("refuse", guests.refuse_claim)

RESULT = Subject("result", "results/<slug:pk>/", find_result)
RESULT.offer("confirm", friendlies.confirm)
RESULT.offer(
    "correct",
    mending.correct,
    winner=Field(),
    score=Score(),
    played_on=Day(required=False, help="Only for a friendly or an imported result."),
    reason=_REASON,
    confirm=CONFIRM,
    version=VERSION,
)
RESULT.offer("void", mending.void, reason=_REASON, confirm=CONFIRM, version=VERSION)


@RESULT.register
class DeclineResult(Action[ClubResult]):
    __doc__ = friendlies.decline.__doc__
    name = "decline"
    deletes = True

    def run(self, body: Values) -> None:
        friendlies.decline(self.actor, self.subject)
        self.message = _("The report has been dropped.")
        self.onward = reverse("club_records:results", args=[self.subject.club.slug])


# The API has an `undo` of its own, which answers only once even a large batch is undone.
BATCH = Subject("batch", "batches/<number:pk>/", undoing.find_batch)


@BATCH.register
class UndoBatch(Action[Batch]):
    name = "undo"
    fields = {"reason": _ANY_REASON, "confirm": CONFIRM}

    def run(self, body: Values) -> None:
        undoing.undo(self.actor, self.subject, **self.values(body), wait=False)
        enqueue(tasks.finish_undoing)
