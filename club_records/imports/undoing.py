"""Undoing a batch, in short steps. One that is cut short is finished by a worker."""

from collections.abc import Callable, Sequence

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from activity import services as activity
from club_records import notices
from club_records.consequences import rating_lines
from club_records.models import Alias, Batch, ImportedPerson, ImportedResult, Report
from clubs import services as clubs
from clubs.models import Club
from clubs.services.founding import lock
from common.errors import Consequences, NotFound
from games.models import Match, Seat
from ratings import services as ratings
from ratings.forecast import forecast
from ratings.models import Start

from .batches import HOLD, Busy, held, in_held_steps

TAKE_OUT: list[Callable[[Player, str, Sequence[int]], None]] = []
"""Filled by the app of events: as a director, take these players out of the event with this id."""

_STEP = 25
_UNDONE_AT_ONCE = 1000


def batches_of(club: Club) -> QuerySet[Batch]:
    """Those that did something, latest first."""
    did = Q(added__gt=0) | Q(changed__gt=0) | Q(status=Batch.Status.STORING)
    return club.batches.filter(did).select_related("director")


def find_batch(pk: int, viewer: Player | None) -> Batch:
    visible = Batch.objects.filter(club__in=Club.objects.visible_to(viewer))
    if batch := visible.select_related("club").filter(pk=pk).first():
        return batch
    raise NotFound(_("There is no such import."))


def undo(
    director: Player, batch: Batch, *, reason: str = "", confirm: bool = False, wait: bool = True
) -> None:
    """Take back all that an import stored. Without `wait`, a large one is left to a worker."""
    clubs.require_director(batch.club, director)
    if batch.is_undone:
        return
    if not confirm:
        raise Consequences(_consequences(batch))
    at_once = wait or batch.added + batch.changed <= _UNDONE_AT_ONCE
    with transaction.atomic():
        lock(batch.club)
        batch.refresh_from_db()
        if batch.is_undone:
            return
        if held(batch.club).exists():
            raise Busy
        if entered := list(batch.people.filter(entered=True).values_list("player", flat=True)):
            for take_out in TAKE_OUT:
                take_out(director, batch.event, entered)
        batch.status = Batch.Status.UNDOING
        batch.held_until = timezone.now() + HOLD * at_once
        batch.save(update_fields=["status", "held_until"])
        notice = notices.Undone(subject=batch.club, actor=director, text=reason, batch=batch.pk)
        activity.record(notice)
    if at_once:
        _clear(batch)


def finish_abandoned() -> None:
    free = Batch.objects.filter(status=Batch.Status.UNDOING, held_until__lte=timezone.now())
    for batch in list(free.select_related("club")):
        batch.held_until = timezone.now() + HOLD
        if free.filter(pk=batch.pk).update(held_until=batch.held_until):
            _clear(batch)


def _consequences(batch: Batch) -> list[str]:
    club, people = batch.club, batch.people
    matches = set(batch.results.values_list("match", flat=True))
    own = Start.objects.filter(imported__batch=batch)
    earlier = Start.objects.filter(club=club, player__in=own.values("player")).exclude(pk__in=own)
    starts: dict[int, Start | None] = dict.fromkeys(own.values_list("player", flat=True))
    starts |= {start.player_id: start for start in earlier.order_by("pk")}
    counts = {
        "results": len(matches),
        "corrected": batch.results.filter(match__result__revision__gt=1).count(),
        "entries": people.filter(entered=True).count(),
        "guests": people.filter(created=True).count(),
        "ratings": len(starts),
        "emails": people.exclude(email_after="").count(),
    }
    lines = [_sentence(what, n) % {"count": intcomma(n)} for what, n in counts.items() if n]
    moves = forecast(
        club,
        results=lambda stored: [each for each in stored if each.match_id not in matches],
        starts=starts,
        leavers=_spare_guests(batch).values_list("pk", flat=True),
    )
    return [*lines, *(rating_lines(moves) if moves or not lines else [])]


def _sentence(what: str, n: int) -> str:
    return {
        "results": ngettext("%(count)s result is deleted.", "%(count)s results are deleted.", n),
        "corrected": ngettext(
            "%(count)s of them has been corrected or voided since.",
            "%(count)s of them have been corrected or voided since.",
            n,
        ),
        "entries": ngettext("%(count)s entry is taken out.", "%(count)s entries are taken out.", n),
        "guests": ngettext(
            "%(count)s guest whom it made is removed, unless they have other records here.",
            "%(count)s guests whom it made are removed, unless they have other records here.",
            n,
        ),
        "ratings": ngettext(
            "%(count)s imported rating is taken back.",
            "%(count)s imported ratings are taken back.",
            n,
        ),
        "emails": ngettext(
            "%(count)s email address is put back.", "%(count)s email addresses are put back.", n
        ),
    }[what]


def _spare_guests(batch: Batch) -> QuerySet[Player]:
    """Those whom undone imports made, and of whom nothing but this batch has any need."""
    undone = Q(batch=batch) | Q(batch__status__in=[Batch.Status.UNDOING, Batch.Status.UNDONE])
    people, this = ImportedPerson.objects.filter(batch__club=batch.club_id), OuterRef("pk")
    guests = Player.objects.filter(
        kind=Player.Kind.GUEST, pk__in=people.filter(undone, created=True).values("player")
    )
    needs = [
        people.exclude(undone).filter(player=this),
        Seat.objects.filter(player=this).exclude(match__sheet_row__batch=batch),
        Start.objects.filter(player=this).exclude(imported__batch=batch),
        Report.objects.filter(opponent=this),
    ]
    return guests.filter(*(~Exists(need) for need in needs), entry_memberships=None)


def _clear(batch: Batch) -> None:
    club = batch.club

    def delete_matches(lot: Sequence[str]) -> None:
        ratings.mark_for_rebuild(club.pk)
        Match.objects.filter(pk__in=lot).delete()

    def restore_people(lot: Sequence[ImportedPerson]) -> None:
        ratings.mark_for_rebuild(club.pk)
        Start.objects.filter(imported__in=lot).delete()
        for each in (each for each in lot if each.email_after):
            later = ImportedPerson.objects.filter(batch__club=club, pk__gt=each.pk)
            later = later.filter(player=each.player_id, email_before=each.email_after)
            later.update(email_before=each.email_before)
            member = club.memberships.filter(player=each.player_id, email=each.email_after)
            member.update(email=each.email_before)
        batch.people.filter(pk__in=[e.pk for e in lot]).update(email_before="", email_after="")

    def delete_aliases(lot: Sequence[int]) -> None:
        Alias.objects.filter(pk__in=lot).delete()

    def delete_guests(lot: Sequence[int]) -> None:
        ratings.mark_for_rebuild(club.pk)
        still_spare = list(_spare_guests(batch).filter(pk__in=lot).values_list("pk", flat=True))
        Alias.objects.filter(player__in=still_spare).delete()
        Player.objects.filter(pk__in=still_spare).delete()

    # From the last, so that a replay meanwhile finds little to write.
    matches = ImportedResult.objects.filter(batch=batch).order_by("-match__result__played_at")
    in_held_steps(batch, list(matches.values_list("match", flat=True)), 2 * _STEP, delete_matches)
    in_held_steps(batch, list(batch.people.all()), _STEP, restore_people)
    in_held_steps(batch, list(batch.aliases.values_list("pk", flat=True)), 500, delete_aliases)
    spare = list(_spare_guests(batch).values_list("pk", flat=True))
    in_held_steps(batch, spare, _STEP, delete_guests)
    batch.status, batch.held_until = Batch.Status.UNDONE, timezone.now()
    batch.save(update_fields=["status", "held_until"])
    ratings.pull_results(take_over=True)
