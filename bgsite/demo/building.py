"""Adding the demo: now, from the command, or in the background for an administrator."""

from collections.abc import Callable, Iterator

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player, User
from analysis import services as analysis
from analysis.models import Report
from analysis.services.fair_play import require_engine
from clubs.models import Membership
from common import live
from common.errors import Conflict
from games.services.roll_tallies import tally_rolls
from ratings.services import pull_results

from . import playing, removing, samples
from .models import HOLD, Demo
from .programme import Programme

FRIENDLIES = 2
LENGTH = 3
# The share of the progress bar that playing takes. Analysis has the rest.
_PLAYING = 55
# Actions taken in the live match before anybody watches, so that it is under way.
_HEAD_START = 16


def want(administrator: User | None = None) -> Demo:
    """Ask for the demo, clearing away what an interrupted attempt left."""
    require_engine()
    wanted_by = accounts.require_administrator(administrator).player if administrator else None
    demo = Demo.objects.first()
    if demo and demo.was_interrupted:
        removing.remove()
    elif demo:
        return demo
    try:
        with transaction.atomic():
            return Demo.objects.create(wanted_by=wanted_by)
    except IntegrityError:
        return Demo.objects.get()


@transaction.atomic
def begin() -> tuple[Demo, bool]:
    """The demo, and whether the caller is to build it. No worker can come between the steps."""
    demo = want()
    return demo, take_on() is not None


def take_on() -> Demo | None:
    """Become the one builder of a demo that is wanted."""
    wanted = Demo.objects.filter(stage=Demo.Stage.WANTED)
    taken = wanted.update(stage=Demo.Stage.BUILDING, held_until=timezone.now() + HOLD)
    return Demo.objects.get() if taken else None


def build(
    demo: Demo,
    friendlies: int = FRIENDLIES,
    length: int = LENGTH,
    tell: Callable[[str], object] = str,
) -> None:
    try:
        for percent, line in _work(demo, friendlies, length):
            _note(demo, percent=percent, latest=line, held_until=timezone.now() + HOLD)
            tell(line)
        _note(demo, percent=100, stage=Demo.Stage.READY)
    finally:
        Demo.objects.filter(pk=demo.pk).update(held_until=timezone.now())
        live.publish_change("demo")


def include(administrator: User) -> None:
    """Let an administrator see the director's side of the demo, and the student's."""
    accounts.require_administrator(administrator)
    demo = Demo.objects.filter(stage=Demo.Stage.READY).first()
    if demo is None:
        raise Conflict(_("The demo is not ready yet."))
    _include(demo, administrator.player)


def _include(demo: Demo, player: Player) -> None:
    assert demo.club
    membership, __ = demo.club.memberships.get_or_create(player=player)
    if not membership.directs:
        membership.role = Membership.Role.DIRECTOR
        membership.save(update_fields=["role"])
    if not demo.uploads.filter(owner=player).exists():
        samples.give(demo, player)


def _work(demo: Demo, friendlies: int, length: int) -> Iterator[tuple[int, str]]:
    parts = Programme(demo, friendlies, length).parts()
    matches = sum(count for __, count in parts)
    lines = (line for part, __ in parts for line in part())
    for played, line in enumerate(lines, 1):
        yield _PLAYING * played // matches, line
    if demo.wanted_by:
        _include(demo, demo.wanted_by)
    pull_results()
    tally_rolls()
    yield from _analyse(demo)
    playing.restock(demo)
    if match := playing.exhibition():
        playing.play_online(match, playing.stand_ins(), _HEAD_START)


def _analyse(demo: Demo) -> Iterator[tuple[int, str]]:
    """A running site's worker may do some of them, and finishes any that it has in hand."""
    ours = Q(match__seats__player__stand_in__isnull=False)
    ours |= Q(match__in=demo.uploads.values("files__match"))
    reports = list(Report.objects.filter(ours).distinct().values_list("pk", flat=True))
    for done, pk in enumerate(reports, 1):
        while analysis.review_next_game(pk):
            _note(demo, held_until=timezone.now() + HOLD)
        line = _("Analysed %(done)s of %(total)s") % {"done": done, "total": len(reports)}
        yield _PLAYING + (99 - _PLAYING) * done // len(reports), line


def _note(demo: Demo, **fields: object) -> None:
    if not Demo.objects.filter(pk=demo.pk).update(**fields):
        raise Conflict(_("The demo was removed while it was being made."))
    live.publish_change("demo")
