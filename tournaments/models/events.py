from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.models import FactQuerySet, facts_about_it
from clubs.models import Club
from games.engine import STANDARD
from games.models.matches import new_id
from games.terms import VARIANT_CHOICES
from tournaments.clocks import validate_clock
from tournaments.draws import FORMATS, Format, TieBreak, all_options
from tournaments.draws.teams import WIN_MARKS
from tournaments.draws.values import FixtureSlot
from tournaments.names import format_choices

from .opens import MOST_TABLES, Open

MOST_TEAMS = 64
MOST_BOARDS = 12


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def variant_choices() -> list[tuple[str, Any]]:
    """A function, so that a new variant needs no migration."""
    return VARIANT_CHOICES


def usual_tie_breaks() -> list[str]:
    return [TieBreak.HEAD_TO_HEAD.value, TieBreak.BUCHHOLZ.value, TieBreak.BEATEN.value]


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def visible_to(self, player: Player | None) -> "TournamentQuerySet":
        """A private club's events exist only for its members and their own entrants."""
        seen = Q(club__in=Club.objects.visible_to(player))
        if player:
            seen |= Q(pk__in=Tournament.objects.filter(members__player=player).values("pk"))
        return self.filter(seen)


class Tournament(models.Model):
    """An event's settings and its draw. Who plays whom follows from these and the results."""

    class Status(models.TextChoices):
        OPEN = "open", _("Open for entries")
        RUNNING = "running", _("In play")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    class Mode(models.TextChoices):
        ONLINE = "online", _("Online")
        OVER_THE_BOARD = "over_the_board", _("Over the board")

    class Seeding(models.TextChoices):
        RATING = "rating", _("By rating")
        RANDOM = "random", _("Random draw")
        MANUAL = "manual", _("Placed by the director")

    class Access(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        MEMBERS = "members", _("Club members")
        INVITED = "invited", _("Invited players")

    id = models.CharField(max_length=8, primary_key=True, default=new_id)
    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    name = models.CharField(_("Name"), max_length=100)
    description = models.TextField(_("Notes for players"), max_length=2000, blank=True)
    format = models.CharField(
        _("Format"), max_length=20, choices=format_choices, default="knockout"
    )
    # What the director chose of the formats' own options; see `draws.Option`.
    options = models.JSONField(default=dict, blank=True)
    mode = models.CharField(_("Played"), max_length=16, choices=Mode, default=Mode.ONLINE)
    rated = models.BooleanField(_("Rated"), default=True)
    variant = models.CharField(
        _("Variant"), max_length=20, choices=variant_choices, default=STANDARD.key
    )

    team_size = models.PositiveSmallIntegerField(
        _("Players a side"), default=1, validators=between(1, MOST_BOARDS)
    )
    doubles = models.BooleanField(_("Consulting doubles"), default=False)
    line_up_minutes = models.PositiveIntegerField(
        _("Minutes to wait for line-ups"), default=0, validators=between(0, 43_200)
    )

    match_length = models.PositiveSmallIntegerField(
        _("Match length"), default=5, validators=between(1, 25)
    )
    clock = models.CharField(
        _("Clock"), max_length=20, default="standard", validators=[validate_clock]
    )
    # Exceptions to the two above; see `tournaments.terms`.
    round_rules = models.JSONField(default=list, blank=True)
    no_show_minutes = models.PositiveSmallIntegerField(
        _("Minutes until a no-show forfeits"), default=10, validators=between(0, 10_080)
    )
    late_penalty = models.BooleanField(_("Penalty points for lateness"), default=False)

    seeding = models.CharField(_("Seeding"), max_length=8, choices=Seeding, default=Seeding.RATING)
    ubc = models.BooleanField(_("UBC scoring"), default=False)
    tie_breaks = models.JSONField(default=usual_tie_breaks, blank=True)

    access = models.CharField(_("Open to"), max_length=8, choices=Access, default=Access.ANYONE)
    entry_limit = models.PositiveSmallIntegerField(
        _("Entry limit"), null=True, blank=True, validators=between(2, 1024)
    )
    min_rating = models.PositiveSmallIntegerField(
        _("Lowest rating"), null=True, blank=True, validators=between(0, 4000)
    )
    max_rating = models.PositiveSmallIntegerField(
        _("Highest rating"), null=True, blank=True, validators=between(0, 4000)
    )
    check_in = models.BooleanField(_("Players must check in"), default=False)

    starts_at = models.DateTimeField(_("Starts"), null=True, blank=True)
    auto_start = models.BooleanField(_("Start by itself at that time"), default=False)
    weekly = models.BooleanField(_("Repeat every week"), default=False)
    # The event and its matches are dated in this zone, and a weekly one keeps its hour there.
    time_zone = models.CharField(_("Time zone"), max_length=64, default="UTC")
    # How far a weekly event is from its usual hour, on the night when the clocks skip that hour.
    clock_shift = models.DurationField(default=timedelta)
    check_in_announced = models.BooleanField(default=False)
    # With any one of these three the players arrange their matches; see `tournaments.timetable`.
    days_per_round = models.PositiveSmallIntegerField(
        _("Days a round"), null=True, blank=True, validators=between(1, 90)
    )
    round_dates = models.JSONField(_("Last day of each round"), default=list, blank=True)
    deadline = models.DateTimeField(_("Play all matches by"), null=True, blank=True)
    people_only = models.BooleanField(_("People only"), default=False)
    play_elsewhere = models.BooleanField(_("Matches may be played elsewhere"), default=False)
    reminders_sent = models.PositiveSmallIntegerField(default=0)
    league = models.ForeignKey(
        "League", models.PROTECT, null=True, blank=True, related_name="divisions"
    )
    season = models.PositiveSmallIntegerField(default=0)
    division = models.PositiveSmallIntegerField(default=0)

    part_of = models.ForeignKey(Open, models.SET_NULL, null=True, blank=True, related_name="events")
    side_event = models.BooleanField(_("A side event"), default=False)
    calls_busy_players = models.BooleanField(
        _("Call players who are in another match"), default=False
    )
    # Its own. In an open it shares the open's instead.
    tables = models.PositiveSmallIntegerField(
        _("Tables"), null=True, blank=True, validators=between(1, MOST_TABLES)
    )
    blitz_size = models.PositiveSmallIntegerField(
        _("Start whenever this many have signed up"),
        null=True,
        blank=True,
        validators=between(2, 64),
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    paused = models.BooleanField(default=False)
    draw_seed = models.CharField(max_length=32, blank=True)
    # `draws.Field.seeds` and `.swaps`, by entry id.
    seeds = models.JSONField(default=list, blank=True)
    swaps = models.JSONField(default=list, blank=True)
    # Each is a `draws.PlayOff`: `among` and `order`, by entry id.
    play_offs = models.JSONField(default=list, blank=True)
    # Each is a `draws.ReEntry`.
    re_entered = models.JSONField(default=list, blank=True)
    re_entry_closed = models.BooleanField(default=False)
    round_due = models.BooleanField(default=False)
    # Its pairings, status and places may be behind its results, until it is laid out again.
    layout_due = models.BooleanField(default=False)
    # New with every change, so that whatever was worked out from the event is known to be current.
    stamp = models.CharField(max_length=32, blank=True)
    # How often, and when last, anything that a calendar shows was changed.
    revision = models.PositiveIntegerField(default=0)
    revised_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    facts = facts_about_it()

    objects = TournamentQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["status"], condition=Q(layout_due=True), name="to_lay_out")]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "season", "division"], name="one_event_a_division"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:detail", args=[self.id])

    @property
    def topic(self) -> str:
        return f"tournament.{self.id}"

    @property
    def log(self) -> FactQuerySet:
        """What directors did and said, for every entrant to read; the latest first."""
        facts: FactQuerySet = self.facts.filter(logged=True)
        return facts.for_wording()

    @property
    def chosen_options(self) -> dict[str, Any]:
        """Every option of every format, by name."""
        return {name: self.options.get(name, each.default) for name, each in all_options().items()}

    @property
    def spec(self) -> Format:
        """Its format, with the options that were chosen."""
        format_ = FORMATS[self.format]
        tie_breaks = [TieBreak(t) for t in self.tie_breaks if t in format_.useful_tie_breaks]
        by_boards = [TieBreak.BOARDS] if self.has_boards and format_.useful_tie_breaks else []
        return format_(
            **{name: self.options[name] for name in format_.options() if name in self.options},
            tie_breaks=(*by_boards, *tie_breaks),
            win_marks=WIN_MARKS if self.has_boards else 2 if self.ubc else 1,
            any_order=self.is_over_days,
            closed=self.is_closed,
        )

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_online(self) -> bool:
        return self.mode == self.Mode.ONLINE

    @property
    def is_standing(self) -> bool:
        return FORMATS[self.format].is_standing

    @property
    def is_closed(self) -> bool:
        """Whether a ladder or an arena has stopped making pairings."""
        return bool(self.options.get("closed"))

    @property
    def closes_at(self) -> datetime | None:
        if self.started_at and (minutes := self.spec.minutes_open()):
            return self.started_at + timedelta(minutes=minutes)
        return None

    @property
    def has_teams(self) -> bool:
        """Whether teams or pairs enter it, rather than individuals."""
        return self.team_size > 1

    @property
    def has_boards(self) -> bool:
        """Whether each pairing of its draw is a match between teams, made up of boards."""
        return self.has_teams and not self.doubles

    @property
    def is_over_days(self) -> bool:
        return bool(self.days_per_round or self.round_dates or self.deadline)

    @property
    def shared_deadline(self) -> datetime | None:
        """The deadline of all its matches alike, if they have one."""
        return self.deadline if self.deadline and FORMATS[self.format].shares_deadline else None

    @property
    def is_past_deadline(self) -> bool:
        return self.shared_deadline is not None and self.shared_deadline <= timezone.now()

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()

    @property
    def started_on(self) -> date | None:
        return self.day_of(self.started_at) if self.started_at else None

    @property
    def finished_on(self) -> date | None:
        return self.day_of(self.finished_at) if self.finished_at else None

    @property
    def uses_pr(self) -> bool:
        return self.ubc or TieBreak.PR in self.spec.tie_breaks

    @property
    def waits_for_pr(self) -> bool:
        """Whether who plays next can depend on a PR, so that no match counts until it has one."""
        return self.ubc or (self.uses_pr and self.spec.seats_by_table)

    @property
    def is_side_event(self) -> bool:
        return self.side_event or self.blitz_size is not None

    @property
    def is_division(self) -> bool:
        """Whether it is one of those in an open of which a player enters only one."""
        return bool(self.part_of_id) and not (self.is_side_event or self.has_teams)

    @property
    def running_order(self) -> tuple[bool, datetime]:
        """Among the events of an open."""
        return self.is_side_event, self.created_at

    @property
    def console_url(self) -> str:
        """An open has one console for all its events."""
        if self.part_of_id:
            return reverse("tournaments:open_console", args=[self.part_of_id])
        return reverse("tournaments:console", args=[self.pk])

    @property
    def table_count(self) -> int | None:
        return self.part_of.tables if self.part_of else self.tables

    @property
    def re_entries_allowed(self) -> int:
        """For each player."""
        return self._own_option("re_entries") or 0

    @property
    def re_entry_cut_off(self) -> datetime | None:
        """Counted from the start time, if the draw was made before that."""
        start = max(filter(None, (self.started_at, self.starts_at)), default=None)
        minutes = self.re_entries_allowed and self._own_option("re_entry_minutes")
        return start + timedelta(minutes=minutes) if start and minutes else None

    @property
    def takes_re_entries(self) -> bool:
        cut_off = self.re_entry_cut_off
        is_closed = self.re_entry_closed or (cut_off is not None and cut_off <= timezone.now())
        return self.is_running and bool(self.re_entries_allowed) and not is_closed

    def _own_option(self, name: str) -> Any:
        return self.options.get(name) if name in FORMATS[self.format].options() else None

    @property
    def largest_field(self) -> int:
        if self.blitz_size and self.is_open:
            return self.blitz_size
        return (
            min(self.spec.largest_field, MOST_TEAMS) if self.has_boards else self.spec.largest_field
        )

    @property
    def capacity(self) -> int:
        return self.entry_limit or self.largest_field

    @property
    def seat_swaps(self) -> tuple[tuple[FixtureSlot, FixtureSlot], ...]:
        return tuple(((a, a_side), (b, b_side)) for a, a_side, b, b_side in self.swaps)

    def plays_over_the_board(self, mode: str, players: Iterable[Player]) -> bool:
        """For a pairing of these players, which a director may have given a `mode` of its own."""
        chosen = (mode or self.mode) == self.Mode.OVER_THE_BOARD
        return chosen or any(player.is_guest for player in players)

    def plays_by_agreement(self, put_off: bool) -> bool:
        """Whether a pairing is played when its players like, rather than once both are free."""
        return put_off or self.is_over_days

    def takes_reports(self, put_off: bool) -> bool:
        """Whether the players of a match that is meant for the site may report its result."""
        return put_off or self.play_elsewhere or self.shared_deadline is not None

    def deadline_for(self, pairing: Any) -> datetime | None:
        """Takes a pairing, or a row like one."""
        return None if pairing.put_off else pairing.deadline or self.shared_deadline
