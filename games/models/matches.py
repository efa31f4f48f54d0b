from datetime import UTC, date, datetime, time
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import Player
from activity.models import facts_about_it
from clubs.models import Club
from games.engine import STANDARD, Ending, GameResult, State
from games.engine.codec import decode


def new_id() -> str:
    return get_random_string(8)


def noon_of(day: date) -> datetime:
    """When a match counts as played, if only its day is known."""
    return datetime.combine(day, time(12), UTC)


def seen_by(player: Player | None, match: str = "") -> Q:
    """Public matches, and private ones that are the player's own or their club's.

    `match` is the path to the match from the rows being filtered, such as `match__`.
    """
    in_club = f"{match}club__in"
    public = Q((f"{match}private", False)) & ~Q((in_club, Club.objects.filter(private=True)))
    if player is None:
        return public
    seated = Seat.objects.filter(match=models.OuterRef(f"{match}pk"), player=player)
    return public | Q(models.Exists(seated)) | Q((in_club, player.memberships.values("club")))


def has_moves(match: str = "") -> Q:
    """Matches that have begun here or have a stored transcript. `match` is as in `seen_by`."""
    return Q((f"{match}started_at__isnull", False)) | Q((f"{match}transcript__isnull", False))


def day_played(at: datetime, zone: str, date_known: bool) -> date | None:
    return timezone.localdate(at, ZoneInfo(zone) if zone else None) if date_known else None


class MatchQuerySet(models.QuerySet["Match"]):
    def visible_to(self, player: Player | None) -> "MatchQuerySet":
        return self.filter(seen_by(player))

    def with_moves(self) -> "MatchQuerySet":
        return self.filter(has_moves())

    def without_visitors(self) -> "MatchQuerySet":
        return self.exclude(seats__player__kind=Player.Kind.VISITOR)

    def with_players(self) -> "MatchQuerySet":
        seats = models.Prefetch("seats", Seat.objects.select_related("player"))
        return self.select_related("result").prefetch_related(seats)


class Match(models.Model):
    """A match and its present state, which can always be rebuilt from its log.

    `status`, `deadline` and `to_act` repeat parts of the state, so that they can be searched.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Source(models.TextChoices):
        """Where it was played. Whether the site knows its moves is `has_moves`."""

        ONLINE = "online"
        OVER_THE_BOARD = "over_the_board"
        IMPORTED = "imported"

    id = models.CharField(max_length=8, primary_key=True, default=new_id)
    source = models.CharField(max_length=16, choices=Source, default=Source.ONLINE)
    length = models.PositiveSmallIntegerField()
    rated = models.BooleanField()
    private = models.BooleanField(default=False)
    tutored = models.BooleanField(default=False)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="matches")
    event_name = models.CharField(max_length=200, blank=True)
    event_url = models.CharField(max_length=200, blank=True)
    # Where it was played, if that fixes its date for everybody. Otherwise the reader's zone does.
    time_zone = models.CharField(max_length=64, blank=True)
    # False for an import with no date. Its result then has the time of the upload, to sort by.
    date_known = models.BooleanField(default=True)
    challenger = models.ForeignKey(Player, models.PROTECT, null=True, related_name="challenges")
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")

    rules = models.JSONField()
    stored_state = models.JSONField()
    sequence = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    deadline = models.DateTimeField(null=True)
    to_act = models.ForeignKey(Player, models.PROTECT, null=True, related_name="turns")
    reminded = models.BooleanField(default=False)
    result = models.OneToOneField("Result", models.SET_NULL, null=True, related_name="current_for")

    commitment = models.CharField(max_length=64, blank=True)
    player_seeds = models.JSONField(default=list)
    # Empty until the match is over; before that it exists only as a function of the dice key.
    server_seed = models.CharField(max_length=64, blank=True)
    tally_due = models.BooleanField(default=False)
    # It has a result, moves or players that `analysis` has yet to look at.
    review_due = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    updated_at = models.DateTimeField(default=timezone.now)

    facts = facts_about_it()

    objects = MatchQuerySet.as_manager()

    # `games.services.loading` clears this while the heartbeat is steady, to save two queries.
    may_be_owed_time = True

    class Meta:
        indexes = [
            models.Index(
                fields=["deadline"], condition=Q(deadline__isnull=False), name="match_due"
            ),
            models.Index(fields=["status", "started_at"]),
            models.Index(fields=["id"], condition=Q(tally_due=True), name="match_to_tally"),
            models.Index(fields=["id"], condition=Q(review_due=True), name="match_to_review"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(length__lte=25), name="match_length"),
            models.CheckConstraint(
                condition=Q(rated=False) | Q(length__gt=0), name="rated_has_length"
            ),
            models.CheckConstraint(
                condition=Q(rated=False) | Q(tutored=False), name="tutored_is_unrated"
            ),
            models.CheckConstraint(
                condition=Q(server_seed="") | Q(status__in=["finished", "cancelled"]),
                name="seed_is_secret_until_the_end",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @cached_property
    def state(self) -> State:
        return decode(State, self.stored_state)

    @cached_property
    def players(self) -> list[Player]:
        """In seat order. For a list of matches, load them `with_players`."""
        seats = models.Prefetch("seats", Seat.objects.select_related("player"))
        models.prefetch_related_objects([self], seats)  # Does nothing if they are loaded.
        return [seat.player for seat in self.seats.all()]

    @property
    def player_to_act(self) -> Player | None:
        """`to_act`, taken from `players` so that it needs no query of its own."""
        return next((player for player in self.players if player.pk == self.to_act_id), None)

    @property
    def variant(self) -> str:
        return str(self.rules.get("variant", STANDARD.key))

    @property
    def score(self) -> list[int] | None:
        """In seat order; None if a result was reported without one."""
        score: list[int] | None = self.result.score if self.result else list(self.state.score)
        return score

    @property
    def has_moves(self) -> bool:
        return self.started_at is not None or Transcript.objects.filter(match=self).exists()

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def is_private(self) -> bool:
        """By its own terms, or for as long as its club is."""
        return self.private or (self.club is not None and self.club.private)

    @property
    def topic(self) -> str:
        """What the hub and notifications know this match as."""
        return f"match.{self.id}"

    def seat_of(self, player: Player | None) -> int | None:
        return self.players.index(player) if player and player in self.players else None


class Seat(models.Model):
    """A player's place in a match. `played_at` is its result's, so that a history is one index."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats", db_index=False)
    played_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["index"]
        indexes = [models.Index(fields=["player", "played_at"])]
        constraints = [
            models.UniqueConstraint(fields=["match", "index"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player"),
            models.CheckConstraint(condition=Q(index__lte=1), name="two_seats"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.match_id}"


class LogEntry(models.Model):
    """An action and the events that it caused, in `games.engine.codec`'s form. Never changed."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="log", db_index=False)
    sequence = models.PositiveIntegerField()
    at = models.DateTimeField()
    action = models.JSONField()
    events = models.JSONField()

    class Meta:
        ordering = ["sequence"]
        constraints = [
            models.UniqueConstraint(fields=["match", "sequence"], name="one_entry_a_step")
        ]

    def __str__(self) -> str:
        return f"{self.match_id} #{self.sequence}"


class Transcript(models.Model):
    """The moves of a match that was not played here, as a packed `MatchRecord`."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="transcript")
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Transcript of {self.pk}"


class Game(models.Model):
    """A finished game: a line of the scoresheet, with the fields of the engine's `GameResult`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    winner = models.PositiveSmallIntegerField()
    how = models.CharField(max_length=10)
    level = models.CharField(max_length=10)
    cube = models.PositiveIntegerField()
    value = models.PositiveIntegerField()
    points = models.PositiveIntegerField()
    score = models.JSONField()
    crawford = models.BooleanField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_game_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.match_id}, game {self.number}"

    @property
    def result(self) -> GameResult:
        return decode(GameResult, {name: getattr(self, name) for name in GameResult.__slots__})


class Result(models.Model):
    """How a match ended. It is never changed: a correction is a further revision.

    `attested` means played here, or confirmed by both players, rather than a director's word.
    There is no winner if the result is `void`, if both players forfeited, or if unlimited play
    ended level.
    """

    match = models.ForeignKey(
        Match,
        models.CASCADE,
        related_name="results",
        related_query_name="revisions",
        db_index=False,
    )
    revision = models.PositiveSmallIntegerField()
    winner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="wins")
    loser = models.ForeignKey(Player, models.PROTECT, null=True, related_name="losses")
    score = models.JSONField(null=True)
    length = models.PositiveSmallIntegerField()
    ending = models.CharField(max_length=10, choices=[(each.value, each.value) for each in Ending])
    void = models.BooleanField(default=False)
    rated = models.BooleanField()
    attested = models.BooleanField()
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="results")
    played_at = models.DateTimeField(db_index=True)
    author = models.ForeignKey(Player, models.PROTECT, null=True, related_name="results_entered")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(
                fields=["club", "played_at"], condition=Q(club__isnull=False), name="club_results"
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "revision"], name="one_result_a_revision"),
            models.CheckConstraint(
                condition=Q(winner=None, loser=None, rated=False)
                | Q(winner__isnull=False, loser__isnull=False, void=False) & ~Q(winner=F("loser")),
                name="result_has_two_players_or_none",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.match_id}, revision {self.revision}"

    @property
    def played_on(self) -> date | None:
        return day_played(self.played_at, self.match.time_zone, self.match.date_known)
