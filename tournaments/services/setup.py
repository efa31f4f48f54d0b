"""Making an event, changing its settings, starting it and calling it off."""

import secrets
from collections import Counter
from copy import copy
from datetime import UTC, timedelta
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from analysis.evaluator import engine_installed
from clubs import services as clubs
from clubs.models import Club
from common import live
from common.api import sentence
from common.errors import Conflict, Invalid
from tournaments import draws
from tournaments.models import Entry, Leg, Pairing, Tournament
from tournaments.notices import events as notices
from tournaments.notices.base import entry_key, opened_key
from tournaments.settings import (
    DOUBLES,
    changes_in_play,
    put_settings,
    setting_labels,
    settings_of,
    settings_version,
)
from tournaments.timetable import end_of_day

from . import legs
from .arrangements import retract_all
from .arranging.deadlines import follow_shared_deadline
from .entries import fill_from_waiting_list, forget_unused_teams, ineligible
from .introductions import follow_timetable
from .posting import post_opening
from .progress import directing
from .seeding import seeded
from .state import snapshot

Status = Tournament.Status
_DATES = {"days_per_round", "round_dates", "deadline"}
GRACE_MINUTES = 20
"""The usual wait for a no-show at an agreed time."""


def create_tournament(director: Player, club: Club, **settings: Any) -> Tournament:
    """An event that is open for entries. `settings` are any that `settings_of` gives."""
    clubs.require_director(club, director)
    if draws.FORMATS.get(settings.get("format", ""), draws.Format).is_standing:
        raise Invalid(_("A ladder is made with “New ladder”, or in the API with ladders/."))
    return store_new(director, club, settings)


def store_new(director: Player, club: Club, settings: dict[str, Any]) -> Tournament:
    tournament = put_settings(Tournament(club=club), _usual(settings) | settings)
    _check(tournament, changed=set(settings))
    with transaction.atomic():
        tournament.save(force_insert=True)
        activity.record(notices.Opened(subject=tournament, actor=director))
        post_opening(tournament)
    live.publish_change("tournaments")
    return tournament


def _usual(settings: dict[str, Any]) -> dict[str, Any]:
    return _usual_over_days(settings) | (DOUBLES if settings.get("doubles") else {})


def _usual_over_days(settings: dict[str, Any]) -> dict[str, Any]:
    if settings.get("days_per_round") or settings.get("round_dates"):
        return {"no_show_minutes": GRACE_MINUTES, "play_elsewhere": True}
    return {"no_show_minutes": GRACE_MINUTES} if settings.get("deadline") else {}


def edit_tournament(
    director: Player, tournament: Tournament, *, version: str = "", **settings: Any
) -> None:
    """With the `version` of the settings that a form was filled from, undo nobody's changes."""
    harmless = _differing(settings_of(tournament), settings) <= {"name", "description", "deadline"}
    with directing(director, tournament, Status.OPEN, Status.RUNNING, undoes_nothing=harmless):
        changed = _differing(before := settings_of(tournament), settings)
        if changed and version and version != settings_version(tournament):
            message = _(
                "The settings have changed since you opened this page. "
                "Saving it again will set: %(what)s."
            )
            raise Conflict(message % {"what": setting_labels(changed)}, code="stale")
        earlier = copy(tournament)
        put_settings(tournament, {name: settings[name] for name in changed})
        if tournament.is_running and changed:
            _check_running(tournament, changed, before)
            notice = notices.SettingsChanged(
                subject=tournament, actor=director, settings=sorted(changed)
            )
            activity.record(notice)
        if earlier.is_standing != tournament.is_standing:
            raise Invalid(_("A ladder is made with “New ladder”, or in the API with ladders/."))
        if (earlier.has_teams, earlier.doubles) != (tournament.has_teams, tournament.doubles):
            _require_no_entries(tournament)
        _check(tournament, changed)
        if tournament.is_running and changed & _DATES:
            if deadline := tournament.shared_deadline:
                follow_shared_deadline(tournament, deadline)
            else:
                follow_timetable(tournament, snapshot(earlier).timetable)
            activity.record(notices.DatesChanged(subject=tournament, actor=director))
        if changed & {"starts_at", "check_in"}:
            tournament.check_in_announced = False
        if "starts_at" in changed:
            tournament.clock_shift = timedelta()
        if tournament.is_open:
            fill_from_waiting_list(tournament)


def _require_no_entries(tournament: Tournament) -> None:
    if tournament.entries.exists():
        raise Conflict(_("Remove the entries before changing between players, teams and pairs."))


def _differing(before: dict[str, Any], settings: dict[str, Any]) -> set[str]:
    return {name for name, value in settings.items() if before[name] != value}


def _check_running(tournament: Tournament, changed: set[str], before: dict[str, Any]) -> None:
    if fixed := [name for name in changed if not changes_in_play(name)]:
        message = _("After the start you cannot change: %(what)s.")
        raise Conflict(message % {"what": setting_labels(fixed)})
    if any(not (before[name] and getattr(tournament, name)) for name in changed & _DATES):
        raise Conflict(_("After the start a deadline can only be moved."))
    spec = tournament.spec
    if changed & set(spec.options()) and (fault := spec.fault(snapshot(tournament).field)):
        raise Conflict(_(fault))


def _check(t: Tournament, changed: set[str]) -> None:
    try:
        t.clean_fields()
    except ValidationError as error:
        raise Invalid(sentence(error.message_dict)) from error
    if fault := t.spec.fault(None):
        raise Invalid(_(fault))
    most, now = t.largest_field, timezone.now()
    entered = t.entries.filter(status=Entry.Status.ENTERED).count()
    faults = [
        (
            any(not 2000 <= when.year < 3000 for when in (t.starts_at, t.deadline) if when),
            _("Give the year in full, such as 2030."),
        ),
        (max(t.entry_limit or 0, entered) > most, _("This format takes %(most)s players at most.")),
        (
            (t.auto_start or t.weekly) and not t.starts_at,
            _("Give a start time, for an event that repeats or starts by itself."),
        ),
        (
            t.auto_start
            and t.starts_at
            and t.starts_at < now
            and {"auto_start", "starts_at"} & changed,
            _("The start time is in the past."),
        ),
        (
            "deadline" in changed and t.deadline and t.deadline < now,
            _("The deadline is in the past."),
        ),
        (
            {"deadline", "starts_at"} & changed
            and t.is_open
            and t.deadline
            and t.starts_at
            and t.deadline <= t.starts_at,
            _("The deadline is before the start."),
        ),
        (
            sum(bool(getattr(t, name)) for name in _DATES) > 1,
            _("Give only one of the days a round, a date for each round and a deadline."),
        ),
        (
            t.round_dates != sorted(set(t.round_dates))
            or any(not "2000" <= day < "3000" for day in t.round_dates),
            _("Each round’s date must be later than the one before, with the year in full."),
        ),
        (
            t.league_id and not t.shared_deadline,
            _("A league's division is a round robin with a deadline."),
        ),
        (
            t.blitz_size
            and (
                t.has_teams
                or t.is_over_days
                or t.check_in
                or t.weekly
                or t.auto_start
                or t.entry_limit
            ),
            _(
                "A bracket that starts when it is full is for individuals, in one sitting. It has "
                "no check-in or entry limit, and neither repeats weekly nor starts by the clock."
            ),
        ),
        (t.weekly and t.is_over_days, _("An event over days cannot repeat every week.")),
        (
            (t.min_rating or 0) > (4000 if t.max_rating is None else t.max_rating),
            _("The lowest rating is above the highest."),
        ),
        (
            t.doubles and (t.team_size != 2 or t.is_online or t.rated),
            _("Doubles are for pairs, over the board, and unrated."),
        ),
        (
            t.spec.is_timed and (t.has_teams or t.is_over_days),
            _("An arena is for individuals, in one sitting."),
        ),
        (t.has_teams and t.uses_pr, _("UBC scoring and the PR tie-break are for individuals.")),
        (t.ubc and not t.is_online, _("UBC scoring needs the moves, so is for online events.")),
        (
            t.uses_pr and {"ubc", "tie_breaks"} & changed and not engine_installed(),
            _("This site has no analysis engine to work out PR with."),
        ),
        (len(set(t.tie_breaks)) < len(t.tie_breaks), _("A tie-break is listed twice.")),
        (
            t.time_zone != "UTC" and t.time_zone not in available_timezones(),
            _("That is not a time zone, such as Europe/London."),
        ),
    ]
    for at_fault, message in faults:
        if at_fault:
            raise Invalid(message % {"most": most})
    is_redated = t.is_open and t.round_dates and {"round_dates", "starts_at"} & changed
    if is_redated and end_of_day(t.round_dates[0], t.time_zone) <= max(now, t.starts_at or now):
        raise Invalid(_("The first round’s date is in the past, or before the start."))


def start(
    director: Player,
    tournament: Tournament,
    *,
    confirm: bool = False,
    leave_out_absent: bool = False,
) -> None:
    """Make the draw, and open the first matches. Leaving anybody out has to be confirmed."""
    with directing(director, tournament, Status.OPEN, confirm=confirm) as consequences:
        left_out = make_draw(tournament, director)
        consequences += [
            line
            for entry, line in left_out.items()
            if not (leave_out_absent and entry.status == Entry.Status.ABSENT)
        ]


def _choose_field(tournament: Tournament) -> tuple[list[Entry], dict[Entry, str]]:
    """Who plays, and for each entrant who is left out, the sentence that says why."""
    everyone = list(tournament.entries.in_the_draw().with_players())
    barred, short = ineligible(tournament, everyone), _short_of_players(tournament, everyone)
    left_out = {}
    for entry in (each for each in everyone if each.is_in):
        if entry in barred:
            entry.status = Entry.Status.INELIGIBLE
            line = _("%(name)s is now rated %(rating)s, outside the limits, and will be left out.")
            left_out[entry] = line % {"name": entry, "rating": barred[entry]}
        elif entry in short:
            entry.status = Entry.Status.SHORT
            line = _("%(name)s has too few players, and will be left out.")
            left_out[entry] = line % {"name": entry}
        elif tournament.check_in and not entry.checked_in:
            entry.status = Entry.Status.ABSENT
            left_out[entry] = _("%(name)s has not checked in, and will be left out.") % {
                "name": entry
            }
    field = [entry for entry in everyone if entry.is_in]
    waiting = [entry for entry in everyone if entry.status == Entry.Status.WAITING]
    reserves = [entry for entry in waiting if entry.checked_in and entry not in {*barred, *short}]
    return field + reserves[: max(0, tournament.capacity - len(field))], left_out


def _short_of_players(tournament: Tournament, entries: list[Entry]) -> set[Entry]:
    """A team can play with empty boards, but not with nobody. A pair takes two."""
    if not tournament.has_teams:
        return set()
    playing = tournament.entries.filter(status=Entry.Status.IN_TEAM)
    counts = Counter(playing.values_list("team", flat=True))
    return {entry for entry in entries if counts[entry.pk] < (2 if tournament.doubles else 1)}


def make_draw(tournament: Tournament, author: Player | None) -> dict[Entry, str]:
    """Gives the entrants who are left out, each with the cause."""
    dates = [end_of_day(day, tournament.time_zone) for day in tournament.round_dates[:1]]
    if any(when and when <= timezone.now() for when in (tournament.deadline, *dates)):
        raise Conflict(_("The deadline has passed. Set a later one before you start."))
    field, left_out = _choose_field(tournament)
    if len(field) < 2:
        raise Conflict(
            " ".join([_("A tournament needs at least two players."), *left_out.values()])
        )
    Entry.objects.bulk_update(left_out, ["status"], 200)
    tournament.entries.filter(pk__in=[e.pk for e in field]).update(status=Entry.Status.ENTERED)
    activity.retract(opened_key(tournament), entry_key(tournament))
    for entry in tournament.entries.filter(status__in=notices.LEFT_OUT).with_players():
        activity.record(
            notices.LeftOut(subject=tournament, player=entry.player, status=entry.status)
        )
    # The seed is made only now, so that nobody can try it out and enter accordingly.
    tournament.draw_seed = secrets.token_hex(8)
    order = [entry.pk for entry in seeded(tournament, field)]
    spec = tournament.spec.at_the_start(len(field))
    put_settings(tournament, {name: getattr(spec, name) for name in spec.options()})
    tournament.seeds = list(spec.seeds(order))
    tournament.status, tournament.started_at = Status.RUNNING, timezone.now()
    seed = tournament.draw_seed
    activity.record(notices.DrawMade(subject=tournament, actor=author, count=len(field), seed=seed))
    repeat(tournament)
    live.publish_change("tournaments")
    return left_out


def next_week(tournament: Tournament) -> dict[str, Any]:
    """The start of the same event a week on, or as many more as bring it into the future."""
    assert tournament.starts_at
    zone = ZoneInfo(tournament.time_zone)
    usual = tournament.starts_at.astimezone(zone) - tournament.clock_shift + timedelta(weeks=1)
    while usual < timezone.now():
        usual += timedelta(weeks=1)
    # Going through UTC turns an hour that the clocks skip into the one after it.
    real = usual.astimezone(UTC).astimezone(zone)
    return {
        "starts_at": real,
        "clock_shift": real.replace(tzinfo=None) - usual.replace(tzinfo=None),
    }


def repeat(tournament: Tournament) -> None:
    """Open next week's event, which takes over the repeating from this one."""
    if tournament.weekly and tournament.starts_at:
        settings = settings_of(tournament) | next_week(tournament)
        following = put_settings(Tournament(club=tournament.club), settings)
        following.save(force_insert=True)
        activity.record(notices.Opened(subject=following))
        post_opening(following)
        tournament.weekly = False


def delete_events(events: QuerySet[Tournament]) -> None:
    """With their entries, pairings and logs, and what people were told of them. Matches stay."""
    Pairing.objects.filter(tournament__in=events).delete()
    events.delete()
    forget_unused_teams()


def call_off(tournament: Tournament, author: Player | None, reason: str) -> notices.Cancelled:
    """The caller records the notice."""
    for leg in Leg.objects.filter(pairing__tournament=tournament, receipt=None):
        legs.strike(leg, author, reason)
    tournament.layout_due = False
    legs.forget_reports(tournament.pairings.values_list("pk", flat=True))
    tournament.pairings.filter(state__in=["pending", "ready"]).update(
        state=draws.State.VOID, line_ups_due=None
    )
    retract_all(tournament)
    tournament.status, tournament.finished_at = Status.CANCELLED, timezone.now()
    repeat(tournament)
    live.publish_change("tournaments")
    return notices.Cancelled(subject=tournament, actor=author, text=reason)
