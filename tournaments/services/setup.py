"""Making an event, changing its settings, starting it and calling it off."""

import json
import secrets
from collections.abc import Sequence
from datetime import UTC, timedelta
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Notification, Player
from analysis.evaluator import engine_installed
from clubs import services as clubs
from clubs.models import Club
from common import live
from common.api import sentence
from common.errors import Conflict, Invalid
from common.versions import version_of
from tournaments import draws
from tournaments.draws import Format
from tournaments.models import Entry, Leg, Pairing, Tournament

from . import legs
from .access import Consequences, log
from .entries import fill_from_waiting_list, ineligible
from .notices import tell_entrant, tell_entrants
from .progress import directing
from .seeding import seeded

Status = Tournament.Status

FIXED_AT_THE_START = (
    *("format", "mode", "rated", "seeding", "third_place", "progressive", "last_chance"),
    *("replay_final", "lives", "double_round", "group_size", "qualifiers", "ubc", "tie_breaks"),
    "wait_for_play_offs",
    *("access", "entry_limit", "min_rating", "max_rating", "check_in"),
    *("starts_at", "auto_start", "weekly", "time_zone"),
)
SETTINGS = (
    *("name", "description", "match_length", "clock", "round_rules", "no_show_minutes"),
    *("late_penalty", "rounds", "auto_rounds", "deadline"),
    *FIXED_AT_THE_START,
)


def settings_of(tournament: Tournament) -> dict[str, Any]:
    return {name: getattr(tournament, name) for name in SETTINGS}


def create_tournament(director: Player, club: Club, **settings: Any) -> Tournament:
    """An event that is open for entries. `settings` are any of `SETTINGS`."""
    clubs.require_director(club, director)
    tournament = Tournament(club=club, **settings)
    _check(tournament, changed=set(settings))
    tournament.save(force_insert=True)
    live.nudge("tournaments")
    return tournament


def settings_version(tournament: Tournament) -> str:
    return version_of(json.dumps(settings_of(tournament), default=str, sort_keys=True))


def edit_tournament(
    director: Player, tournament: Tournament, *, version: str = "", **settings: Any
) -> None:
    """With the `version` of the settings that a form was filled from, undo nobody's changes."""
    with directing(director, tournament, Status.OPEN, Status.RUNNING):
        changed = {name for name, value in settings.items() if getattr(tournament, name) != value}
        if changed and version and version != settings_version(tournament):
            message = _(
                "The settings have changed since you opened this page. "
                "Saving it again will set: %(what)s."
            )
            raise Conflict(message % {"what": _labels(changed)}, code="stale")
        if tournament.is_running and changed:
            _check_running(tournament, {name: settings[name] for name in changed})
            log(tournament, director, _("Changed: %(what)s.") % {"what": _labels(changed)})
        for name in changed:
            setattr(tournament, name, settings[name])
        _check(tournament, changed)
        if "deadline" in changed:
            tournament.reminders_sent = 0
        if changed & {"starts_at", "check_in"}:
            tournament.check_in_announced = False
        if "starts_at" in changed:
            tournament.clock_shift = timedelta()
        if tournament.is_open:
            fill_from_waiting_list(tournament)


def _labels(names: set[str]) -> str:
    fields = (field for field in Tournament._meta.fields if field.name in names)
    return ", ".join(str(field.verbose_name).lower() for field in fields)


def _check_running(tournament: Tournament, changes: dict[str, Any]) -> None:
    if fixed := set(changes).intersection(FIXED_AT_THE_START):
        raise Conflict(_("After the start you cannot change: %(what)s.") % {"what": _labels(fixed)})
    if "deadline" in changes and None in (changes["deadline"], tournament.deadline):
        raise Conflict(_("After the start a deadline can only be moved."))
    if "rounds" in changes and tournament.kind == Format.SWISS:
        rounds = changes["rounds"]
        if rounds is None or tournament.pairings.filter(round__gt=rounds).exists():
            raise Conflict(_("There must be at least as many rounds as are already paired."))


def _check(t: Tournament, changed: set[str]) -> None:
    try:
        t.clean_fields()
    except ValidationError as error:
        raise Invalid(sentence(error.message_dict)) from error
    most, now = t.kind.largest_field, timezone.now()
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
        (t.deadline and t.kind != Format.ROUND_ROBIN, _("Only a round robin can have a deadline.")),
        (
            t.league_id and not t.deadline,
            _("A league's division is a round robin with a deadline."),
        ),
        (t.weekly and t.deadline, _("An event with a deadline cannot repeat every week.")),
        (
            (t.min_rating or 0) > (4000 if t.max_rating is None else t.max_rating),
            _("The lowest rating is above the highest."),
        ),
        (
            t.kind == Format.GROUPS and t.qualifiers >= t.group_size,
            _("A group must have more players than qualifiers."),
        ),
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
    everyone = list(tournament.entries.select_related("player"))
    barred = ineligible(tournament, everyone)
    left_out = {}
    for entry in (each for each in everyone if each.is_in):
        if entry in barred:
            entry.status = Entry.Status.INELIGIBLE
            line = _("%(name)s is now rated %(rating)s, outside the limits, and will be left out.")
            left_out[entry] = line % {"name": entry, "rating": barred[entry]}
        elif tournament.check_in and not entry.checked_in:
            entry.status = Entry.Status.ABSENT
            left_out[entry] = _("%(name)s has not checked in, and will be left out.") % {
                "name": entry
            }
    field = [entry for entry in everyone if entry.is_in]
    waiting = [entry for entry in everyone if entry.status == Entry.Status.WAITING]
    reserves = [entry for entry in waiting if entry.checked_in and entry not in barred]
    return field + reserves[: max(0, tournament.capacity - len(field))], left_out


def _tell_those_left_out(tournament: Tournament) -> None:
    causes: dict[str, str] = {
        Entry.Status.ABSENT: _("it has started without you, as you had not checked in."),
        Entry.Status.INELIGIBLE: _(
            "it has started without you: your rating is outside its limits."
        ),
        Entry.Status.WAITING: _(
            "it has started, and you did not get a place from the waiting list."
        ),
    }
    for entry in tournament.entries.filter(status__in=causes).select_related("player"):
        accounts.dismiss(entry.player, tournament.topic)
        tell_entrant(entry, causes[entry.status])


def make_draw(tournament: Tournament, author: Player | None) -> dict[Entry, str]:
    """Gives the entrants who are left out, each with the cause."""
    if tournament.is_past_deadline:
        raise Conflict(_("The deadline has passed. Set a later one before you start."))
    field, left_out = _choose_field(tournament)
    if len(field) < 2:
        raise Conflict(
            " ".join([_("A tournament needs at least two players."), *left_out.values()])
        )
    Entry.objects.bulk_update(left_out, ["status"], 200)
    tournament.entries.filter(pk__in=[e.pk for e in field]).update(status=Entry.Status.ENTERED)
    _tell_those_left_out(tournament)
    # The seed is made only now, so that nobody can try it out and enter accordingly.
    tournament.draw_seed = secrets.token_hex(8)
    order = [entry.pk for entry in seeded(tournament, field)]
    tournament.seeds = list(draws.draw(tournament.kind, order))
    if tournament.kind == Format.SWISS:
        tournament.rounds = tournament.rounds or draws.default_rounds(len(field))
    tournament.status, tournament.started_at = Status.RUNNING, timezone.now()
    words = {"count": len(field), "seed": tournament.draw_seed}
    log(
        tournament,
        author,
        _("The draw was made for %(count)s players, with seed %(seed)s.") % words,
    )
    repeat(tournament)
    live.nudge("tournaments")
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
        Tournament.objects.create(club=tournament.club, **settings)
        tournament.weekly = False


def cancel(director: Player, tournament: Tournament, *, reason: str, confirm: bool = False) -> None:
    with directing(director, tournament, Status.OPEN, Status.RUNNING):
        if not confirm:
            lines = [_("%(event)s will end with no winner, for good.") % {"event": tournament}]
            if tournament.is_running:
                lines.append(
                    _("Matches in play will be called off. Finished ones still count for ratings.")
                )
            if tournament.weekly:
                lines.append(_("Next week's event will open as usual."))
            raise Consequences(lines)
        call_off(tournament, director, reason)
    tell_entrants(tournament, _("cancelled. %(reason)s") % {"reason": reason}, tournament.topic)


def delete_events(events: Sequence[Tournament]) -> None:
    """With their entries, pairings and logs, and what people were told of them. Matches stay."""
    pairings = Pairing.objects.filter(tournament__in=events)
    for event in events:
        Notification.objects.filter(url__startswith=event.get_absolute_url()).delete()
    Notification.objects.filter(url__in=[each.get_absolute_url() for each in pairings]).delete()
    pairings.delete()
    Tournament.objects.filter(pk__in=[event.pk for event in events]).delete()


def call_off(tournament: Tournament, author: Player | None, reason: str) -> None:
    for leg in Leg.objects.filter(pairing__tournament=tournament, receipt=None):
        legs.strike(leg, author, reason)
    legs.forget_reports(tournament.pairings.values_list("pk", flat=True))
    tournament.pairings.filter(state__in=["pending", "ready"]).update(state=draws.State.VOID)
    tournament.status, tournament.finished_at = Status.CANCELLED, timezone.now()
    log(tournament, author, _("The tournament was cancelled."), reason)
    repeat(tournament)
    live.nudge("tournaments")
