from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from common.versions import version_of
from games.models import Match, Result
from tournaments.draws import State

from .entries import Entry
from .events import Tournament

_VERSIONED = (
    *("first_id", "second_id", "length", "best_of", "ruling", "ruled_for", "head_start"),
    *("put_off", "mode", "deadline", "scheduled_at", "reported_file"),
    *("reported_by", "reported_winner", "reported_score", "answered_winner", "answered_score"),
)


def pairing_version(pairing: Any, legs: Iterable[Any]) -> str:
    """Changes with all that a result or a ruling could rest on. Takes models, or rows like them."""
    results = [(leg.winner, leg.forfeit, leg.score) for leg in legs if leg.receipt_id]
    settled = State(pairing.state).is_settled
    return version_of(settled, results, *(getattr(pairing, name) for name in _VERSIONED))


class PairingQuerySet(models.QuerySet["Pairing"]):
    def with_players(self) -> "PairingQuerySet":
        related = self.select_related("first", "second")
        return related.prefetch_related("first__members", "second__members")

    def played_in(self, tournament: Tournament) -> "PairingQuerySet":
        """Those of an event for which a match is played: not those of teams, but their boards."""
        own = self.filter(tournament=tournament)
        return own.filter(board__gt=0) if tournament.has_boards else own

    def with_boards(self, pairing_ids: Iterable[int]) -> "PairingQuerySet":
        """These, and the boards of those that have any."""
        return self.filter(Q(pk__in=pairing_ids) | Q(team_match__in=pairing_ids))

    def of(self, entry: Entry) -> "PairingQuerySet":
        return self.filter(Q(first=entry) | Q(second=entry))


class Pairing(models.Model):
    """A fixture of the draw as last laid out, and what people have said about it.

    A "side" is 0 for `first` and 1 for `second`, here and in the seats of its matches.
    """

    class Ruling(models.TextChoices):
        ADVANCE = "advance"
        FORFEIT = "forfeit"
        VOID = "void"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    key = models.CharField(max_length=32)
    flight = models.CharField(max_length=16)
    round = models.PositiveSmallIntegerField()
    index = models.PositiveSmallIntegerField()
    group = models.PositiveSmallIntegerField(default=0)

    # A board is a pairing of two people, within a pairing of their teams.
    team_match = models.ForeignKey("self", models.CASCADE, null=True, related_name="boards")
    board = models.PositiveSmallIntegerField(default=0)
    # Until then a match between teams waits for its captains' line-ups.
    line_ups_due = models.DateTimeField(null=True)

    first = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    second = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    winner = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    state = models.CharField(max_length=8, default=State.PENDING.value)
    length = models.PositiveSmallIntegerField(default=1)
    clock = models.CharField(max_length=20, default="none")
    best_of = models.PositiveSmallIntegerField(default=1)

    # When the players were told to play. Empty while that is still to do.
    opened_at = models.DateTimeField(null=True)
    # Why they have not been told yet, as a `draws.calling.Hold`, and the entries that it waits for.
    held = models.CharField(max_length=12, blank=True)
    waits_for = models.JSONField(null=True)
    # Where it was last called to. It has that table only while it is open and undecided.
    table = models.PositiveSmallIntegerField(null=True)
    # Where a director has moved this one match; else empty.
    mode = models.CharField(max_length=16, choices=Tournament.Mode, blank=True)
    put_off = models.BooleanField(default=False)
    # Points that each side starts with, because the other was late.
    head_start = models.JSONField(null=True)

    # The rest of what two players arrange is in `models.arranging`. These are searched by time.
    # When its players were told to arrange it.
    paired_at = models.DateTimeField(null=True)
    # Its own, where the event has not one for all its matches, or this one was extended.
    deadline = models.DateTimeField(null=True)
    warn_at = models.DateTimeField(null=True)
    # Its deadline has passed, and a director must rule.
    overdue = models.BooleanField(default=False)
    scheduled_at = models.DateTimeField(null=True)
    # When the next reminder of that time is due, or the match is. Empty once it has been opened.
    call_at = models.DateTimeField(null=True)
    # How often, and when last, the arrangement was changed.
    revision = models.PositiveIntegerField(default=0)
    revised_at = models.DateTimeField(null=True)

    # A ruling says who goes on, whatever the matches say. A forfeit for no side is by both.
    ruling = models.CharField(max_length=8, choices=Ruling, blank=True)
    ruled_for = models.PositiveSmallIntegerField(null=True)

    # A player's report, until the opponent confirms it or a director rules.
    reported_by = models.PositiveSmallIntegerField(null=True)
    reported_winner = models.PositiveSmallIntegerField(null=True)
    reported_score = models.JSONField(null=True)
    # A digest of the moves in its `HandedInFile`, if it has one.
    reported_file = models.CharField(max_length=12, blank=True)
    disputed = models.BooleanField(default=False)
    # What the opponent says instead, if they have said.
    answered_winner = models.PositiveSmallIntegerField(null=True)
    answered_score = models.JSONField(null=True)

    objects = PairingQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(
                fields=["tournament"], condition=Q(state="ready", opened_at=None), name="to_open"
            ),
            models.Index(fields=["tournament", "state"]),
            models.Index(
                fields=["deadline"],
                condition=Q(state="ready", deadline__isnull=False),
                name="pairing_due",
            ),
            models.Index(fields=["warn_at"], condition=Q(warn_at__isnull=False), name="to_warn"),
            models.Index(fields=["call_at"], condition=Q(call_at__isnull=False), name="to_call"),
            models.Index(
                fields=["line_ups_due"], condition=Q(line_ups_due__isnull=False), name="to_line_up"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "key"], name="one_pairing_a_fixture"),
            models.CheckConstraint(condition=~Q(first=F("second")), name="pairing_of_two"),
        ]

    def __str__(self) -> str:
        return f"{self.first or '?'} – {self.second or '?'}"

    def get_absolute_url(self) -> str:
        return reverse("tournaments:pairing", args=[self.pk])

    @property
    def sides(self) -> list[Entry]:
        """Those who are seated. Both, in any pairing that can be played."""
        return [entry for entry in (self.first, self.second) if entry]

    @property
    def players(self) -> list[Player]:
        return [entry.player for entry in self.sides]

    def side_of(self, player: Player | None) -> int | None:
        """The side that they play on, or speak for."""
        if player is None or self.is_team_match:
            return None
        seated = [entry and entry.player for entry in (self.first, self.second)]
        if player in seated:
            return seated.index(player)
        seats = enumerate((self.first, self.second))
        return next((side for side, entry in seats if entry and player in entry.speakers()), None)

    @property
    def is_team_match(self) -> bool:
        return not self.board and self.tournament.has_boards

    @property
    def version(self) -> str:
        return pairing_version(self, self.legs.all())

    @property
    def is_settled(self) -> bool:
        return State(self.state).is_settled

    @property
    def is_knockout(self) -> bool:
        return self.tournament.spec.is_knockout(self.flight)

    @property
    def is_over_the_board(self) -> bool:
        return self.tournament.plays_over_the_board(self.mode, self.players)

    @property
    def by_agreement(self) -> bool:
        return self.tournament.plays_by_agreement(self.put_off)

    @property
    def is_reported(self) -> bool:
        return self.reported_by is not None

    @property
    def due_at(self) -> datetime | None:
        return self.tournament.deadline_for(self)

    @property
    def is_past_deadline(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()

    @property
    def topic(self) -> str:
        return f"thread.{self.pk}"


class Leg(models.Model):
    """A match played for a pairing: the only one, or one of a series.

    `receipt` is the revision of the match's result that `winner`, `forfeit` and `score` came from.
    """

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="legs")
    match = models.OneToOneField(Match, models.PROTECT, related_name="leg")
    receipt = models.OneToOneField(Result, models.PROTECT, null=True, related_name="+")
    winner = models.PositiveSmallIntegerField(null=True)
    forfeit = models.BooleanField(default=False)
    score = models.JSONField(null=True)
    # For an event that uses PR: each side's `series.Rated`, once the match has been analysed.
    ratings = models.JSONField(default=list)
    analysis_due = models.BooleanField(default=False)
    # The sides that have confirmed a result which stands on a director's word.
    confirmed_by = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["pairing"], condition=Q(analysis_due=True), name="to_analyse")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["pairing"], condition=Q(receipt=None), name="one_open_match_a_pairing"
            )
        ]

    def __str__(self) -> str:
        return f"{self.pairing}: {self.match_id}"

    @property
    def can_be_confirmed(self) -> bool:
        """Whether both players' word would put a director's result on the site's rating list."""
        result = self.match.result
        if result is None or result.attested or not result.rated or self.match.started_at:
            return False
        return all(player.user_id for player in self.match.players)
