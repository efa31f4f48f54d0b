from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from clubs.models import Club
from common.versions import version_of
from games.models.matches import new_id
from games.terms import CLOCK_CHOICES
from tournaments.draws import Format, Spec, TieBreak
from tournaments.draws.values import Chair
from tournaments.names import FORMATS

if TYPE_CHECKING:
    from .play import Pairing


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def usual_tie_breaks() -> list[str]:
    return [TieBreak.HEAD_TO_HEAD.value, TieBreak.BUCHHOLZ.value, TieBreak.BEATEN.value]


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def visible_to(self, player: Player | None) -> "TournamentQuerySet":
        """A private club's events exist only for its members and their own entrants."""
        seen = Q(club__in=Club.objects.visible_to(player))
        if player:
            seen |= Q(Exists(Entry.objects.filter(tournament=OuterRef("pk"), player=player)))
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
        _("Format"), max_length=20, choices=list(FORMATS.items()), default=Format.KNOCKOUT.value
    )
    mode = models.CharField(_("Played"), max_length=16, choices=Mode, default=Mode.ONLINE)
    rated = models.BooleanField(_("Rated"), default=True)

    match_length = models.PositiveSmallIntegerField(
        _("Match length"), default=5, validators=between(1, 25)
    )
    clock = models.CharField(_("Clock"), max_length=10, choices=CLOCK_CHOICES, default="standard")
    # Exceptions to the two above; see `tournaments.terms`.
    round_rules = models.JSONField(default=list, blank=True)
    no_show_minutes = models.PositiveSmallIntegerField(
        _("Minutes until a no-show forfeits"), default=10, validators=between(0, 10_080)
    )
    late_penalty = models.BooleanField(_("Penalty points for lateness"), default=False)

    seeding = models.CharField(_("Seeding"), max_length=8, choices=Seeding, default=Seeding.RATING)
    third_place = models.BooleanField(_("Match for third place"), default=False)
    progressive = models.BooleanField(_("Progressive consolation"), default=True)
    last_chance = models.BooleanField(_("Last chance"), default=False)
    replay_final = models.BooleanField(
        _("Replay the final if the unbeaten player loses it"), default=True
    )
    rounds = models.PositiveSmallIntegerField(
        _("Rounds"), null=True, blank=True, validators=between(1, 50)
    )
    lives = models.PositiveSmallIntegerField(_("Lives"), default=2, validators=between(2, 4))
    auto_rounds = models.BooleanField(
        _("Pair each round as soon as the last is over"), default=True
    )
    double_round = models.BooleanField(_("Everybody meets twice"), default=False)
    group_size = models.PositiveSmallIntegerField(
        _("Players in a group"), default=4, validators=between(3, 16)
    )
    qualifiers = models.PositiveSmallIntegerField(
        _("Qualifiers from each group"), default=2, validators=between(1, 4)
    )
    wait_for_play_offs = models.BooleanField(
        _("Hold a play-off when a qualifying place is tied"), default=False
    )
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
    # A round robin with a deadline is played in any order, whenever the players agree.
    deadline = models.DateTimeField(_("Play all matches by"), null=True, blank=True)
    reminders_sent = models.PositiveSmallIntegerField(default=0)
    league = models.ForeignKey(
        "League", models.PROTECT, null=True, blank=True, related_name="divisions"
    )
    season = models.PositiveSmallIntegerField(default=0)
    division = models.PositiveSmallIntegerField(default=0)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    paused = models.BooleanField(default=False)
    draw_seed = models.CharField(max_length=32, blank=True)
    # `draws.Field.seeds` and `.swaps`, by entry id.
    seeds = models.JSONField(default=list, blank=True)
    swaps = models.JSONField(default=list, blank=True)
    # Each is a `draws.PlayOff`: `among` and `order`, by entry id.
    play_offs = models.JSONField(default=list, blank=True)
    round_due = models.BooleanField(default=False)
    # Set by an upgrade that changes the rules, for beat to lay the event out again.
    layout_due = models.BooleanField(default=False)
    # How often, and when last, anything that a calendar shows was changed.
    revision = models.PositiveIntegerField(default=0)
    revised_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = TournamentQuerySet.as_manager()

    class Meta:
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
    def kind(self) -> Format:
        return Format(self.format)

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
    def is_past_deadline(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()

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
        return self.ubc or (self.uses_pr and self.kind == Format.GROUPS)

    @property
    def capacity(self) -> int:
        return self.entry_limit or self.kind.largest_field

    @property
    def seat_swaps(self) -> tuple[tuple[Chair, Chair], ...]:
        return tuple(((a, a_side), (b, b_side)) for a, a_side, b, b_side in self.swaps)

    @property
    def _useful_tie_breaks(self) -> tuple[TieBreak, ...]:
        chosen = () if self.kind.is_bracket else map(TieBreak, self.tie_breaks)
        # Where all play all, equal wins make an equal Buchholz.
        return tuple(t for t in chosen if t != TieBreak.BUCHHOLZ or self.kind.is_paired_by_round)

    @property
    def spec(self) -> Spec:
        return Spec(
            self.kind,
            third_place=self.third_place,
            progressive=self.progressive,
            last_chance=self.last_chance,
            replay_final=self.replay_final,
            rounds=self.rounds or 0,
            lives=self.lives,
            double_round=self.double_round,
            any_order=self.deadline is not None,
            group_size=self.group_size,
            qualifiers=self.qualifiers,
            tie_breaks=self._useful_tie_breaks,
            win_marks=2 if self.ubc else 1,
            awaits_play_offs=self.wait_for_play_offs,
        )


class Entry(models.Model):
    class Status(models.TextChoices):
        INVITED = "invited", _("Invited")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", _("Entered")
        ABSENT = "absent", _("Did not check in")
        INELIGIBLE = "ineligible", _("Outside the rating limits")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    class Vacancy(models.TextChoices):
        """What became of a leaver's place in a round robin or group; see `draws.Field`."""

        PASSED_OVER = "passed_over"
        REPLACED = "replaced"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    name_key = models.TextField()
    status = models.CharField(max_length=12, choices=Status, default=Status.ENTERED)
    checked_in = models.BooleanField(default=False)
    # Added or invited by a director, and so not held to the rating limits.
    exempt = models.BooleanField(default=False)
    # The order of the waiting list, and of the seeds when the director places them.
    position = models.PositiveIntegerField(default=0)
    left_at = models.DateTimeField(null=True)
    vacancy = models.CharField(max_length=12, choices=Vacancy, blank=True)
    # The Swiss round for which they did not turn up, if that is why they were withdrawn.
    missed_round = models.PositiveSmallIntegerField(null=True)
    # These three are set when the event finishes. A no-show has a place, but took no part.
    took_part = models.BooleanField(default=True)
    place = models.PositiveSmallIntegerField(null=True)
    wins = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player"),
            models.UniqueConstraint(fields=["tournament", "name_key"], name="one_entry_a_name"),
        ]

    def __str__(self) -> str:
        return self.player.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:entry", args=[self.pk])

    def pairings(self) -> "models.QuerySet[Pairing]":
        own = self.tournament.pairings.filter(Q(first=self) | Q(second=self))
        return own.select_related("first__player", "second__player")

    @property
    def is_in(self) -> bool:
        return self.status == self.Status.ENTERED

    @property
    def has_left(self) -> bool:
        return self.left_at is not None

    @property
    def version(self) -> str:
        return version_of(self.player_id, self.status)


class LogLine(models.Model):
    """Something that a director did or said, for every entrant to read."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    author = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    text = models.TextField()
    reason = models.TextField(blank=True)
    announcement = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text
