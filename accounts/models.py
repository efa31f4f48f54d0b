from typing import Any, ClassVar

from django.contrib.auth.base_user import BaseUserManager
from django.contrib.auth.models import AbstractUser
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts import countries
from accounts.names import LONGEST_USERNAME, appearance, login_key, search_key, validate_username
from common.prepared import prepared


class UserManager(BaseUserManager["User"]):
    def get(self, *conditions: Any, **values: Any) -> "User":
        # Django finds each request's login with this, and every page then asks for its player.
        if not conditions and values.keys() == {"pk"} and (found := _with_player(values["pk"])):
            return found[0]
        return self.select_related("player").get(*conditions, **values)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(player__key=login_key(username or ""))

    def create_user(
        self, username: str, email: str = "", password: str | None = None, **extra: Any
    ) -> "User":
        # Here rather than in a service, so that `createsuperuser` makes a player too.
        name = User.normalize_username(username)
        user = User(username=name, email=self.normalize_email(email), **extra)
        user.set_password(password)
        with transaction.atomic():
            user.save()
            Player.objects.create_named(user.username, Player.Kind.PERSON, user)
        return user

    def create_superuser(self, username: str, **fields: Any) -> "User":
        return self.create_user(username, is_staff=True, is_superuser=True, **fields)


class User(AbstractUser):
    """A login. A superuser is an administrator, staff are moderators, inactive is suspended."""

    username = models.CharField(
        _("name"), max_length=LONGEST_USERNAME, unique=True, validators=[validate_username]
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    muted_until = models.DateTimeField(null=True, blank=True)
    # When the newest thing happened that their home page has told them of.
    caught_up_to = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[UserManager] = UserManager()  # type: ignore[assignment]
    REQUIRED_FIELDS: ClassVar[list[str]] = []

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()


@prepared
def _with_player(pk: int) -> models.QuerySet[User]:
    return User.objects.select_related("player").filter(pk=pk)


def new_picture_id() -> str:
    return get_random_string(16)


class Picture(models.Model):
    """A player's picture or a club's logo, as `accounts.logos` drew it.

    It never changes, so browsers may keep it. Its id cannot be guessed, which keeps a private
    club's logo to those who have seen the club.
    """

    id = models.CharField(max_length=16, primary_key=True, default=new_picture_id)
    webp = models.BinaryField()

    def __str__(self) -> str:
        return self.id


class PlayerManager(models.Manager["Player"]):
    def create_named(self, name: str, kind: str, user: User | None = None) -> "Player":
        return self.create(
            name=name, key=login_key(name), appearance=appearance(name), kind=kind, user=user
        )


class Player(models.Model):
    """Anyone who can sit at a board. Matches, entries and ratings point here, never at a login."""

    class Kind(models.TextChoices):
        PERSON = "person"
        BOT = "bot"
        GUEST = "guest"
        VISITOR = "visitor"
        DELETED = "deleted"
        # A name in a draw. Its people sit at the boards, unless it is a consulting pair.
        TEAM = "team"

    name = models.CharField(max_length=80)
    search_key = models.TextField(default="", editable=False)
    # Only people and bots have these two. Others' names need not be unique, and find nobody.
    key = models.CharField(max_length=200, null=True, unique=True)
    appearance = models.CharField(max_length=200, null=True, unique=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PERSON)
    user = models.OneToOneField(User, models.SET_NULL, null=True, related_name="player")
    # An account that its owner's program plays for. The site moves only for its own bots.
    automated = models.BooleanField(default=False)
    # The language that they chose, and for mail to somebody who has not, their browser's.
    language = models.CharField(max_length=10, blank=True)
    browser_language = models.CharField(max_length=10, blank=True)
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = PlayerManager()

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        # Kept in a column, because SQLite and PostgreSQL each fold letters in their own way.
        self.search_key = search_key(self.name)
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "search_key"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        """The profile page; empty for a player who has none."""
        return reverse("profile", args=[self.name]) if self.key else ""

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT

    @property
    def is_program(self) -> bool:
        """One of the site's bots, or an account that is marked as a bot."""
        return self.is_bot or self.automated

    @property
    def is_visitor(self) -> bool:
        return self.kind == self.Kind.VISITOR

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_team(self) -> bool:
        return self.kind == self.Kind.TEAM


class Profile(models.Model):
    """What a person chooses to say about themselves. `players.people` says who sees a real name."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    real_name = models.CharField(_("Real name"), max_length=80, blank=True)
    real_name_public = models.BooleanField(_("Show my real name to everybody"), default=False)
    country = models.CharField(_("Country"), max_length=2, blank=True)
    about = models.CharField(_("A few words about you"), max_length=300, blank=True)

    def __str__(self) -> str:
        return f"Profile of {self.player}"

    @property
    def country_name(self) -> str:
        return countries.names().get(self.country, "") if self.country else ""

    @property
    def flag(self) -> str:
        return countries.flag(self.country)


class Follow(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="followers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "followed"], name="one_follow")]

    def __str__(self) -> str:
        return f"{self.player} follows {self.followed}"


class HeldName(models.Model):
    """A deleted account's name, which nobody may take yet. Only a digest of its look is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.digest


class SiteSettings(models.Model):
    """One row: what an administrator chooses for the whole site."""

    name = models.CharField(max_length=30, default="bgsite")
    # A square PNG that `accounts.logos` made; empty for the usual icon.
    logo = models.BinaryField(default=b"")
    visitors_play = models.BooleanField(default=True)
    # Empty while anybody may sign up; otherwise the code in the link that invites people.
    invitation = models.CharField(max_length=40, blank=True)

    def __str__(self) -> str:
        return "Site settings"


class Preferences(models.Model):
    class Direction(models.TextChoices):
        ANTICLOCKWISE = "anticlockwise", _("Anticlockwise")
        CLOCKWISE = "clockwise", _("Clockwise")

    class Colour(models.TextChoices):
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    class Theme(models.TextChoices):
        WALNUT = "walnut", _("Walnut")
        LEATHER = "leather", _("Leather")
        SLATE = "slate", _("Slate")

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    direction = models.CharField(
        _("Direction of play"), max_length=16, choices=Direction, default=Direction.ANTICLOCKWISE
    )
    colour = models.CharField(_("My checkers"), max_length=8, choices=Colour, default=Colour.LIGHT)
    theme = models.CharField(_("Board"), max_length=16, choices=Theme, default=Theme.WALNUT)
    point_numbers = models.BooleanField(_("Show point numbers"), default=True)
    pip_counts = models.BooleanField(_("Show pip counts"), default=True)
    auto_roll = models.BooleanField(_("Roll for me when there is no cube decision"), default=True)
    auto_forced = models.BooleanField(_("Make forced plays for me"), default=False)
    greedy_bearoff = models.BooleanField(_("Bear off for me once contact is over"), default=False)
    sound = models.BooleanField(_("Play sounds"), default=True)
    email_notifications = models.BooleanField(
        _("Email me when it is my turn or my match is ready"), default=False
    )

    def __str__(self) -> str:
        return f"Preferences of {self.player}"


class Connection(models.Model):
    """An open socket. Its process keeps `seen_at` fresh, so one that dies leaves no ghosts."""

    process = models.CharField(max_length=32, db_index=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="connections")
    room = models.CharField(max_length=40, blank=True, db_index=True)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.player} in {self.room or 'the site'}"
