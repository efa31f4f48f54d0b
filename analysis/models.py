from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from analysis.deepening import Inquiry
from analysis.kinds import PositionKind, ScoreKind
from analysis.performance import Tally
from analysis.review import SEARCH, GameReview
from clubs.models import Club
from games.formats import Diagram, MatchRecord, read_diagram
from games.formats.packing import unpack
from games.models import Match, Seat


class Report(models.Model):
    """A match's analysis, and its place in the queue.

    Each `owner`'s reports take turns with every other's. The matches that people play here belong
    to no owner, and take their turn as one.
    """

    class Status(models.TextChoices):
        QUEUED = "queued"
        DONE = "done"
        FAILED = "failed"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="report")
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", db_index=False)
    urgent = models.BooleanField(default=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.QUEUED)
    percent = models.PositiveSmallIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    plies = models.PositiveSmallIntegerField(default=len(SEARCH))
    engine = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    served_at = models.DateTimeField(null=True)
    held_until = models.DateTimeField(default=timezone.now)
    # False for a report of an earlier release, until its decisions have been sorted by kind.
    summarised = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["match"],
                condition=Q(status="done", summarised=False),
                name="report_to_summarise",
            ),
            models.Index(fields=["owner"], condition=Q(status="queued"), name="report_queue"),
            models.Index(fields=["owner", "served_at"]),
        ]

    def __str__(self) -> str:
        return f"Report on {self.pk}"


class ReviewedGame(models.Model):
    """A packed `GameReview`. Work resumes from the first game that has none."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    packed = models.BinaryField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["report", "number"], name="one_review")]

    def __str__(self) -> str:
        return f"{self.report_id}, game {self.number}"

    @cached_property
    def review(self) -> GameReview:
        return unpack(GameReview, self.packed)


class EarlyReview(models.Model):
    """A finished game of a match that is still being played. Only the match's report reads it.

    It is empty if the engine failed, which leaves the game to the report.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="early_reviews", db_index=False)
    number = models.PositiveIntegerField()
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_early_review")]

    def __str__(self) -> str:
        return f"{self.match_id}, game {self.number}"


class Evaluation(models.Model):
    """Somebody's request for a search or a rollout, with a packed `Inquiry` of how far it is.

    `position` is an XGID, and `games` is how many of its owner's daily allowance it takes.
    """

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    OPEN = (Status.QUEUED, Status.RUNNING)

    owner = models.ForeignKey(Player, models.CASCADE, related_name="evaluations", db_index=False)
    position = models.CharField(max_length=80)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    packed = models.BinaryField()
    steps = models.PositiveIntegerField(default=0)
    games = models.PositiveIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    engine = models.CharField(max_length=40)
    created_at = models.DateTimeField(default=timezone.now)
    held_until = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["owner", "position"]), models.Index(fields=["status"])]

    def __str__(self) -> str:
        return f"Evaluation {self.pk}"

    @cached_property
    def inquiry(self) -> Inquiry:
        return unpack(Inquiry, self.packed)

    @cached_property
    def diagram(self) -> Diagram:
        return read_diagram(self.position)


class Performance(models.Model):
    """A `Tally` of one match. It hangs on the seat, so it follows a merge or a claimed name."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="performance")
    checker_loss = models.FloatField()
    checker_decisions = models.PositiveIntegerField()
    cube_loss = models.FloatField()
    cube_decisions = models.PositiveIntegerField()
    luck = models.FloatField()
    errors = models.PositiveIntegerField()
    blunders = models.PositiveIntegerField()
    missed_doubles = models.PositiveIntegerField()
    doubles = models.PositiveIntegerField()
    wrong_doubles = models.PositiveIntegerField()
    takes = models.PositiveIntegerField()
    wrong_takes = models.PositiveIntegerField()
    passes = models.PositiveIntegerField()
    wrong_passes = models.PositiveIntegerField()
    # The match began from a position that the player chose.
    set_up = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Performance in seat {self.pk}"

    @property
    def tally(self) -> Tally:
        return Tally(*(getattr(self, name) for name in Tally.__slots__))


class DecisionKind(models.TextChoices):
    PLAY = "play", _("Checker play")
    DOUBLE = "double", _("Doubling")
    REPLY = "reply", _("Taking or passing")


class Breakdown(models.Model):
    """The part of a performance that falls on one kind of decision, position and score."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="breakdowns")
    kind = models.CharField(max_length=8, choices=DecisionKind)
    position_kind = models.CharField(max_length=16, choices=PositionKind)
    score_kind = models.CharField(max_length=20, choices=ScoreKind)
    decisions = models.PositiveIntegerField(default=0)
    loss = models.FloatField(default=0)
    squared_loss = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} in seat {self.seat_id}"


class Conduct(models.Model):
    """What a fair-play review shows of one seat, in a match that was played on the site.

    The times are medians in seconds, of hard and of other checker plays.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="conduct")
    decisions = models.PositiveIntegerField()
    loss = models.FloatField()
    squared_loss = models.FloatField()
    hard = models.PositiveIntegerField()
    hard_right = models.PositiveIntegerField()
    hard_plays = models.PositiveIntegerField()
    hard_seconds = models.FloatField(null=True)
    easy_plays = models.PositiveIntegerField()
    easy_seconds = models.FloatField(null=True)
    by_page = models.PositiveIntegerField()
    by_token = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Conduct in seat {self.pk}"


class Mistake(models.Model):
    """An error or a blunder, as a problem to practise. `game` and `step` count from 1.

    `position` is an XGID, and `card` is what the scheduler of spaced repetition remembers.
    """

    Kind = DecisionKind

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="mistakes", db_index=False)
    game = models.PositiveIntegerField()
    step = models.PositiveIntegerField()
    kind = models.CharField(max_length=8, choices=DecisionKind)
    position = models.CharField(max_length=80, blank=True)
    position_kind = models.CharField(max_length=16, choices=PositionKind, blank=True)
    score_kind = models.CharField(max_length=20, choices=ScoreKind, blank=True)
    loss = models.FloatField()
    card = models.JSONField(null=True)
    tries = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    solved = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "game", "step", "kind"], name="one_mistake")
        ]

    def __str__(self) -> str:
        return f"Mistake in game {self.game}, step {self.step}"


class CollectionQuerySet(models.QuerySet["Collection"]):
    def visible_to(self, player: Player) -> "CollectionQuerySet":
        """One's own, and those shared with one's clubs by somebody who is still a member."""
        clubs = player.memberships.values("club")
        shared = Q(club__in=clubs, club__memberships__player=models.F("owner"))
        return self.filter(Q(owner=player) | Q(pk__in=Collection.objects.filter(shared)))


class Collection(models.Model):
    """Saved positions. With a `club`, its members can read them and take the quiz."""

    owner = models.ForeignKey(Player, models.CASCADE, related_name="collections")
    name = models.CharField(max_length=80)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="collections")

    objects = CollectionQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("analysis:collection", args=[self.pk])


class SavedPosition(models.Model):
    """`position` is an XGID. It is `asked` in the quiz if there is a decision to make."""

    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="positions", db_index=False
    )
    position = models.CharField(max_length=80)
    note = models.TextField(blank=True)
    asked = models.BooleanField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["collection", "position"], name="saved_once")
        ]

    def __str__(self) -> str:
        return self.position


class Transcription(models.Model):
    """A match that is being typed in, as a packed `MatchRecord`. Each change raises `version`."""

    owner = models.ForeignKey(Player, models.CASCADE, related_name="transcriptions")
    packed = models.BinaryField()
    version = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-updated_at", "id"]

    def __str__(self) -> str:
        return " – ".join(self.record.players)

    def get_absolute_url(self) -> str:
        return reverse("analysis:transcription", args=[self.pk])

    @cached_property
    def record(self) -> MatchRecord:
        return unpack(MatchRecord, self.packed)
